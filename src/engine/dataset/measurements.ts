import { typicalStep } from './gaps.ts';

/** The rows of all segments, one after another, as the estimator reads them. Each array goes row by row. */
export interface Measurements {
  times: Float64Array;
  /** 1 where the state starts afresh. */
  restarts: Uint8Array;
  /** For each measured column. A weight says how many measurements its value is worth, and is 0 for none. */
  values: Float64Array;
  weights: Float64Array;
  /** For each measured column, if any has them: the limit that its value lay below, or NaN. */
  limits?: Float64Array;
  /** For each of `Prepared.dosed`, if there are any: its jump as the row is reached. */
  doses?: Float64Array;
  /** For each variable: its smoothed value, and its slope. */
  curve: Float64Array;
  slopes: Float64Array;
  /** For each input: the four coefficients of a cubic in the share of the way to the next row. */
  inputs: Float64Array;
  /** Where the row came from: a segment, and a row of it. */
  segments: Int32Array;
  rows: Int32Array;
}

export type RowRange = [from: number, to: number];

/** Some ranges of rows, each of which starts afresh. */
export function pickRanges(data: Measurements, ranges: RowRange[]): Measurements {
  const count = ranges.reduce((total, [from, to]) => total + to - from, 0);
  const pick = <Values extends Float64Array | Int32Array | Uint8Array>(values: Values) => {
    const width = values.length / data.times.length;
    const picked = values.slice(0, count * width) as Values;
    let at = 0;
    for (const [from, to] of ranges) {
      picked.set(values.subarray(from * width, to * width), at * width);
      if (values === data.restarts) picked[at] = 1;
      at += to - from;
    }
    return picked;
  };
  return Object.fromEntries(
    Object.entries(data).map(([key, values]) => [key, pick(values)]),
  ) as unknown as Measurements;
}

/** The rows from each restart to the next. */
export function rangesOf({ restarts }: Pick<Measurements, 'restarts'>): RowRange[] {
  const ranges: RowRange[] = [];
  for (let from = 0, to = 1; to <= restarts.length; to++) {
    if (to === restarts.length || restarts[to]) ranges.push([from, (from = to)]);
  }
  return ranges;
}

/** Writes the inputs, a share of the way from row k to the next, to `point[to]` onwards. */
export function writeInputs(
  { times, inputs }: Measurements,
  k: number,
  share: number,
  point: Float64Array,
  to: number,
) {
  const width = inputs.length / times.length;
  for (let at = k * width; at < (k + 1) * width; at += 4) {
    point[to++] = inputs[at] + share * (inputs[at + 1] + share * (inputs[at + 2] + share * inputs[at + 3]));
  }
}

/** The median time between rows. */
export const medianStep = (data: Measurements): number =>
  typicalStep(rangesOf(data).map((range) => ({ times: data.times.subarray(...range) })));

/** The state on a path and the inputs, at up to `most` rows from all over it, and those rows' times. They are `stride` rows apart. */
export function samplePoints(data: Measurements, path: Float64Array, size: number, most: number) {
  const width = size + data.inputs.length / data.times.length / 4;
  const stride = Math.max(1, Math.ceil(data.times.length / most));
  const times = stride === 1 ? data.times : data.times.filter((_, k) => k % stride === 0);
  const points = new Float64Array(times.length * width);
  for (let n = 0; n < times.length; n++) {
    for (let i = 0; i < size; i++) points[n * width + i] = path[n * stride * size + i];
    writeInputs(data, n * stride, 0, points, n * width + size);
  }
  return { points, times, stride };
}
