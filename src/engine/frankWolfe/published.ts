import { lawOf } from '../law/law.ts';
import { WINDOW } from '../likelihood/evidence.ts';
import { concatenate } from '../numerics/arrays.ts';
import { Posterior } from '../posterior/posterior.ts';
import type { JointFit } from '../search/byEquation.ts';
import { plainFrankWolfe } from './plain.ts';
import type { RecordingRegression } from './regression.ts';
import { inUserUnits, type ScaledProblem } from './scaling.ts';
import { searchRows } from './search.ts';

/** What the paper tuned by hand for one equation. */
export interface PublishedNumbers {
  alpha: number;
  iterations: number;
  /** The paper's τ: smaller coefficients, in the user's units, are set to zero. */
  cutOff: number;
}

/** The paper's recipe as it stands: the plain solver, rescaling and the threshold, with no refit. */
export function fitAsPublished(
  regression: RecordingRegression,
  chosen: number[][],
  problems: ScaledProblem[],
  numbers: PublishedNumbers[],
): Posterior<JointFit> {
  const solutions = numbers.map(({ alpha, iterations, cutOff }, e) =>
    inUserUnits(problems[e], plainFrankWolfe(problems[e], alpha, iterations)).map((value) =>
      Math.abs(value) < cutOff ? 0 : value,
    ),
  );
  const law = lawOf(regression.space, concatenate(solutions));
  const { shown, entries, freedom } = searchRows(regression, chosen, law, false);
  // Its values are a point of their own, beside the most probable ones for the same terms.
  const solve = () => ({ law, covariance: shown.fit!.covariance });
  return new Posterior({ ...shown, solve, score: shown.score + 2 * WINDOW }, entries, freedom);
}
