import { multiply } from '../../numerics/arrays.ts';
import { square } from '../../numerics/math.ts';
import { dot } from '../../numerics/statistics.ts';
import { NORMAL_QUANTILE } from '../../thresholds.ts';
import type { Posterior } from './posterior.ts';
import { allowedTerms } from './search.ts';

/** What would follow if one more term were admitted to the best set. */
export interface Absent {
  term: number;
  /** Its coefficient, and that coefficient's variance. */
  value: number;
  variance: number;
  /** The largest magnitude that it could have, at 95%. */
  most: number;
  /** How far each of the set's columns would fall for each unit of it. */
  slopes: Float64Array;
  /** Its information shared with each of those columns, and what it has beyond them. */
  shared: Float64Array;
  fresh: number;
}

/** Those of these terms that are allowed and not in the best set. The default is all. */
export function absentTerms({ model, prior, best }: Posterior, among = allowedTerms(prior)): Absent[] {
  const { size, information, gradient, centre } = model;
  const { columns, covariance, values } = best;
  const moves = values.map((value, a) => value - centre[columns[a]]);
  return among
    .filter((term) => prior.costs[term] < Infinity && !best.terms.includes(term))
    .map((term) => {
      const shared = new Float64Array(columns.map((column) => information[term * size + column]));
      const slopes = new Float64Array(columns.length);
      multiply(covariance, 0, shared, 0, slopes, columns.length, 1);
      const whole = information[term * size + term];
      // Rounding leaves a term that repeats the others a trace of information, of either sign.
      const fresh = Math.max(whole - dot(shared, slopes), 1e-12 * whole) + 1 / square(prior.widths[term]);
      const value = (gradient[term] - dot(shared, moves)) / fresh;
      const variance = best.noiseVariance() / fresh;
      const most = Math.abs(value) + NORMAL_QUANTILE * Math.sqrt(variance);
      return { term, shared, slopes, fresh, value, variance, most };
    });
}
