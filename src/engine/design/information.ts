import type { LikelihoodEstimate } from '../fit/likelihood/estimate.ts';
import { type Segment, SegmentRows } from '../fit/likelihood/segmentRows.ts';
import type { ModelSpace } from '../library/model.ts';
import { rowOf } from '../numerics/arrays.ts';
import type { Box } from '../numerics/box.ts';
import { log } from '../numerics/math.ts';
import { InformationGain } from './informationGain.ts';
import type { Sampler } from './types.ts';

/** Ranking candidates needs less accuracy than fitting does. */
const ACCURACY = { tolerance: 1, rough: true };

/** A path that goes further from the box's centre than this many of its widths is marked down. */
const SAFE_EXCURSION = 3;

/** Sites are scored this many at a time, so that their terms stay in the cache. */
const BLOCK = 120;

function excursion(path: Float64Array, box: Box): number {
  let furthest = 0;
  for (let v = 0; v < box.length; v++) {
    const [low, high] = box[v];
    for (let i = v; i < path.length; i += box.length) {
      furthest = Math.max(furthest, Math.abs(path[i] - (low + high) / 2) / (high - low));
    }
  }
  return furthest;
}

/** How much a trajectory from each start would teach. A start whose simulation blows up gets −Infinity. */
export function scoreStarts(
  space: ModelSpace,
  { posterior, noise }: Pick<LikelihoodEstimate, 'posterior' | 'noise'>,
  starts: Float64Array,
  plan: Omit<Segment, 'states'>,
  box?: Box,
): Float64Array {
  const size = noise.length;
  const gain = new InformationGain(posterior);
  const { columns } = gain;
  const rows = new SegmentRows(space, posterior.coefficients, columns, Float64Array.from(noise), ACCURACY);
  const segment = { ...plan, states: new Float64Array(plan.times.length * size) };
  const added = new Float64Array(columns.length * columns.length);
  const path = new Float64Array(segment.states.length);
  return new Float64Array(starts.length / size).map((_, i) => {
    if (!rows.follow(segment, rowOf(starts, size, i), path)) return -Infinity;
    rows.eliminateStart();
    rows.addInformation(added.fill(0), posterior.best.terms.length);
    const score = gain.of(added) / (box ? Math.max(1, excursion(path, box) / SAFE_EXCURSION) : 1);
    return Number.isFinite(score) ? score : -Infinity;
  });
}

/** θᵀ · spread · θ at each site. Most of `spread` is zero, so it goes entry by entry. */
function predictionVariances(
  spread: Float64Array,
  terms: Float64Array,
  size: number,
  sites: Int32Array,
): Float64Array {
  const variances = new Float64Array(sites.length);
  const block = new Float64Array(size * BLOCK);
  for (let first = 0; first < sites.length; first += BLOCK) {
    const count = Math.min(BLOCK, sites.length - first);
    for (let s = 0; s < count; s++) {
      for (let j = 0; j < size; j++) block[j * BLOCK + s] = terms[sites[first + s] * size + j];
    }
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) {
        const weight = spread[i * size + j] * (i === j ? 1 : 2);
        if (weight === 0) continue;
        for (let s = 0; s < count; s++)
          variances[first + s] += weight * block[i * BLOCK + s] * block[j * BLOCK + s];
      }
    }
  }
  return variances;
}

/** Measures where the likelihood method expects to learn most. */
export const information: Sampler = {
  trajectories: {
    score: (starts, { space, estimate, times, box }) =>
      scoreStarts(space, estimate as LikelihoodEstimate, starts, { times }, box),
  },
  fields: {
    score(sites, { grid, scales: { length: size }, estimate }) {
      const [noise] = estimate.noise!;
      const variances = predictionVariances(estimate.spread(), grid.terms, size, sites);
      return variances.map((variance) => log(1 + Math.max(0, variance) / (noise * noise)));
    },
  },
};
