// The Cramér–Rao bound on the relative RMS error of the coefficients, if the true terms were known.
// These take the truth as an argument. They are for scoring, and no learner calls them.
import type { ModelSpace } from '../../library/model.ts';
import { cholesky, invertCholesky } from '../../numerics/cholesky.ts';
import { dot } from '../../numerics/statistics.ts';
import { supportOf } from '../selection/search.ts';
import { SegmentRows } from './segmentRows.ts';

/** The error allowed in one step, as a share of the start's size. */
const TOLERANCE = 1e-6;

/**
 * The bound after each trajectory, with its true start unknown too. It is Infinity until the trajectories
 * determine every term.
 */
export function trajectoryBounds(
  space: ModelSpace,
  truth: Float64Array,
  trajectories: { start: ArrayLike<number>; times: Float64Array }[],
  noiseSd: number,
): number[] {
  const terms = supportOf(truth);
  const size = space.variables.length;
  const information = new Float64Array(terms.length * terms.length);
  return trajectories.map(({ start, times }) => {
    const tolerance = TOLERANCE * (Math.sqrt(dot(start, start)) || 1);
    const rows = new SegmentRows(space, truth, terms, new Float64Array(size).fill(1), { tolerance });
    // Leaving a trajectory out would raise the bound, and it would be a bound no more.
    if (!rows.follow({ times, states: new Float64Array(times.length * size) }, start)) information.fill(NaN);
    else {
      rows.eliminateStart();
      rows.addInformation(information);
    }
    return relativeError(information, terms.length, truth, noiseSd);
  });
}

/** The bound after each reading of a field, given the library's terms at each site that was read. */
export function fieldBounds(truth: Float64Array, sites: Float64Array[], noiseSd: number): number[] {
  const terms = supportOf(truth);
  const information = new Float64Array(terms.length * terms.length);
  return sites.map((values) => {
    terms.forEach((i, a) =>
      terms.forEach((j, b) => (information[a * terms.length + b] += values[i] * values[j])),
    );
    return relativeError(information, terms.length, truth, noiseSd);
  });
}

function relativeError(
  information: Float64Array,
  size: number,
  truth: Float64Array,
  noiseSd: number,
): number {
  const factor = information.slice();
  if (cholesky(factor, size) < size) return Infinity;
  const covariance = invertCholesky(factor, size);
  let trace = 0;
  for (let a = 0; a < size; a++) trace += covariance[a * size + a];
  return noiseSd * Math.sqrt(trace / (dot(truth, truth) || 1));
}
