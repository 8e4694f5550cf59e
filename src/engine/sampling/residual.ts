import { minMaxScaled } from '../numerics/arrays.ts';
import type { Sampler } from './types.ts';

const EPSILON = 1e-12;

/**
 * The members' mean residual times their relative disagreement about it (the paper's equation 16).
 * It needs u_t at every candidate, so it reads far more than the points that it pays for.
 */
export const residual: Sampler = {
  fields: {
    score(sites, { grid: { terms }, scales: { length: size }, estimate, peek }) {
      const members = estimate.members();
      const { ends, columns, weights } = packNonZeros(members);
      const means = new Float64Array(sites.length);
      const disagreements = new Float64Array(sites.length);
      for (let i = 0; i < sites.length; i++) {
        const rate = peek(sites[i]);
        const from = sites[i] * size;
        let total = 0;
        let totalOfSquares = 0;
        for (let member = 0, k = 0; member < ends.length; member++) {
          let miss = rate;
          for (const end = ends[member]; k < end; k++) miss -= terms[from + columns[k]] * weights[k];
          total += Math.abs(miss);
          totalOfSquares += miss * miss;
        }
        means[i] = total / members.length;
        const variance = Math.max(0, totalOfSquares / members.length - means[i] * means[i]);
        disagreements[i] = Math.sqrt(variance) / (means[i] + EPSILON);
      }
      const scaledDisagreements = minMaxScaled(disagreements);
      return minMaxScaled(means).map((mean, i) => mean * scaledDisagreements[i]);
    },
  },
};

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
