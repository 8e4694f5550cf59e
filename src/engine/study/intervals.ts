import { clamp, exp, log } from '../numerics/math.ts';
import { mean, quantileOfSorted, standardDeviation } from '../numerics/statistics.ts';
import type { Estimated, Share, Spread } from './types.ts';

/** The normal quantile of a two-sided 95% interval. */
const Z = 1.959963984540054;
export const SIGNIFICANCE = 0.05;

/** Wilson's score interval, which stays sensible at 0% and 100%. */
export function share(count: number, of: number): Share {
  const centre = (count + (Z * Z) / 2) / (of + Z * Z);
  const half = (Z * Math.sqrt((count * (of - count)) / of + (Z * Z) / 4)) / (of + Z * Z);
  const [low, high] = [count === 0 ? 0 : centre - half, count === of ? 1 : centre + half];
  return { value: count / of, low, high, count, of };
}

/** The mean of one share from each run. The terms of a run err together, so runs are what is counted. */
export function meanShare(shares: number[]): Estimated {
  // As in Agresti and Coull's interval, an added run at each extreme keeps the width above zero.
  const padded = [...shares, 0, 1];
  const half = (Z * standardDeviation(padded)) / Math.sqrt(shares.length);
  const value = mean(shares);
  return { value, low: Math.max(0, value - half), high: Math.min(1, value + half) };
}

/** Bonett and Price's interval for a difference of paired shares, from the pairs that disagree. */
export function pairedDifference(onlyFirst: number, onlySecond: number, pairs: number): Estimated {
  const [first, second] = [(onlyFirst + 1) / (pairs + 2), (onlySecond + 1) / (pairs + 2)];
  const centre = first - second;
  const half = Z * Math.sqrt((first + second - centre * centre) / (pairs + 2));
  return {
    value: (onlyFirst - onlySecond) / pairs,
    low: clamp(centre - half, -1, 1),
    high: clamp(centre + half, -1, 1),
  };
}

/** The chance of at most 0, 1, 2, … heads in so many fair tosses. */
function headsAtMost(tosses: number): number[] {
  let logChance = -tosses * Math.LN2;
  let total = 0;
  return Array.from({ length: tosses + 1 }, (_, heads) => {
    total += exp(logChance);
    logChance += log((tosses - heads) / (heads + 1));
    return total;
  });
}

/** The exact two-sided sign test. On pairs of yes-or-no outcomes it is McNemar's test. */
export function signTest(wins: number, losses: number): number {
  return Math.min(1, 2 * headsAtMost(wins + losses)[Math.min(wins, losses)]);
}

/** A median, between the order statistics that the sign test gives. Under six values have no such pair. */
export function medianInterval(values: number[]): Estimated | undefined {
  const sorted = Float64Array.from(values).sort();
  const rank = headsAtMost(sorted.length).findLastIndex((chance) => 2 * chance <= SIGNIFICANCE);
  if (rank < 0) return undefined;
  return { value: quantileOfSorted(sorted, 0.5), low: sorted[rank], high: sorted[sorted.length - 1 - rank] };
}

export function spread(values: number[]): Spread {
  const sorted = new Float64Array(values).sort();
  const at = (fraction: number) => quantileOfSorted(sorted, fraction);
  return { p10: at(0.1), p25: at(0.25), median: at(0.5), p75: at(0.75), p90: at(0.9) };
}
