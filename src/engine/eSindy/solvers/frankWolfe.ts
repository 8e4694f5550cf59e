import { CorrectiveSolver } from '../../numerics/frankWolfe/corrective.ts';
import type { SparseSolver } from '../../verdict/estimate.ts';
import { SubsetSolver } from './subset.ts';

/** The ball is this share of the size of the last model, so that its constraint always binds. */
const SQUEEZE = 0.9;

/**
 * The ℓ₁-constrained fit on columns of unit length, by Frank–Wolfe, then the threshold and a refit.
 * Nobody can tune α for each resample, so it follows the size of the model that the threshold leaves,
 * from least squares downwards, until that model stops shrinking. Every solve sees the whole library.
 */
export function frankWolfe(size: number): SparseSolver {
  const subset = new SubsetSolver(size);
  const solver = new CorrectiveSolver(size);
  const lengths = new Float64Array(size);
  const unit = { size, gram: new Float64Array(size * size), moments: new Float64Array(size) };

  return (problem, threshold, out) => {
    for (let i = 0; i < size; i++) {
      lengths[i] = Math.sqrt(problem.gram[i * size + i]) || 1;
      unit.moments[i] = problem.moments[i] / lengths[i];
      for (let j = 0; j <= i; j++) {
        const entry = problem.gram[i * size + j] / (lengths[i] * lengths[j]);
        unit.gram[i * size + j] = unit.gram[j * size + i] = entry;
      }
    }
    const modelSize = () => out.reduce((total, value, j) => total + Math.abs(value) * lengths[j], 0);

    subset.useAll();
    subset.solve(problem, out);
    solver.load(unit);
    for (let before = Infinity, now = modelSize(); now > 0 && now < SQUEEZE * before; now = modelSize()) {
      before = now;
      const inBall = solver.solve(SQUEEZE * now);
      subset.useAll();
      subset.dropBelow(inBall, Number.MIN_VALUE);
      do subset.solve(problem, out);
      while (subset.dropBelow(out, threshold));
    }
  };
}
