import { pointsIn } from '../law/termValues.ts';
import { sameTerms } from '../likelihood/quadratic/subsets.ts';
import { columnOf } from '../numerics/arrays.ts';
import { rangeOf } from '../numerics/box.ts';
import { beliefIn } from '../posterior/belief.ts';
import { plainBounds } from '../posterior/bounds.ts';
import type { Posterior } from '../posterior/posterior.ts';
import { REGION_POINTS } from '../posterior/region.ts';
import { spellOut } from '../posterior/spell.ts';
import type { JointFit } from '../search/byEquation.ts';
import type { Reported } from '../verdict/estimate.ts';
import { judge } from '../verdict/judge.ts';
import { looksLikeNoise, type RecordingRegression, SPREAD_ROWS } from './regression.ts';
import { searchRows } from './search.ts';

/** Says how far a posterior from the chosen rows can be trusted. */
export function recordingEstimate(
  regression: RecordingRegression,
  chosen: number[][],
  posterior: Posterior<JointFit>,
): Reported {
  const { space, recording, noise } = regression;
  const { parts } = posterior.shown.fit!;
  // A few rows can agree on wrong terms. So the predictive check is on rows from the whole recording, which decide nothing else.
  const spread = regression.evenRows(Math.max(SPREAD_ROWS, 3 * space.library.terms.length));
  const wider = chosen.map((rows) => [...new Set([...rows, ...spread])]);
  const checks = searchRows(regression, wider, posterior.law, true).shown.fit!.parts.map((part, e) => ({
    explained: looksLikeNoise(part),
    agrees: sameTerms(part.near.own, parts[e].near.own),
  }));
  const box = space.variables.map((_, v) => rangeOf(columnOf(recording.states, space.variables.length, v)));
  const duration = (recording.dt * recording.states.length) / box.length;
  const region = {
    points: pointsIn(space.variables, box, [0, duration], REGION_POINTS),
    idle: box.map(([low, high]) => (high - low) / duration),
  };
  const isExplained = checks.every(({ explained }) => explained);
  const judgement = judge({
    posterior,
    belief: beliefIn(posterior, region),
    signal: 'smooth',
    explained: () => checks.map(({ explained, agrees }) => Number(isExplained ? agrees : explained)),
    pattern: !isExplained ? 'pattern' : checks.every(({ agrees }) => agrees) ? undefined : 'contested',
  });
  return { ...spellOut(space, posterior, plainBounds(posterior)), judgement, noise };
}
