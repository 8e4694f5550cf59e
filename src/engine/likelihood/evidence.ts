import type { Law } from '../law/law.ts';
import { log } from '../numerics/math.ts';

/** Counts the multiplications that a search has made. A budget of these, unlike one of time, gives the same bits everywhere. */
export interface Meter {
  spent: number;
  /** Called now and then, so that long work can show its progress. */
  onSpent?(): void;
}

/** A law at its most probable values, and how well the data fix those. */
export interface FittedLaw {
  law: Law;
  /** Of the law's values. Absent where only a rough fit has placed them. */
  covariance?: Float64Array;
}

/**
 * What fitting a law gives, in any back end. By Laplace's approximation (MacKay 2003, chapter 28), −2 log of the
 * law's posterior probability is deviance + occam + cost, up to a constant.
 */
export interface Evidence extends Required<FittedLaw> {
  /** −2 log likelihood at the law's values. */
  deviance: number;
  /** Twice the log of the factor by which the data narrowed the prior of those values: Occam's factor. */
  occam: number;
  /** −2 log of the prior odds of its terms and its kind of noise. */
  cost: number;
  /** How many of the values it takes to say as much as one independent value. `covariance` allows for that. */
  temperature: number;
  /** The degrees of freedom of the least well estimated noise. */
  freedom: number;
  isConverged: boolean;
}

/** −2 log of the posterior probability, with each value counting for 1/temperature. Lower is better. */
export function scoreOf(
  { deviance, occam, cost, law }: Pick<Evidence, 'deviance' | 'occam' | 'cost' | 'law'>,
  temperature = 1,
): number {
  if (temperature === 1) return deviance + occam + cost;
  return deviance / temperature + Math.max(0, occam - law.values.length * log(temperature)) + cost;
}

/** A fit is given up once it is heading for a worse score than this. */
export interface Limit {
  score: number;
  temperature: number;
}

/** A law that scores this much worse than the best is a thousand times less probable, and is forgotten. */
export const WINDOW = 14;

/** Where the errors are smooth, a table counts as this many values, so a term must remove a tenth of the misfit. */
export const MOST_SMOOTH_VALUES = 120;

/** A longer table counts as this many values, since past that the slight bias of pooling rows would pass for a term. */
export const MOST_VALUES = 12_000;

/** Told how far the work has come, from 0 to 1, and what is being done. */
export type OnProgress = (share: number, stage: string) => void;
