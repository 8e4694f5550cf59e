import type { ModelSpace } from '../../library/model.ts';
import { climb, type Evidence, priorAround, type Summit } from './climb.ts';
import { integralStart, type RoughFit, withoutGaps } from './integralStart.ts';
import { type Guess, linearise } from './linearise.ts';
import { refine } from './refine.ts';
import { type Segment, sliceSegment } from './segmentRows.ts';
import { noiseFloors, segmentPrior } from './sizes.ts';
import { DRIFT_LIMIT } from './verdict.ts';

/** Windows this short are fitted when whole segments have led the search astray. */
const SHORT_WINDOW = 3;

/** New segments that the last model misses by this much χ² per value are brought in gradually. */
const FAR = 30;

/** New data that raise the noise's estimate by this factor are a sign of a false minimum. */
const NOISE_JUMP = 2;

interface SegmentFitOptions {
  /** Which coefficients may be used. The default is all. */
  allowed?: ArrayLike<number>;
  /** A fit to carry on from. It may lack starts for the last segments. */
  from?: RoughFit;
  /** Whether to start from the integral form as well, even if `from` leads to a good fit. */
  afresh?: boolean;
}

export interface SegmentFit extends Summit {
  evidence: Evidence;
}

/** The most probable model of some segments. Undefined if every start of the search blows up. */
export function fitSegments(
  space: ModelSpace,
  segments: Segment[],
  { allowed, from, afresh = false }: SegmentFitOptions = {},
): SegmentFit | undefined {
  const floors = noiseFloors(segments, space.variables.length);
  const evidence = { space, segments, floors, prior: segmentPrior(space, segments, floors, allowed) };
  let best: Summit | undefined;
  const consider = (start: RoughFit) => {
    const summit = climbCautiously(evidence, start);
    if (summit && (!best || summit.deviance < best.deviance)) best = summit;
  };
  const isGood = () =>
    best !== undefined &&
    best.residuals.drift < DRIFT_LIMIT &&
    !(from && isNoisier(best.residuals.noise, from.noise));

  if (from) consider({ ...from, guess: carryOn(evidence, from) });
  if (afresh || !isGood()) {
    const rough = integralStart(space, segments, evidence.prior.costs, floors);
    consider(rough);
    const pieced = isGood() ? undefined : fitShortWindows(evidence, rough);
    if (pieced) consider({ ...pieced, guess: lengthen(evidence, pieced, 0) });
  }
  return best && { ...best, evidence };
}

/** Where a later fit can carry on from. */
export function roughFitOf({ linearisation, residuals }: Summit): RoughFit {
  return { guess: linearisation.guess, noise: residuals.noise };
}

export function isNoisier(noise: Float64Array, before: Float64Array): boolean {
  return noise.some((sd, v) => sd > NOISE_JUMP * before[v]);
}

/** The earlier guess, with starts for the segments that it has not seen. */
function carryOn(evidence: Evidence, { guess: { coefficients, starts }, noise }: RoughFit): Guess {
  const unseen = evidence.segments.slice(starts.length);
  const added = { coefficients, starts: unseen.map(firstState) };
  const guess = { coefficients, starts: [...starts, ...added.starts] };
  const miss =
    linearise({ space: evidence.space, segments: unseen, noise }, added, [])?.chiSquared ?? Infinity;
  const values = unseen.reduce((count, { states }) => count + states.length, 0);
  return miss <= FAR * values ? guess : lengthen(evidence, { guess, noise }, starts.length);
}

/**
 * Brings in the segments after the first `fitted` a few points at a time, so that each fit starts close to
 * its answer even where trajectories part quickly.
 */
function lengthen({ space, segments, prior }: Evidence, { guess, noise }: RoughFit, fitted: number): Guess {
  const longest = segments.slice(fitted).reduce((most, { times }) => Math.max(most, times.length), 0);
  for (let points = 2; points < longest; points = Math.ceil(1.25 * points)) {
    const shortened = segments.map((segment, s) => (s < fitted ? segment : sliceSegment(segment, 0, points)));
    const refined = refine({ space, segments: shortened, noise }, priorAround(prior, guess), guess, 4);
    guess = refined?.linearisation.guess ?? guess;
  }
  return guess;
}

/** A guess that blows up is slowed down until it does not. A model with no terms never does. */
function climbCautiously(evidence: Evidence, { guess, noise }: RoughFit): Summit | undefined {
  for (const share of [1, 0.9, 0.5, 0.1, 0]) {
    const coefficients = guess.coefficients.map((value) => share * value);
    const summit = climb(evidence, { ...guess, coefficients }, noise);
    if (summit) return summit;
  }
  return undefined;
}

/** Over a few points the misfit is nearly quadratic, so it has few false minima. */
function fitShortWindows(evidence: Evidence, { guess, noise }: RoughFit): RoughFit | undefined {
  const windows: Segment[] = [];
  const firstWindows = evidence.segments.map((segment) => {
    const count = Math.max(1, Math.floor(segment.times.length / SHORT_WINDOW));
    for (let w = 1; w <= count; w++) {
      windows.push(sliceSegment(segment, (w - 1) * SHORT_WINDOW, w < count ? w * SHORT_WINDOW : Infinity));
    }
    return windows.length - count;
  });
  const start = { guess: { ...guess, starts: windows.map(firstState) }, noise };
  const summit = climbCautiously({ ...evidence, segments: windows }, start);
  if (!summit) return undefined;
  const { coefficients, starts } = summit.linearisation.guess;
  return {
    guess: { coefficients, starts: firstWindows.map((w) => starts[w]) },
    noise: summit.residuals.noise,
  };
}

export function firstState(segment: Segment): Float64Array {
  const size = segment.states.length / segment.times.length;
  return withoutGaps(segment, size).states.slice(0, size);
}
