import { SetFit } from '../likelihood/quadratic/setFit.ts';
import { supportOf } from '../likelihood/quadratic/subsets.ts';
import { type EquationFit, reweigh, withRivals } from './equation.ts';
import { plainFrankWolfe } from './plain.ts';
import { pickRows } from './recording.ts';
import type { RecordingRegression } from './regression.ts';
import { inUserUnits, scaleProblem } from './scaling.ts';

/** What the paper tuned by hand for one equation. */
export interface PublishedNumbers {
  alpha: number;
  iterations: number;
  /** The paper's τ: smaller coefficients, in the user's units, are set to zero. */
  cutOff: number;
}

/**
 * The paper's recipe as it stands: the plain solver, rescaling and the threshold, with no refit.
 */
export function fitAsPublished(
  regression: RecordingRegression,
  equation: number,
  chosen: number[],
  { alpha, iterations, cutOff }: PublishedNumbers,
): EquationFit {
  const problem = scaleProblem(pickRows(regression.rows, equation, chosen));
  const coefficients = inUserUnits(problem, plainFrankWolfe(problem, alpha, iterations)).map((value) =>
    Math.abs(value) < cutOff ? 0 : value,
  );
  const terms = supportOf(coefficients);
  const refit = reweigh(regression, equation, chosen, coefficients, (model, prior) => [
    new SetFit(model, prior, terms),
  ]);
  return { problem, coefficients, selection: withRivals(refit.selection), path: [] };
}
