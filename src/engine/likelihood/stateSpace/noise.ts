import { NOISE_FLOOR } from '../../dataset/columns.ts';
import { rangesOf } from '../../dataset/measurements.ts';
import type { Noise } from '../../law/law.ts';
import { concatenate } from '../../numerics/arrays.ts';
import { clamp, pow, square } from '../../numerics/math.ts';
import { mean, sum } from '../../numerics/statistics.ts';
import type { NoiseTally } from './kalman.ts';
import type { Problem, Sensor, Variances } from './types.ts';

/** An exact law may still stray by this share of the noise while the state moves by its own spread. */
const LEAST_PROCESS_NOISE = 0.01;

/** The error allowed in a substep of integration, as a share of the noise. Its estimate is itself cautious. */
export const STEP_TOLERANCE = 0.05;

/** A sensor wanders if its error lasts this many rows or more, and holds under this share of the column's variance. */
const WANDER = { leastRows: 12, mostShare: 0.05 };

/** A value for each column that was measured, and not merely stated. */
function overMeasured(sensors: Sensor[], valueOf: (sensor: Sensor, m: number) => number): number[] {
  return sensors.flatMap((sensor, m) => (sensor.isKnown ? [] : valueOf(sensor, m)));
}

/** The variance of the most precise column, as a share of that of its values. */
export function leastShare({ sensors }: Problem, { measurement }: Noise): number {
  return Math.min(1, ...overMeasured(sensors, ({ scale }, m) => measurement[m] / (scale * scale)));
}

const slack = ({ isStrict }: Problem) => (isStrict ? 0.01 : 1);

/** The noise as the filter takes it. Even an exact model has a trace of process noise, or chaos would defeat it. */
export function inFull(problem: Problem, noise: Noise): Variances {
  const share = square(NOISE_FLOOR / 3) + square(LEAST_PROCESS_NOISE) * leastShare(problem, noise);
  const least = (scale: number) => (share * square(slack(problem) * scale)) / problem.pace;
  const moving = problem.scales.length - (problem.frame.perRun?.length ?? 0);
  const process = problem.scales.map((scale, i) =>
    i < moving ? Math.max(least(scale), noise.process?.[i] ?? 0) : 0,
  );
  const pushes = noise.wander?.variances.map((variance) => (2 * variance) / noise.wander!.memory);
  return { measurement: noise.measurement, process: pushes ? concatenate([process, pushes]) : process };
}

/** The error allowed in a substep of integration. */
export function tolerancesOf(problem: Problem, noise: Noise): Float64Array {
  const share = leastShare(problem, noise);
  return problem.scales.map(
    (scale, i) =>
      STEP_TOLERANCE *
      Math.min(Math.sqrt(slack(problem)), problem.fineness ?? 1) *
      Math.sqrt(share * scale * scale + (noise.process?.[i] ?? 0) * problem.step),
  );
}

/** The least factor by which the columns' variances could be scaled, without going under their floors. */
export function leastScaling({ sensors }: Problem, variances: Float64Array): number {
  return Math.sqrt(mean(overMeasured(sensors, ({ floor }, m) => square(floor) / variances[m])));
}

/** The noise with process noise about as large as itself, from which the most likely mix can be sought. */
export function withProcessNoise(problem: Problem, noise: Noise): Noise {
  const share = mean(overMeasured(problem.sensors, ({ scale }, m) => noise.measurement[m] / (scale * scale)));
  return {
    measurement: noise.measurement,
    process: problem.scales.map((scale) => (share * scale * scale) / problem.pace),
  };
}

/** Each column's variance from every kind of error, with the process noise that this time adds. */
export function wholeVariances(problem: Problem, noise: Noise, time: number): Float64Array {
  const added = Math.max(
    ...problem.scales.map((scale, i) => ((noise.process?.[i] ?? 0) * time) / square(scale)),
  );
  return noise.measurement.map(
    (variance, m) => variance + (noise.wander?.variances[m] ?? 0) + added * square(problem.sensors[m].scale),
  );
}

/** The noise with all of it put down to independent errors of measurement. */
export function withoutProcessNoise(problem: Problem, noise: Noise): Noise {
  const whole = wholeVariances(problem, noise, problem.step);
  return { measurement: noise.measurement.map((own, m) => (problem.sensors[m].isKnown ? own : whole[m])) };
}

/** The noise with much of it put down to sensors that wander. Undefined if it rivals the signal, and so is no error of a sensor. */
export function withWanderingSensors(problem: Problem, noise: Noise, rows: number): Noise | undefined {
  const { measurement } = withoutProcessNoise(problem, noise);
  if (problem.sensors.some(({ scale }, m) => measurement[m] > WANDER.mostShare * scale * scale))
    return undefined;
  return {
    measurement: measurement.map((variance, m) => (problem.sensors[m].isKnown ? variance : variance / 2)),
    wander: {
      variances: measurement.map((variance) => 2 * variance),
      memory: Math.max(WANDER.leastRows, rows) * problem.step,
    },
  };
}

/** Moves the noise toward its most likely value by MacKay's fixed point, with longer strides while far off. */
export class NoiseSearch {
  private readonly problem: Problem;
  private readonly states: number;
  private readonly counts: Float64Array;
  /** Each column's share of the fitted parameters. */
  private readonly fitted: number;
  /** The power to which each variance's last ratio was raised, negative if it fell. */
  private readonly strides: Variances;

  constructor(problem: Problem, noise: Noise, parameters: number) {
    this.problem = problem;
    this.counts = valueCounts(problem);
    this.states = inFull(problem, noise).process.length;
    this.fitted = parameters / overMeasured(problem.sensors, () => 1).length;
    this.strides = this.zeros();
  }

  emptyTally(): NoiseTally {
    return { seen: this.zeros(), expected: this.zeros() };
  }

  next(noise: Noise, { seen, expected }: NoiseTally): Noise {
    const { sensors, scales, step } = this.problem;
    const now = inFull(this.problem, noise);
    const moved = (kind: keyof Variances, i: number, correction: number) => {
      const ratio = (correction * seen[kind][i]) / expected[kind][i];
      if (!(ratio >= 0 && ratio < Infinity)) return now[kind][i];
      // With one kind of noise, a single stride lands on the answer.
      const last = noise.process || noise.wander ? this.strides[kind][i] : 0;
      const stride = last * (ratio - 1) > 0 ? Math.min(8, 2 * Math.abs(last)) : 1;
      this.strides[kind][i] = ratio > 1 ? stride : -stride;
      return (
        now[kind][i] * clamp(pow(ratio, stride), Math.min(Math.max(ratio, 1e-3), 0.05), Math.max(ratio, 20))
      );
    };
    const { counts } = this;
    const corrections = counts.map((count) => Math.max(1, count / Math.max(1, count - this.fitted)));
    const measurement = now.measurement.map((_, m) =>
      sensors[m].isKnown
        ? square(sensors[m].floor)
        : clamp(
            moved('measurement', m, corrections[m]),
            square(sensors[m].floor),
            square(2 * sensors[m].scale),
          ),
    );
    if (noise.wander) {
      const { memory } = noise.wander;
      const variances = measurement.map((_, m) =>
        Math.min(
          (moved('process', scales.length + m, corrections[m]) * memory) / 2,
          WANDER.mostShare * square(sensors[m].scale),
        ),
      );
      return { measurement, wander: { memory, variances } };
    }
    if (!noise.process) return { measurement };
    const process = scales.map((scale, i) =>
      Math.min(moved('process', i, mean(corrections)), square(2 * scale) / step),
    );
    return { measurement, process };
  }

  private zeros(): Variances {
    return {
      measurement: new Float64Array(this.problem.sensors.length),
      process: new Float64Array(this.states),
    };
  }
}

/** How many values each column has, less its share of those that the starts use up. */
export function valueCounts({ data, sensors, scales }: Problem): Float64Array {
  const counts = new Float64Array(sensors.length);
  for (let cell = 0; cell < data.weights.length; cell++)
    if (data.weights[cell] > 0) counts[cell % sensors.length]++;
  const stated = sum(counts.filter((_, m) => sensors[m].isKnown));
  const used = (rangesOf(data).length * scales.length - stated) / overMeasured(sensors, () => 1).length;
  return counts.map((count, m) => (sensors[m].isKnown ? 0 : count - used));
}
