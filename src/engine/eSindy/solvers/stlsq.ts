import type { SparseSolver } from '../../verdict/estimate.ts';
import { SubsetSolver } from './subset.ts';

/**
 * Sequentially thresholded least squares (Brunton, Proctor and Kutz, 2016): fit, drop the coefficients
 * below the threshold, and refit until none is left to drop. `onPass` sees every fit.
 */
export function stlsq(size: number, onPass?: (coefficients: Float64Array) => void): SparseSolver {
  const subset = new SubsetSolver(size);
  return (problem, threshold, out) => {
    subset.useAll();
    do {
      subset.solve(problem, out);
      onPass?.(out);
    } while (subset.dropBelow(out, threshold));
  };
}
