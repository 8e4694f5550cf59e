import { columnOf, concatenate } from '../../numerics/arrays.ts';
import { square } from '../../numerics/math.ts';
import { standardDeviation } from '../../numerics/statistics.ts';
import type { Linearisation } from './linearise.ts';
import type { Segment } from './segmentRows.ts';

export interface ResidualSummary {
  /** Each variable's estimated standard deviation, at least its floor. */
  noise: Float64Array;
  /** The largest of the variables' ratios of noise to standard deviation. Noise at its floor counts as none. */
  noiseShare: number;
  /** How many values each variable has beyond those that its starts use up. */
  counts: Float64Array;
  /** The degrees of freedom of the least well estimated noise. */
  freedom: number;
  /**
   * The largest of the variables' correlations between neighbouring residuals, in standard errors.
   * Noise leaves it under about 2. A model that misses something drifts, and raises it.
   */
  drift: number;
}

/** What the measurements minus the fitted paths say about the noise, and whether they look like noise. */
export function summariseResiduals(
  segments: Segment[],
  { paths, guess, leverage }: Linearisation,
  floors: Float64Array,
): ResidualSummary {
  const size = floors.length;
  const terms = guess.coefficients.reduce((count, value) => count + Number(value !== 0), 0);
  const measured = concatenate(segments.map(({ states }) => states));
  const summary = {
    noise: floors.slice(),
    counts: new Float64Array(size),
    noiseShare: 0,
    freedom: Infinity,
    drift: 0,
  };
  for (let v = 0; v < size; v++) {
    let squares = 0;
    let products = 0;
    let count = 0;
    let values = 0;
    for (let s = 0; s < segments.length; s++) {
      const { states } = segments[s];
      let previous: number | undefined;
      for (let i = v; i < states.length; i += size) {
        if (Number.isNaN(states[i])) continue;
        const residual = states[i] - paths[s][i];
        values++;
        squares += residual * residual;
        if (previous !== undefined) {
          products += residual * previous;
          count++;
        }
        previous = residual;
      }
    }
    const freedom = Math.max(1, values - leverage[v] - terms / size);
    // The mean of the variance's posterior is larger than the usual estimate, which matters with few values.
    summary.noise[v] = Math.max(floors[v], Math.sqrt(squares / Math.max(0.5, freedom - 2)));
    summary.counts[v] = count;
    if (summary.noise[v] > floors[v]) {
      const spread = standardDeviation(columnOf(measured, size, v).filter(Number.isFinite));
      summary.noiseShare = Math.max(summary.noiseShare, summary.noise[v] / spread);
    }
    summary.freedom = Math.min(summary.freedom, freedom);
    summary.drift = Math.max(summary.drift, products / (square(summary.noise[v]) * Math.sqrt(count || 1)));
  }
  return summary;
}
