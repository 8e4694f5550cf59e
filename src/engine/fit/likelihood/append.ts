import { sameTerms, searchTerms } from '../selection/search.ts';
import { firstState, type SegmentFit } from './fitSegments.ts';
import { guessAt, type Linearisation, linearise } from './linearise.ts';
import { summariseResiduals } from './residuals.ts';
import type { Segment } from './segmentRows.ts';
import { DRIFT_LIMIT } from './verdict.ts';

/** Gauss–Newton steps on the new starts alone. */
const START_STEPS = 3;

/** New data whose χ² per value is this many times that of the old are a surprise. */
const SURPRISE = 4;

/**
 * Adds segments to a fit without revisiting the old ones: their quadratic model stays, and the new ones are
 * linearised about the same coefficients. Undefined if they are a surprise or change the terms, which
 * calls for a full fit.
 */
export function appendSegments(fit: SegmentFit, added: Segment[]): SegmentFit | undefined {
  const { evidence, linearisation: old, prior, sets, residuals } = fit;
  const problem = { space: evidence.space, segments: added, noise: residuals.noise };
  let guess = { coefficients: old.guess.coefficients, starts: added.map(firstState) };
  for (let step = 0; step < START_STEPS; step++) {
    const startsOnly = linearise(problem, guess, []);
    if (!startsOnly) return undefined;
    guess = guessAt(startsOnly, startsOnly.centre);
  }
  const fresh = linearise(problem, guess);
  const values = (segments: Segment[]) => segments.reduce((count, { states }) => count + states.length, 0);
  const usual = Math.max(1, old.chiSquared / values(evidence.segments));
  if (!fresh || fresh.chiSquared > SURPRISE * usual * values(added)) return undefined;

  const linearisation: Linearisation = {
    ...old,
    information: old.information.map((value, i) => value + fresh.information[i]),
    gradient: old.gradient.map((value, i) => value + fresh.gradient[i]),
    misfit: old.misfit + fresh.misfit,
    chiSquared: old.chiSquared + fresh.chiSquared,
    guess: { ...guess, starts: [...old.guess.starts, ...guess.starts] },
    paths: [...old.paths, ...fresh.paths],
    leverage: old.leverage.map((value, v) => value + fresh.leverage[v]),
    shares: [...old.shares, ...fresh.shares],
  };
  const found = searchTerms(linearisation, prior, {
    starts: [sets[0].terms],
    afresh: false,
    challenge: true,
  });
  if (!sameTerms(found[0].terms, sets[0].terms)) return undefined;
  const segments = [...evidence.segments, ...added];
  const summary = summariseResiduals(segments, linearisation, evidence.floors);
  if (summary.drift >= DRIFT_LIMIT && residuals.drift < DRIFT_LIMIT) return undefined;
  return {
    ...fit,
    evidence: { ...evidence, segments },
    linearisation,
    sets: found,
    residuals: { ...summary, noise: residuals.noise },
  };
}
