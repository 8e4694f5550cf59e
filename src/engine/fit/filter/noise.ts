import { clamp, pow, square } from '../../numerics/math.ts';
import { mean } from '../../numerics/statistics.ts';
import type { NoiseTally, TrackFilter } from './kalman.ts';
import type { Noise, Problem } from './types.ts';

/**
 * No measurement is trusted beyond this share of its variable's spread. On cleaner data the errors of
 * integration, ours or those of the program that made the table, would pass for missing terms.
 */
export const NOISE_FLOOR = 1e-4;

/** Even an exact model is let stray by this share of the noise while the state moves by its own spread. */
const LEAST_DRIFT = 0.01;

/** A model that strays by this share of the spread in that time is rough. */
const ROUGH = 0.03;

export function leastDrift({ scales, pace }: Problem, measurement: Float64Array): Float64Array {
  return scales.map(
    (scale, i) => (square(0.3 * NOISE_FLOOR * scale) + square(LEAST_DRIFT) * measurement[i]) / pace,
  );
}

/** How much of a step's variance is owed to the floor, from 0 to 1. */
export function floorShare({ floors, step }: Problem, { measurement, drift }: Noise): number {
  return mean(floors.map((floor, i) => square(floor) / (measurement[i] + drift[i] * step)));
}

/** Whether the model's own error is plainly large, so that fine work on it would be wasted. */
export function isRough({ scales, pace }: Problem, { measurement, drift }: Noise): boolean {
  return scales.some((scale, i) => drift[i] * pace > Math.max(measurement[i], square(ROUGH * scale)));
}

/** The error allowed in a substep of integration. */
export function tolerancesOf({ step }: Problem, { measurement, drift }: Noise): Float64Array {
  return measurement.map((variance, i) => 0.03 * Math.sqrt(variance + drift[i] * step));
}

/** Moves the noise toward its most likely value by MacKay's fixed point, with longer strides while far off. */
export class NoiseSearch {
  noise: Noise;
  private readonly problem: Problem;
  private readonly drifts: boolean;
  /** The power to which each variance's last ratio was raised, negative if it fell. */
  private readonly strides: Noise;
  /** Makes up for the freedom that each equation's coefficients take from its residuals. */
  private readonly corrections: Float64Array;

  /** Without `drifts`, the model is taken to be exact. */
  constructor(problem: Problem, noise: Noise, terms: number[], drifts: boolean) {
    const size = problem.scales.length;
    const termCount = problem.space.library.terms.length;
    const counts = new Float64Array(size).fill(-problem.tracks.length);
    for (const { weights } of problem.tracks) {
      for (let cell = 0; cell < weights.length; cell++) if (weights[cell] > 0) counts[cell % size]++;
    }
    this.corrections = counts.map((count, e) => {
      const fitted = terms.filter((term) => Math.floor(term / termCount) === e).length;
      return Math.max(1, count / Math.max(1, count - fitted));
    });
    this.problem = problem;
    this.drifts = drifts;
    this.noise = drifts ? noise : { ...noise, drift: leastDrift(problem, noise.measurement) };
    this.strides = zeroNoise(size);
  }

  /** Takes one step, from filters made with the present noise. Returns whether that was already right. */
  step(filters: TrackFilter[], change: Float64Array): boolean {
    const { problem, noise } = this;
    const size = problem.scales.length;
    const tally: NoiseTally = { seen: zeroNoise(size), expected: zeroNoise(size) };
    for (const filter of filters) filter.tally(change, tally);
    let steady = true;
    const update = (kind: keyof Noise, least: Float64Array, most: Float64Array) =>
      noise[kind].map((variance, i) => {
        const ratio = (this.corrections[i] * tally.seen[kind][i]) / tally.expected[kind][i];
        if (!(ratio >= 0 && ratio < Infinity)) return clamp(variance, least[i], most[i]);
        const last = this.strides[kind][i];
        const stride = last * (ratio - 1) > 0 ? Math.min(8, 1.7 * Math.abs(last)) : 1;
        this.strides[kind][i] = ratio > 1 ? stride : -stride;
        const factor = clamp(pow(ratio, stride), Math.min(ratio, 0.05), Math.max(ratio, 20));
        const next = clamp(variance * Math.max(factor, 1e-3), least[i], most[i]);
        const freedom = variance * tally.expected[kind][i];
        const moves = Math.abs(next / variance - 1) > 0.02;
        if (moves && (ratio > 3 || freedom * square(ratio - 1) > 0.25)) steady = false;
        return next;
      });
    const { scales, floors, step } = problem;
    const measurement = update(
      'measurement',
      floors.map(square),
      scales.map((scale) => square(2 * scale)),
    );
    const least = leastDrift(problem, measurement);
    const most = scales.map((scale) => square(2 * scale) / step);
    this.noise = { measurement, drift: this.drifts ? update('drift', least, most) : least };
    return steady;
  }
}

/**
 * How many surprises say as much as one independent surprise: their autocorrelation time, summed until it
 * fades into chance. Surprises far below the noise floor count for nothing, however smooth they are.
 */
export function redundancyOf(surprises: Float64Array[], size: number): number {
  const times: number[] = [];
  for (let v = 0; v < size; v++) {
    const series = surprises.map((track) => track.filter((value, cell) => cell % size === v && value !== 0));
    const count = series.reduce((total, { length }) => total + length, 0);
    if (count === 0) continue;
    let time = 1;
    for (let lag = 1; lag <= 50; lag++) {
      let total = 0;
      for (const values of series)
        for (let k = lag; k < values.length; k++) total += values[k] * values[k - lag];
      if (total < 3 * Math.sqrt(count)) break;
      time += (2 * total) / count;
    }
    times.push(time);
  }
  return mean(times);
}

function zeroNoise(size: number): Noise {
  return { measurement: new Float64Array(size), drift: new Float64Array(size) };
}
