import { dot } from '../numerics/statistics.ts';
import type { GramProblem } from '../numerics/gram.ts';
import { steepestTerm, type StepWatcher } from '../numerics/frankWolfe/ball.ts';

/** The paper's tolerance on the duality gap. */
const TOLERANCE = 1e-8;

/**
 * The paper's solver: from zero, step towards the best vertex of the ℓ₁ ball by exact line search, until
 * the duality gap is small or the iterations run out. Keeping G c up to date makes a step cost O(terms).
 */
export function plainFrankWolfe(
  { size, gram, moments }: GramProblem,
  alpha: number,
  iterations: number,
  watch?: StepWatcher,
): Float64Array {
  const coefficients = new Float64Array(size);
  const gradient = moments.map((moment) => -moment);
  for (let step = 0; ; step++) {
    const term = steepestTerm(gradient);
    const vertex = gradient[term] > 0 ? -alpha : alpha;
    const slope = dot(gradient, coefficients);
    const gap = Math.max(0, slope - vertex * gradient[term]);
    watch?.(step, coefficients, gap);
    if (gap < TOLERANCE || step === iterations) return coefficients;

    // dᵀ G d for d = vertex − c, with G c = gradient + b.
    const curvature =
      vertex * (vertex * gram[term * size + term] - 2 * (gradient[term] + moments[term])) +
      slope +
      dot(moments, coefficients);
    const share = curvature > gap ? gap / curvature : 1;
    for (let j = 0; j < size; j++) {
      coefficients[j] *= 1 - share;
      gradient[j] += share * (vertex * gram[term * size + j] - moments[j] - gradient[j]);
    }
    coefficients[term] += share * vertex;
  }
}
