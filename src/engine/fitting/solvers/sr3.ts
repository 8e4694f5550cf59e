import { cholesky, solveCholesky } from '../../numerics/cholesky.ts';
import type { SparseSolver } from '../types.ts';
import { SubsetSolver } from './subset.ts';

/** 1/ν on columns of unit length: how hard the full fit is pulled towards its sparse copy. */
const COUPLING = 0.01;
const MOST_ITERATIONS = 100;
const TOLERANCE = 1e-3;

/**
 * Sparse relaxed regularised regression (Zheng, Askham, Brunton, Kutz and Aravkin, 2019) with the ℓ₀
 * penalty. It minimises ½‖Θξ − y‖² + λ‖w‖₀ + ‖ξ − w‖²/2ν by turns in ξ and w, so every term stays in ξ
 * and can come back into w. The terms of w are then refitted.
 */
export function sr3(size: number): SparseSolver {
  const subset = new SubsetSolver(size);
  const factor = new Float64Array(size * size);
  const full = new Float64Array(size);
  return (problem, threshold, sparse) => {
    const { gram, moments } = problem;
    subset.useAll();
    subset.solve(problem, sparse);
    for (let j = 0; j < size; j++) if (Math.abs(sparse[j]) < threshold) sparse[j] = 0;
    factor.set(gram);
    for (let j = 0; j < size; j++) factor[j * size + j] *= 1 + COUPLING;
    cholesky(factor, size);

    for (let iteration = 0, moved = true; moved && iteration < MOST_ITERATIONS; iteration++) {
      for (let j = 0; j < size; j++) full[j] = moments[j] + COUPLING * gram[j * size + j] * sparse[j];
      solveCholesky(factor, size, full);
      moved = false;
      for (let j = 0; j < size; j++) {
        const next = Math.abs(full[j]) < threshold ? 0 : full[j];
        if (Math.abs(next - sparse[j]) > TOLERANCE * Math.abs(next)) moved = true;
        sparse[j] = next;
      }
    }
    subset.dropBelow(sparse, Number.MIN_VALUE);
    subset.solve(problem, sparse);
  };
}
