import type { SparseSolver } from '../../verdict/estimate.ts';
import { SubsetSolver } from './subset.ts';

/** The ridge penalty on columns of unit length, so that it does not depend on units. */
const RIDGE = 1e-3;

/**
 * Sequentially thresholded ridge regression (Rudy, Brunton, Proctor and Kutz, 2017): STLSQ with a ridge
 * penalty in every pass, and a last fit of the surviving terms without it.
 */
export function stridge(size: number): SparseSolver {
  const subset = new SubsetSolver(size);
  const gram = new Float64Array(size * size);
  return (problem, threshold, out) => {
    gram.set(problem.gram);
    for (let j = 0; j < size; j++) gram[j * size + j] *= 1 + RIDGE;
    const penalised = { size, gram, moments: problem.moments };
    subset.useAll();
    do subset.solve(penalised, out);
    while (subset.dropBelow(out, threshold));
    subset.solve(problem, out);
  };
}
