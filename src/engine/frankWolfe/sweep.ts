import { pow } from '../numerics/math.ts';
import { dot } from '../numerics/statistics.ts';
import { l1Norm } from '../numerics/frankWolfe/ball.ts';
import { CorrectiveSolver } from '../numerics/frankWolfe/corrective.ts';
import type { ScaledProblem } from './scaling.ts';

/** As multiples of the target's length. A model whose terms do not cancel has α of about 1. */
const RADII = Array.from({ length: 61 }, (_, i) => pow(10, i / 20 - 1));

/** On precise rows the small terms come in just short of the least-squares fit, at these shares of its size. */
const APPROACH = [0.92, 0.95, 0.97, 0.99, 0.997, 0.999];

/** A solution this far inside its ball is not held by it. */
const SLACK = 1e-6;

export interface PathPoint {
  alpha: number;
  /** The optimum within the ball, in scaled units. */
  scaled: Float64Array;
}

/** Solves in larger and larger balls, until one holds the least-squares fit. */
export function sweepAlpha(problem: ScaledProblem): PathPoint[] {
  const solver = new CorrectiveSolver(problem.size).load(problem);
  const solveAt = (alpha: number) => ({ alpha, scaled: solver.solve(alpha).slice() });
  const length = Math.sqrt(dot(problem.rows.targets, problem.rows.targets)) || 1;
  const path: PathPoint[] = [];
  for (const radius of RADII) {
    const point = solveAt(radius * length);
    const norm = l1Norm(point.scaled);
    if (norm < (1 - SLACK) * point.alpha) {
      const approach = APPROACH.map((share) => share * norm).filter(
        (alpha) => alpha > (path.at(-1)?.alpha ?? 0),
      );
      return [...path, ...approach.map(solveAt), point];
    }
    path.push(point);
  }
  return path;
}

export function solveInBall(problem: ScaledProblem, alpha: number): PathPoint {
  return { alpha, scaled: new CorrectiveSolver(problem.size).load(problem).solve(alpha) };
}
