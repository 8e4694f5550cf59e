import type { GramProblem } from '../numerics/gram.ts';
import type { StepWatcher } from '../numerics/frankWolfe/ball.ts';
import { CorrectiveSolver } from '../numerics/frankWolfe/corrective.ts';
import { plainFrankWolfe } from './plain.ts';

/** Every step is kept up to about the twentieth, and after that each frame is this much later. */
const FRAME_SPACING = 1.1;

export type Variant = 'plain' | 'corrective';

export interface Frame {
  step: number;
  /** In scaled units. */
  coefficients: number[];
  gap: number;
}

/** A solver's progress from zero, thinned so that 100,000 steps make about a hundred frames. */
export function traceSolver(
  problem: GramProblem,
  variant: Variant,
  alpha: number,
  iterations: number,
): Frame[] {
  const frames: Frame[] = [];
  const last = { step: 0, gap: 0 };
  let due = 0;
  const watch: StepWatcher = (step, coefficients, gap) => {
    last.step = step;
    last.gap = gap;
    if (step < due) return;
    frames.push({ step, coefficients: Array.from(coefficients), gap });
    due = Math.floor(step * FRAME_SPACING);
  };
  const solution =
    variant === 'plain'
      ? plainFrankWolfe(problem, alpha, iterations, watch)
      : new CorrectiveSolver(problem.size).load(problem).solve(alpha, watch);
  if (frames.at(-1)!.step < last.step) frames.push({ ...last, coefficients: Array.from(solution) });
  return frames;
}
