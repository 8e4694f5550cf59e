import { NOISE_FLOOR, sampleOf } from '../../dataset/columns.ts';
import { longestSpan } from '../../dataset/gaps.ts';
import { type Measurements, rangesOf } from '../../dataset/measurements.ts';
import type { Prepared } from '../../dataset/prepare.ts';
import { isCounted } from '../../dataset/scatter.ts';
import { named } from '../../expression/build.ts';
import { type Frame, frameOf, givenLaw, type Noise, termOf, withValues } from '../../law/law.ts';
import type { ModelSpace } from '../../law/model.ts';
import { columnOf } from '../../numerics/arrays.ts';
import { clamp, square } from '../../numerics/math.ts';
import { remembered } from '../../numerics/memo.ts';
import { mean, rms, typicalSize } from '../../numerics/statistics.ts';
import { priorOf, type Specification } from '../../prior/prior.ts';
import type { Meter } from '../evidence.ts';
import type { Guess, Problem, Sensor } from './types.ts';

/** A sensor's drift typically has this share of its column's standard deviation. One that rivals the signal is part of the law. */
const DRIFT = 1 / 30;

/** Noise averages away over many rows, and the error of integration does not. So beyond these rows it must be smaller, by up to this factor. */
const FINER = { rows: 200, most: 0.2 };

export function sensorsOf({ dataset, columns, scatters }: Prepared): Sensor[] {
  return dataset.variables.map((_, m) => {
    const { scale, resolution, noise, mostNoise } = columns[m];
    const floor = Math.max(
      NOISE_FLOOR * (isCounted(scatters[m]) ? scatters[m].size : scale),
      resolution / Math.sqrt(12),
      scatters[m].leastNoise,
    );
    return { scale, floor, mostNoise, noise: Math.max(floor, Math.min(noise, scale)) };
  });
}

export function stepOf(data: Measurements): number {
  return mean(rangesOf(data).map(([from, to]) => (data.times[to - 1] - data.times[from]) / (to - from - 1)));
}

/** Each column reads its own variable. At a higher order, the rate of each variable but the last is the next derivative. */
const measuredFrame = remembered((space: ModelSpace) => {
  const frames: Frame[] = [];
  return (order: number): Frame => {
    const { variables } = space;
    const measured = variables.length / order;
    const given = [
      ...variables.slice(measured).map((velocity, e) => termOf(e, named(velocity))),
      ...variables.slice(0, measured).map((name, m) => termOf(variables.length + m, named(name))),
    ];
    return (frames[order] ??= { ...frameOf(space), given });
  };
});

/** The problem for a dataset whose columns are the variables, or at a higher order their positions. */
export function problemOf(
  prepared: Prepared,
  specification: Specification,
  work: Meter,
  origins?: number[],
): Problem {
  const { dataset, order, columns, data } = prepared;
  const frame = measuredFrame(specification.space)(order);
  const size = frame.variables.length;
  const measured = dataset.variables.length;
  const span = longestSpan(prepared.segments);
  const scales = new Float64Array(size);
  const rates: number[] = [];
  const velocities = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    scales[i] = i < measured ? columns[i].scale : rates[i - measured];
    // A variable that hardly changes might have: at a tenth of the rate that would cross its spread in one segment.
    const slope = Math.max(typicalSize(sampleOf([columnOf(data.slopes, size, i)])), scales[i] / span / 10);
    rates[i] = frame.map ? scales[i] : slope;
    if (i >= measured) velocities[(i - measured) * size + i] = 1;
  }
  const step = stepOf(data);
  const drifts = columns.slice(0, measured).map(({ scale }) => DRIFT * scale);
  return {
    name: `${order} ${frame.map} ${prepared.interpolates} ${origins !== undefined}`,
    frame,
    prior: priorOf(specification, { prepared, frame, data, step, rates: [...rates, ...drifts] }, origins),
    reach: specification.reach,
    prepared,
    data,
    sensors: sensorsOf(prepared),
    velocities,
    scales,
    pace: paceOf(frame, rates, scales, step),
    step,
    isOutside: false,
    isStrict: false,
    fineness: clamp(FINER.rows / data.times.length, FINER.most, 1),
    integralForm: false,
    work,
  };
}

export function paceOf({ map }: Frame, rates: number[], scales: Float64Array, step: number): number {
  return map ? step : 1 / rms(rates.map((rate, i) => rate / scales[i]));
}

/** The law with no terms but those given, on the smoothed curve. `values` are those of their constants. */
export function firstGuess(problem: Problem, values?: number[]): Guess {
  const measurement = Float64Array.from(problem.sensors, ({ noise }) => square(noise));
  return { problem, law: givenLaw(problem.frame, values, { measurement }), path: problem.data.curve };
}

export const withNoise = ({ problem, law, path }: Guess, noise: Noise): Guess => ({
  problem,
  law: withValues(law, law.values, noise),
  path,
});
