import { cholesky, solveCholesky } from '../../numerics/cholesky.ts';
import type { GramProblem } from '../../numerics/gram.ts';
import type { SparseSolver } from '../../verdict/estimate.ts';
import { SubsetSolver } from './subset.ts';

/**
 * 1/ν on columns of unit length: how hard the full fit is pulled towards its sparse copy. It is tightened
 * in stages, since a loose pull alone keeps false terms and a tight one alone hardly moves.
 */
const COUPLINGS = [0.01, 0.1, 1];
const ITERATIONS_PER_STAGE = 30;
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

  function relax({ gram, moments }: GramProblem, coupling: number, threshold: number, sparse: Float64Array) {
    factor.set(gram);
    for (let j = 0; j < size; j++) factor[j * size + j] *= 1 + coupling;
    cholesky(factor, size);
    for (let iteration = 0, moved = true; moved && iteration < ITERATIONS_PER_STAGE; iteration++) {
      for (let j = 0; j < size; j++) full[j] = moments[j] + coupling * gram[j * size + j] * sparse[j];
      solveCholesky(factor, size, full);
      moved = false;
      for (let j = 0; j < size; j++) {
        const next = Math.abs(full[j]) < threshold ? 0 : full[j];
        if (Math.abs(next - sparse[j]) > TOLERANCE * Math.abs(next)) moved = true;
        sparse[j] = next;
      }
    }
  }

  return (problem, threshold, out) => {
    subset.useAll();
    subset.solve(problem, out);
    for (let j = 0; j < size; j++) if (Math.abs(out[j]) < threshold) out[j] = 0;
    for (const coupling of COUPLINGS) relax(problem, coupling, threshold, out);
    subset.dropBelow(out, Number.MIN_VALUE);
    subset.solve(problem, out);
  };
}
