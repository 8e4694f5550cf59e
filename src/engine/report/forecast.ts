import type { Forecast } from '../design/forecast.ts';
import type { Analysis } from '../likelihood/stateSpace/analyse.ts';
import type { Rival } from '../verdict/estimate.ts';
import { constantAt, equationOf, type ModelSpace } from '../law/model.ts';
import { briefNumber, describeRival, describeTerm } from './wording.ts';
import { formatPercent } from './percent.ts';
import { leftSide } from './print.ts';
import { spellOut } from './spell.ts';

/** What a run would resolve, in the terms that the equations show. */
export function describePlan(analysis: Analysis, forecast: Forecast): string {
  const { space } = analysis.problem;
  const laws = space.library.origins ? spellOut(analysis) : { space, rivals: analysis.posterior.rivals() };
  return describeForecast(space, laws.rivals, forecast, laws.space);
}

/** What a measurement would resolve, as a sentence. The chosen model is the first of `rivals`, which `spelled` lays out. */
export function describeForecast(
  space: ModelSpace,
  rivals: Rival[],
  { tests, narrows }: Forecast,
  spelled = space,
): string {
  const parts: string[] = [];
  if (tests) {
    const rival = describeRival(spelled, rivals[0].coefficients, rivals[tests.rival].coefficients);
    parts.push(
      `${tests.decides ? 'should decide' : 'would help to decide'} between this model and one ${rival}`,
    );
  }
  if (narrows)
    parts.push(`would narrow ${describeDoubt(space, narrows.parameter)} by ${formatPercent(narrows.share)}`);
  return parts.length > 0
    ? `It ${parts.join(', and ')}.`
    : 'It would test the model in another place, but is not expected to change it.';
}

/** A term that was fitted about another origin, such as (x-300)*y, is spread over several that the equations show. */
function describeDoubt(space: ModelSpace, index: number): string {
  return space.library.origins && !constantAt(space, index)
    ? `the doubt about ${leftSide(space, space.variables[equationOf(space, index)])}`
    : `the interval of ${describeTerm(space, index)}`;
}

export const MOST_LISTED_TIMES = 20;

/** Completes "Measure …". */
export function describeTimes(times: number[]): string {
  const { length } = times;
  const gaps = times.slice(1).map((time, k) => time - times[k]);
  const isEven = Math.max(...gaps) < 1.01 * Math.min(...gaps);
  if (!isEven && length <= MOST_LISTED_TIMES)
    return `at times ${times.map((time) => briefNumber(time, 6)).join(', ')}`;
  const spacing = isEven ? `every ${briefNumber(gaps[0], 4)}` : 'spaced as in the last run';
  return `${length} times, ${spacing}, from time 0 to ${briefNumber(times[length - 1], 6)}`;
}
