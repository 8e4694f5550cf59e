import { quadraticForm } from '../../numerics/arrays.ts';
import type { Analysis } from './analyse.ts';
import { NoiseSearch } from './noise.ts';
import { linearise } from './refine.ts';
import { withoutWander } from './filter/wander.ts';

/** How well the fitted path is known. Each array is laid out as the path is. */
export interface PathDoubt {
  /** Its derivatives by each of the best set's columns. */
  slopes: Float64Array[];
  /** Its variance if the parameters were known. */
  variances: Float64Array;
  /** The half-width of its 95% band. */
  reaches: Float64Array;
}

export function pathDoubtOf({ part, searched, posterior, bounds }: Analysis): PathDoubt {
  const { fit } = searched.found;
  const { columns } = posterior.best;
  const { filter, steps } = linearise(part, fit, columns)!;
  const states = (values: Float64Array) => withoutWander(values, part.data.times.length, part.scales.length);
  const still = new Float64Array(columns.length);
  const all = new Float64Array(steps.path.length);
  const centre = states(filter.smooth(still, new NoiseSearch(part, fit.noise, 0).emptyTally(), all).path);
  const variances = states(all).map((variance) => Math.max(0, variance) * fit.redundancy);
  const { covariance, quantile } = bounds();
  const slopes = columns.map((_, c) => {
    const nudge = Math.sqrt(covariance[c * (columns.length + 1)]) || 1;
    return states(filter.smooth(still.with(c, nudge)).path).map((value, at) => (value - centre[at]) / nudge);
  });
  const reaches = variances.map((variance, at) => {
    const shared = quadraticForm(
      covariance,
      columns.length,
      Float64Array.from(slopes, (slope) => slope[at]),
      0,
    );
    return Math.sqrt(quantile * quantile * variance + Math.max(0, shared));
  });
  return { slopes, variances, reaches };
}
