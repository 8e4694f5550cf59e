import { mean, quantileOfSorted, standardDeviation } from '../numerics/statistics.ts';
import type { Rival } from '../posterior/spell.ts';

/** Each coefficient's statistics over the committee (the paper's equations 5, 6 and 8). */
export interface EnsembleStatistics {
  mean: Float64Array;
  median: Float64Array;
  variance: Float64Array;
  inclusion: Float64Array;
  /** The 2.5% and 97.5% quantiles. */
  low: Float64Array;
  high: Float64Array;
}

const MOST_RIVALS = 5;

export function ensembleStatistics(members: Float64Array[]): EnsembleStatistics {
  const blank = () => new Float64Array(members[0].length);
  const result = {
    mean: blank(),
    median: blank(),
    variance: blank(),
    inclusion: blank(),
    low: blank(),
    high: blank(),
  };
  const values = new Float64Array(members.length);
  for (let i = 0; i < members[0].length; i++) {
    let included = 0;
    for (let k = 0; k < members.length; k++) {
      values[k] = members[k][i];
      if (values[k] !== 0) included++;
    }
    if (included === 0) continue;
    const deviation = standardDeviation(values);
    result.mean[i] = mean(values);
    result.variance[i] = deviation * deviation;
    result.inclusion[i] = included / members.length;
    values.sort();
    result.median[i] = quantileOfSorted(values, 0.5);
    result.low[i] = quantileOfSorted(values, 0.025);
    result.high[i] = quantileOfSorted(values, 0.975);
  }
  return result;
}

/**
 * The members' second moment about a centre, summed over equations. With it, the disagreement of
 * equation 7 costs one quadratic form for each candidate, however large the committee.
 */
export function spreadAbout(members: Float64Array[], centre: Float64Array, size: number): Float64Array {
  const spread = new Float64Array(size * size);
  const offset = new Float64Array(size);
  for (const member of members) {
    for (let from = 0; from < centre.length; from += size) {
      for (let i = 0; i < size; i++) {
        offset[i] = member[from + i] - centre[from + i];
        if (offset[i] === 0) continue;
        const share = offset[i] / members.length;
        for (let j = 0; j <= i; j++) spread[i * size + j] += share * offset[j];
      }
    }
  }
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) spread[j * size + i] = spread[i * size + j];
  return spread;
}

/** The mean coefficient of variation of the active terms (equation 14). Infinite if there are none. */
export function coefficientOfVariation({ mean: means, variance }: EnsembleStatistics): number {
  const magnitudes = means.map(Math.abs);
  const typical = mean(magnitudes);
  const ratios = Array.from(magnitudes).flatMap((magnitude, j) =>
    magnitude > 0.05 * typical ? [Math.sqrt(variance[j]) / Math.max(magnitude, 0.01 * typical)] : [],
  );
  return ratios.length > 0 ? mean(ratios) : Infinity;
}

/** The commonest term sets, each with its members' mean coefficients and their share of the committee. */
export function commonestTermSets(members: Float64Array[]): Rival[] {
  const groups: Float64Array[][] = [];
  for (const member of members) {
    const group = groups.find(([first]) => sameTerms(first, member));
    if (group) group.push(member);
    else groups.push([member]);
  }
  return groups
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_RIVALS)
    .map((group) => ({
      coefficients: group[0].map(
        (_, i) => group.reduce((total, member) => total + member[i], 0) / group.length,
      ),
      probability: group.length / members.length,
    }));
}

function sameTerms(a: Float64Array, b: Float64Array): boolean {
  for (let i = 0; i < a.length; i++) if ((a[i] === 0) !== (b[i] === 0)) return false;
  return true;
}
