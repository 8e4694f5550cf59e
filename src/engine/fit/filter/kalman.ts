// A Kalman filter and smoother about a path, taking one measured value at a time. Running the same gains
// over each coefficient's effect eliminates the states exactly (Durbin and Koopman 2012, 6.2 and 6.4).
import { log } from '../../numerics/math.ts';
import { multiply } from './stepper.ts';
import type { Noise, Steps, Track } from './types.ts';

/** A track's first state is known only to within this many of its standard deviations. */
const START_SPREAD = 10;

/** What the smoother learns of the noise. Each ratio of `seen` to `expected` is 1 when the noise is right. */
export interface NoiseTally {
  seen: Noise;
  expected: Noise;
}

/** Takes in rows of a whitened regression. */
export type RowSink = (row: Float64Array) => void;

export class TrackFilter {
  readonly track: Track;
  readonly steps: Steps;
  private readonly size: number;
  /** One over the variance of each value's surprise, or zero for a value that was not measured. */
  private readonly precisions: Float64Array;
  /** How each value's surprise moves the state. */
  private readonly gains: Float64Array;
  /** The state's covariance after each row. */
  private readonly covariances: Float64Array;

  constructor(track: Track, steps: Steps, noise: Noise, scales: Float64Array) {
    const { times, weights } = track;
    const { flow } = steps;
    const size = scales.length;
    const area = size * size;
    const precisions = new Float64Array(times.length * size);
    const gains = new Float64Array(times.length * area);
    const covariances = new Float64Array(times.length * area);
    const scratch = new Float64Array(area);
    for (let i = 0; i < size; i++) {
      covariances[i * size + i] = START_SPREAD * START_SPREAD * scales[i] * scales[i];
    }
    for (let k = 0, at = 0; k < times.length; k++, at += area) {
      if (k > 0) {
        // Half of the drift enters before the step, so that it can spread to the other variables.
        const half = (times[k] - times[k - 1]) / 2;
        multiply(flow, at - area, covariances, at - area, scratch, size, size);
        for (let i = 0; i < size; i++) {
          for (let l = 0; l < size; l++)
            scratch[i * size + l] += flow[at - area + i * size + l] * noise.drift[l] * half;
        }
        for (let i = 0; i < size; i++) {
          for (let j = 0; j <= i; j++) {
            let total = 0;
            for (let l = 0; l < size; l++) total += scratch[i * size + l] * flow[at - area + j * size + l];
            covariances[at + i * size + j] = covariances[at + j * size + i] = total;
          }
          covariances[at + i * size + i] += noise.drift[i] * half;
        }
      }
      for (let v = 0; v < size; v++) {
        if (weights[k * size + v] === 0) continue;
        const row = at + v * size;
        const precision =
          1 / (Math.max(0, covariances[row + v]) + noise.measurement[v] / weights[k * size + v]);
        precisions[k * size + v] = precision;
        for (let i = 0; i < size; i++) scratch[i] = covariances[row + i];
        for (let i = 0; i < size; i++) {
          const gain = (gains[row + i] = scratch[i] * precision);
          for (let j = 0; j < size; j++) covariances[at + i * size + j] -= gain * scratch[j];
        }
      }
    }
    this.track = track;
    this.steps = steps;
    this.size = size;
    this.precisions = precisions;
    this.gains = gains;
    this.covariances = covariances;
  }

  /** The part of −2 log likelihood that is not χ². */
  logDeterminant(): number {
    let total = 0;
    for (const precision of this.precisions) if (precision > 0) total -= log(precision);
    return total;
  }

  /** Gives a whitened row for each measured value: each coefficient's effect, and last the misfit. */
  whiten(sink: RowSink): void {
    const { size, precisions, gains } = this;
    const { times, values } = this.track;
    const { path, flow, drive, columns } = this.steps;
    const width = columns + 1;
    let offsets = new Float64Array(size * width);
    let next = new Float64Array(size * width);
    const row = new Float64Array(width);
    for (let k = 0; k < times.length; k++) {
      if (k > 0) {
        advance(flow, drive, k - 1, offsets, next, size);
        const spare = offsets;
        offsets = next;
        next = spare;
      }
      for (let v = 0, cell = k * size; v < size; v++, cell++) {
        if (precisions[cell] === 0) continue;
        for (let c = 0; c < width; c++) row[c] = offsets[v * width + c];
        row[columns] -= values[cell] - path[cell];
        for (let i = 0; i < size; i++) {
          const gain = gains[cell * size + i];
          addScaled(offsets, i * width, -gain, row, 0, width);
        }
        const root = Math.sqrt(precisions[cell]);
        for (let c = 0; c < width; c++) row[c] *= root;
        row[columns] = -row[columns];
        sink(row);
      }
    }
  }

  /** Each value's surprise in standard deviations, once the coefficients have changed by `change`. */
  surprises(change: Float64Array): Float64Array {
    return this.forward(change).surprises.map((value, cell) => value * Math.sqrt(this.precisions[cell]));
  }

  /** The most probable path once the coefficients have changed by `change`. */
  smooth(change: Float64Array): Float64Array {
    const { size, covariances } = this;
    const { states, surprises } = this.forward(change);
    const pull = new Float64Array(size);
    const scratch = new Float64Array(size);
    for (let k = this.track.times.length - 1; k >= 0; k--) {
      multiply(covariances, k * size * size, pull, 0, scratch, size, 1);
      for (let i = 0, at = k * size; i < size; i++, at++) states[at] += this.steps.path[at] + scratch[i];
      for (let v = size - 1; v >= 0; v--) pull[v] += this.leftOut(k * size + v, surprises, pull);
      if (k > 0) this.pullBack(k - 1, pull, scratch);
    }
    return states;
  }

  /** Adds this track's evidence about the noise, once the coefficients have changed by `change`. */
  tally(change: Float64Array, { seen, expected }: NoiseTally): void {
    const { size, precisions, gains } = this;
    const { times, weights } = this.track;
    const { flow } = this.steps;
    const { surprises } = this.forward(change);
    const pull = new Float64Array(size);
    const pullCovariance = new Float64Array(size * size);
    const scratch = new Float64Array(size * size);
    const tallyDrift = (span: number) => {
      for (let i = 0; i < size; i++) {
        seen.drift[i] += span * pull[i] * pull[i];
        expected.drift[i] += span * pullCovariance[i * size + i];
      }
    };
    for (let k = times.length - 1; k >= 0; k--) {
      for (let v = size - 1; v >= 0; v--) {
        const cell = k * size + v;
        if (precisions[cell] === 0) continue;
        const residual = this.leftOut(cell, surprises, pull);
        multiply(pullCovariance, 0, gains, cell * size, scratch, size, 1);
        let variance = precisions[cell];
        for (let i = 0; i < size; i++) {
          variance += gains[cell * size + i] * scratch[i];
          pullCovariance[v * size + i] -= scratch[i];
          pullCovariance[i * size + v] -= scratch[i];
        }
        pullCovariance[v * size + v] += variance;
        pull[v] += residual;
        seen.measurement[v] += (residual * residual) / weights[cell];
        expected.measurement[v] += variance / weights[cell];
      }
      if (k === 0) break;
      const half = (times[k] - times[k - 1]) / 2;
      tallyDrift(half);
      this.pullBack(k - 1, pull, scratch);
      const from = (k - 1) * size * size;
      multiply(pullCovariance, 0, flow, from, scratch, size, size);
      for (let i = 0; i < size; i++) {
        for (let j = 0; j <= i; j++) {
          let total = 0;
          for (let l = 0; l < size; l++) total += flow[from + l * size + i] * scratch[l * size + j];
          pullCovariance[i * size + j] = pullCovariance[j * size + i] = total;
        }
      }
      tallyDrift(half);
    }
  }

  /** The filtered states, as offsets from the path, and each value's surprise. */
  private forward(change: Float64Array): { states: Float64Array; surprises: Float64Array } {
    const { size, precisions, gains } = this;
    const { times, values } = this.track;
    const { path, flow, drive, columns } = this.steps;
    const states = new Float64Array(path.length);
    const surprises = new Float64Array(path.length);
    for (let k = 0, at = 0; k < times.length; k++, at += size) {
      for (let i = 0; k > 0 && i < size; i++) {
        const row = at - size + i;
        let total = drive[row * (columns + 1) + columns];
        for (let c = 0; c < change.length; c++) total += drive[row * (columns + 1) + c] * change[c];
        for (let j = 0; j < size; j++) total += flow[row * size + j] * states[at - size + j];
        states[at + i] = total;
      }
      for (let cell = at; cell < at + size; cell++) {
        if (precisions[cell] === 0) continue;
        const surprise = (surprises[cell] = values[cell] - path[cell] - states[cell]);
        for (let i = 0; i < size; i++) states[at + i] += gains[cell * size + i] * surprise;
      }
    }
    return { states, surprises };
  }

  /** A value's smoothed residual over its variance. */
  private leftOut(cell: number, surprises: Float64Array, pull: Float64Array): number {
    let residual = surprises[cell] * this.precisions[cell];
    for (let i = 0; i < this.size; i++) residual -= this.gains[cell * this.size + i] * pull[i];
    return residual;
  }

  /** Multiplies `pull` by the transpose of step k's flow. */
  private pullBack(k: number, pull: Float64Array, scratch: Float64Array): void {
    const { size } = this;
    const { flow } = this.steps;
    for (let j = 0; j < size; j++) {
      let total = 0;
      for (let i = 0; i < size; i++) total += flow[(k * size + i) * size + j] * pull[i];
      scratch[j] = total;
    }
    for (let j = 0; j < size; j++) pull[j] = scratch[j];
  }
}

/** next = flow · offsets + drive, for step k. */
function advance(
  flow: Float64Array,
  drive: Float64Array,
  k: number,
  offsets: Float64Array,
  next: Float64Array,
  size: number,
): void {
  const width = offsets.length / size;
  for (let at = 0, from = k * next.length; at < next.length; at++) next[at] = drive[from + at];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++)
      addScaled(next, i * width, flow[(k * size + i) * size + j], offsets, j * width, width);
  }
}

function addScaled(
  target: Float64Array,
  to: number,
  factor: number,
  source: Float64Array,
  from: number,
  count: number,
): void {
  for (let c = 0; c < count; c++) target[to + c] += factor * source[from + c];
}
