import type { Analysis } from '../likelihood/stateSpace/analyse.ts';
import { isShape } from '../likelihood/stateSpace/searched.ts';
import { absentTerms } from '../likelihood/quadratic/absent.ts';
import { TermEvaluator } from '../law/evaluate.ts';
import { coefficientCount, equationOf } from '../law/model.ts';
import { columnOf, rowOf } from '../numerics/arrays.ts';
import { rms } from '../numerics/statistics.ts';
import { samplePoints } from '../dataset/measurements.ts';
import { SCREENED_ROWS } from '../thresholds.ts';
import { ratesAt } from './extrapolation.ts';

/**
 * For each equation, the largest share of its rate that an absent term could still hold, at 95%. One
 * with no terms is judged by the rate that would keep pace with the rest.
 */
export function resolutionOf({ part, searched, posterior }: Analysis): number[] {
  const { space, data } = part;
  const { terms, symbols } = space.library;
  const size = space.variables.length;
  const { points, times } = samplePoints(data, searched.found.fit.path, size, SCREENED_ROWS);
  const values = new TermEvaluator(space.library).matrix(points, times);
  const timed = Float64Array.from(
    Array.from(times).flatMap((time, k) => [...rowOf(points, symbols.length, k), time]),
  );
  const { rates } = ratesAt({ space, parameters: posterior.coefficients }, timed);
  const shares = space.variables.map(() => 0);
  for (const { term, most } of absentTerms(posterior)) {
    if (term >= coefficientCount(space) || isShape(searched, term)) continue;
    const e = equationOf(space, term);
    const effect = most * rms(columnOf(values, terms.length, term % terms.length));
    shares[e] = Math.max(
      shares[e],
      Math.min(1, effect / (rms(columnOf(rates, size, e)) || part.scales[e] / part.pace)) || 0,
    );
  }
  return shares;
}
