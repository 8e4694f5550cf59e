import { pow } from '../../numerics/math.ts';
import { dot } from '../../numerics/statistics.ts';
import { l1Norm } from './ball.ts';
import { CorrectiveSolver } from './corrective.ts';
import type { ScaledProblem } from './scaling.ts';

/** As multiples of the target's length. A model whose terms do not cancel has α of about 1. */
const RADII = Array.from({ length: 61 }, (_, i) => pow(10, i / 20 - 1));

export interface PathPoint {
  alpha: number;
  /** The optimum within the ball, in scaled units. */
  scaled: Float64Array;
}

/** Solves in larger and larger balls, until one holds the least-squares fit. */
export function sweepAlpha(problem: ScaledProblem, alphas = sweptAlphas(problem)): PathPoint[] {
  const solver = new CorrectiveSolver(problem.size).load(problem);
  const path: PathPoint[] = [];
  for (const alpha of alphas) {
    const scaled = solver.solve(alpha).slice();
    path.push({ alpha, scaled });
    if (l1Norm(scaled) < 0.99 * alpha) break;
  }
  return path;
}

export function sweptAlphas({ rows }: ScaledProblem): number[] {
  const length = Math.sqrt(dot(rows.targets, rows.targets)) || 1;
  return RADII.map((radius) => radius * length);
}
