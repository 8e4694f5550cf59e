// Where a law must be right, and how nearly.
import type { TermValues } from '../law/termValues.ts';
import { quantile } from '../numerics/statistics.ts';

/** A law is right if its rates miss by less than this share. */
export const TOLERANCE = 0.1;

/** Misses and rates are taken at this quantile, so that a corner of the region does not decide. */
export const TYPICAL = 0.9;

export const REGION_POINTS = 100;

/** Where a law is meant to hold: a lab's box, or the range of a table's values. */
export interface Region {
  points: Pick<TermValues, 'count' | 'at'>;
  /** For each equation, a rate that would keep pace with the rest. It stands in for that of an equation with no terms. */
  idle: ArrayLike<number>;
}

export const typicalRate = (rates: Float64Array): number =>
  quantile(rates.filter(Number.isFinite).map(Math.abs), TYPICAL);
