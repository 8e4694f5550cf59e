import { minMaxScaled } from '../numerics/arrays.ts';
import type { FieldContext, Sampler } from './types.ts';

const EPSILON = 1e-12;

/**
 * The members' mean residual times their relative disagreement about it (the paper's equation 16).
 * It needs u_t at every candidate, so it reads far more than the points that it pays for.
 */
export const residual: Sampler = {
  fields: {
    score(sites, context) {
      const members = context.estimate.resamples!;
      const { sizes, squares } = residualSums(sites, members, context);
      const means = new Float64Array(sites.length);
      const disagreements = new Float64Array(sites.length);
      for (let i = 0; i < sites.length; i++) {
        means[i] = sizes[i] / members.length;
        const variance = Math.max(0, squares[i] / members.length - means[i] * means[i]);
        disagreements[i] = Math.sqrt(variance) / (means[i] + EPSILON);
      }
      const scaledDisagreements = minMaxScaled(disagreements);
      return minMaxScaled(means).map((mean, i) => mean * scaledDisagreements[i]);
    },
  },
};

/** Sums |residual| and residual² over the members, four sites at a time so that the sums overlap in the CPU. */
function residualSums(
  sites: Int32Array,
  members: Float64Array[],
  { grid: { terms }, scales, peek }: FieldContext,
) {
  const { ends, columns, weights } = packNonZeros(members);
  const sizes = new Float64Array(sites.length + 3);
  const squares = new Float64Array(sites.length + 3);
  const siteAt = (i: number) => sites[Math.min(i, sites.length - 1)];
  const add = (i: number, miss: number) => {
    sizes[i] += Math.abs(miss);
    squares[i] += miss * miss;
  };
  for (let i = 0; i < sites.length; i += 4) {
    const [rateA, a] = [peek(siteAt(i)), siteAt(i) * scales.length];
    const [rateB, b] = [peek(siteAt(i + 1)), siteAt(i + 1) * scales.length];
    const [rateC, c] = [peek(siteAt(i + 2)), siteAt(i + 2) * scales.length];
    const [rateD, d] = [peek(siteAt(i + 3)), siteAt(i + 3) * scales.length];
    for (let member = 0, k = 0; member < ends.length; member++) {
      let missA = rateA;
      let missB = rateB;
      let missC = rateC;
      let missD = rateD;
      for (const end = ends[member]; k < end; k++) {
        const column = columns[k];
        const weight = weights[k];
        missA -= terms[a + column] * weight;
        missB -= terms[b + column] * weight;
        missC -= terms[c + column] * weight;
        missD -= terms[d + column] * weight;
      }
      add(i, missA);
      add(i + 1, missB);
      add(i + 2, missC);
      add(i + 3, missD);
    }
  }
  return { sizes, squares };
}

/** Members are sparse, so skipping their zeros saves most of the work. */
function packNonZeros(members: Float64Array[]) {
  const columns: number[] = [];
  const weights: number[] = [];
  const ends = Int32Array.from(members, (member) => {
    member.forEach((weight, column) => {
      if (weight === 0) return;
      columns.push(column);
      weights.push(weight);
    });
    return columns.length;
  });
  return { ends, columns: Int32Array.from(columns), weights: Float64Array.from(weights) };
}
