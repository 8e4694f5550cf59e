import { multiply } from '../../numerics/arrays.ts';
import { square } from '../../numerics/math.ts';
import { NORMAL_QUANTILE } from '../../numerics/quantiles.ts';
import { dot } from '../../numerics/statistics.ts';
import type { Neighbourhood } from './neighbourhood.ts';
import { SetFit } from './setFit.ts';
import { allowedTerms } from './subsets.ts';

/** What would follow if one more term were admitted to a law. */
export interface Absent {
  term: number;
  /** Its coefficient, and that coefficient's variance. */
  value: number;
  variance: number;
  /** The largest magnitude that it could have, at 95%. */
  most: number;
  /** How far each of the set's columns would fall for each unit of it. */
  slopes: Float64Array;
}

/** Those of these terms that are allowed and not in a law. The default is all. */
export function absentTerms({ model, prior, own }: Neighbourhood, among = allowedTerms(prior)): Absent[] {
  const best = new SetFit(model, prior, own);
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
      return { term, slopes, value, variance, most };
    });
}
