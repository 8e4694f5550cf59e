import { samplersFor } from '../settings/schema.ts';
import { medianInterval, pairedDifference, SIGNIFICANCE, signTest } from './intervals.ts';
import { endsExact, finalError } from './summariseArm.ts';
import {
  type Arm,
  type Contrast,
  type Factor,
  FACTORS,
  type RunRecord,
  type StudyPlan,
  type Winner,
} from './types.ts';

/** What the learner does, as against the conditions under which it does it. */
export const STRATEGY: Factor[] = ['method', 'sampler', 'solver', 'rows', 'timing'];

/** Errors below this are rounding, and count as equal. */
const ERROR_FLOOR = 1e-15;

export function differences(a: Arm, b: Arm): Factor[] {
  return FACTORS.filter(
    (factor) => factor in a.levels && factor in b.levels && a.levels[factor] !== b.levels[factor],
  );
}

/**
 * The pairs of arms that differ in one thing. Two methods, each with its own default sampler, count as
 * one. Noise levels and pools are set against each other only where the strategy is the same throughout.
 */
export function pairsToCompare({ arms, varied }: StudyPlan): [number, number][] {
  const comparesStrategies = varied.some((factor) => STRATEGY.includes(factor));
  const usesDefault = ({ settings }: Arm) => settings.sampler === samplersFor(settings)[0];
  // An absolute noise is no level of the noise factor, so a difference in it would go unnamed.
  const pairs = arms
    .flatMap((_, i) => arms.slice(i + 1).map((_, j): [number, number] => [i, i + 1 + j]))
    .filter(([i, j]) => arms[i].settings.noiseSd === arms[j].settings.noiseSd);
  const differingIn = ([i, j]: [number, number]) => differences(arms[i], arms[j]);
  const isWholeMethod = (pair: [number, number]) => differingIn(pair).join() === 'method,sampler';
  const chosen = pairs.filter((pair) => {
    const factors = differingIn(pair);
    if (isWholeMethod(pair)) return pair.every((i) => usesDefault(arms[i]));
    return factors.length === 1 && STRATEGY.includes(factors[0]) === comparesStrategies;
  });
  return chosen.length > 0 ? chosen : pairs.filter(isWholeMethod);
}

/** Compares two arms' runs seed by seed. Undefined until they have a seed in common. */
export function compareRuns(firsts: RunRecord[], seconds: RunRecord[]): Contrast | undefined {
  const bySeed = new Map(seconds.map((record) => [record.seed, record]));
  const pairs = firsts.flatMap((a) => (bySeed.has(a.seed) ? [[a, bySeed.get(a.seed)!]] : []));
  if (pairs.length === 0) return undefined;

  function contest(beats: (a: RunRecord, b: RunRecord) => boolean) {
    const first = pairs.filter(([a, b]) => beats(a, b)).length;
    const second = pairs.filter(([a, b]) => beats(b, a)).length;
    const p = signTest(first, second);
    const winner: Winner = p > SIGNIFICANCE ? 'unclear' : first > second ? 'first' : 'second';
    return { first, second, p, winner };
  }

  const exact = contest((a, b) => endsExact(a) && !endsExact(b));
  const shareExact = (side: number) => pairs.filter((pair) => endsExact(pair[side])).length / pairs.length;
  const floored = (record: RunRecord) => Math.max(ERROR_FLOOR, finalError(record));
  const ratio = medianInterval(pairs.map(([a, b]) => floored(a) / floored(b)));
  const hasRounds = pairs[0].every(({ points }) => points.length > 1);
  return {
    first: firsts[0].arm,
    second: seconds[0].arm,
    seeds: pairs.length,
    exact: {
      ...exact,
      first: shareExact(0),
      second: shareExact(1),
      difference: pairedDifference(exact.first, exact.second, pairs.length),
    },
    error: {
      ...(ratio && { ratio }),
      winner: ratio && ratio.high < 1 ? 'first' : ratio && ratio.low > 1 ? 'second' : 'unclear',
    },
    ...(hasRounds && { sooner: contest((a, b) => (a.firstExact ?? Infinity) < (b.firstExact ?? Infinity)) }),
  };
}
