import { TermEvaluator } from '../../library/evaluate.ts';
import type { ModelSpace } from '../../library/model.ts';
import { columnOf, concatenate } from '../../numerics/arrays.ts';
import { square } from '../../numerics/math.ts';
import { mean, median, rms, standardDeviation } from '../../numerics/statistics.ts';
import { termCosts, termWidths } from '../selection/prior.ts';
import type { TermPrior } from '../selection/types.ts';
import type { Segment } from './segmentRows.ts';

/** The least noise that is assumed, as shares of a variable's spread and of its size. */
const FLOOR_BY_SPREAD = 1e-5;
const FLOOR_BY_SIZE = 1e-8;

/** Without a floor, the integrator's own error would look like signal in clean data. */
export function noiseFloors(segments: Segment[], size: number): Float64Array {
  const states = concatenate(segments.map((segment) => segment.states));
  return new Float64Array(size).map((_, v) => {
    const values = columnOf(states, size, v).filter(Number.isFinite);
    return (
      Math.max(FLOOR_BY_SPREAD * standardDeviation(values), FLOOR_BY_SIZE * rms(values)) || FLOOR_BY_SIZE
    );
  });
}

/** The library's terms at each measured state: times × terms. A term of a missing value is NaN. */
export function measuredTerms({ variables, library }: ModelSpace, segments: Segment[]): Float64Array[] {
  const evaluator = new TermEvaluator(library);
  const point = new Float64Array(library.symbols.length);
  const size = variables.length;
  return segments.map(({ times, states, inputsAt }) => {
    const terms = new Float64Array(times.length * evaluator.termCount);
    for (let k = 0; k < times.length; k++) {
      for (let v = 0; v < size; v++) point[v] = states[k * size + v];
      inputsAt?.(times[k], point);
      evaluator.values(point, 0, terms, k * evaluator.termCount);
    }
    return terms;
  });
}

/** The stated prior, with its widths put into the units of these measurements. */
export function segmentPrior(
  space: ModelSpace,
  segments: Segment[],
  floors: Float64Array,
  allowed?: ArrayLike<number>,
): TermPrior {
  const count = space.library.terms.length;
  const terms = concatenate(measuredTerms(space, segments));
  const termSizes = new Float64Array(count).map((_, j) => typicalSize(terms, j, count));
  return {
    costs: termCosts(space, allowed),
    widths: termWidths(rateSizes(segments, floors), termSizes),
  };
}

/** Each variable's typical rate, from differences over two intervals, which halves the noise in them. */
function rateSizes(segments: Segment[], floors: Float64Array): Float64Array {
  const size = floors.length;
  const states = concatenate(segments.map((segment) => segment.states));
  const duration = mean(segments.map(({ times }) => times[times.length - 1] - times[0])) || 1;
  return floors.map((floor, v) => {
    const rates: number[] = [];
    for (const { times, states } of segments) {
      const lag = times.length > 2 ? 2 : 1;
      for (let k = lag; k < times.length; k++) {
        rates.push((states[k * size + v] - states[(k - lag) * size + v]) / (times[k] - times[k - lag]));
      }
    }
    // A variable that never changes might have: at the rate that would cross its spread in one segment.
    const values = columnOf(states, size, v).filter(Number.isFinite);
    const centre = median(values);
    const spread = typicalSize(values.map((value) => value - centre));
    return Math.max(typicalSize(rates), (spread + 100 * floor) / duration);
  });
}

/** The square of the mean square root. Unlike the RMS, it is not ruled by a few spikes. */
function typicalSize(values: ArrayLike<number>, from = 0, stride = 1): number {
  let total = 0;
  let count = 0;
  for (let i = from; i < values.length; i += stride) {
    if (Number.isNaN(values[i])) continue;
    total += Math.sqrt(Math.abs(values[i]));
    count++;
  }
  return count ? square(total / count) : 0;
}
