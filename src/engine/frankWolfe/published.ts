import { supportOf } from '../likelihood/quadratic/search.ts';
import { SetFit } from '../likelihood/quadratic/setFit.ts';
import { type EquationFit, reweigh } from './equation.ts';
import type { RecordingRegression } from './regression.ts';
import { plainFrankWolfe } from './plain.ts';
import { pickRows } from './recording.ts';
import { inUserUnits, scaleProblem } from './scaling.ts';

/** What the paper tuned by hand for one equation. */
export interface PublishedNumbers {
  alpha: number;
  iterations: number;
  /** The paper's τ: smaller coefficients, in the user's units, are set to zero. */
  cutOff: number;
}

/**
 * The paper's recipe as it stands: the plain solver, rescaling and the threshold, with no refit. It has
 * no intervals of its own, so each reaches from its value across the interval of a refit of its terms.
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
  const { low, high } = refit.posterior.intervals();
  return {
    problem,
    coefficients,
    // Where the refit cannot tell a term from the others, it gives that term no interval at all.
    low: coefficients.map((value, j) =>
      low[j] < high[j] ? Math.min(value, low[j]) : value - Math.abs(value),
    ),
    high: coefficients.map((value, j) =>
      low[j] < high[j] ? Math.max(value, high[j]) : value + Math.abs(value),
    ),
    inclusion: coefficients.map((value) => Number(value !== 0)),
    rivals: [],
    path: [],
  };
}
