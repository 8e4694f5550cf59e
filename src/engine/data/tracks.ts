import { chooseSmoothness, type Curve, smoothCurve, type Smoothness } from '../fit/filter/sketch.ts';
import type { Track } from '../fit/filter/types.ts';
import { square } from '../numerics/math.ts';
import { type Stretch, typicalStep } from './stretches.ts';

/** A track, and where its rows came from. */
export interface SourcedTrack extends Track {
  stretch: Stretch;
  /** Rows of the stretch. The track's times count from the stretch's first. */
  rows: Int32Array;
}

export interface Sketched {
  tracks: SourcedTrack[];
  /** Each state variable's standard deviation, and the root mean square of its rate. */
  scales: Float64Array;
  rates: Float64Array;
  /** A first guess at the variance of each state variable's measurements. */
  variances: Float64Array;
  /** The step to which each measured variable was rounded, or zero if that does not show. */
  resolutions: number[];
  /** The largest standard deviation that each measured variable's noise could have. */
  mostNoise: number[];
  /** For each measured variable, the g in its noise's variance, which goes as 1 + g x². */
  growths: number[];
  /** For each input, whether it takes only two values. */
  twoValued: boolean[];
}

/** Longer tables are thinned toward this many rows, as far as their dynamics allow. */
export const WORKING_ROWS = 1200;

/** Between the rows that are kept, no column moves by more than this many standard deviations. */
const LONGEST_MOVE = 0.5;

/** In a table that stays long after thinning, tracks are this long at most. */
const PIECE = 200;

/** Sketches each column, and pools rows that are closer than the dynamics need. */
export function buildTracks(stretches: Stretch[], growths: number[], order: number): Sketched {
  const measured = growths.length;
  const step = typicalStep(stretches);
  const columns = stretches[0].columns.map((_, c) => sketchColumn(stretches, c, step, c >= measured));
  const total = stretches.reduce((count, { times }) => count + times.length, 0);
  const stride = Math.ceil(total / WORKING_ROWS);
  const kept = stretches.map((stretch, s) => keptRows(stretch, columns, s, stride));
  const keptCount = kept.reduce((count, rows) => count + rows.length, 0);
  const tracks = stretches.flatMap((stretch, s) => {
    const track = pooledTrack(stretch, kept[s], columns, s, growths, order);
    return keptCount > 1.5 * WORKING_ROWS ? cutTrack(track, PIECE) : [track];
  });

  const variables = columns.slice(0, measured);
  const sizeOf = (column: SketchedColumn, part: keyof Curve) => {
    let squares = 0;
    for (const curve of column.curves) for (const value of curve[part]) squares += value * value;
    return Math.sqrt(squares / total);
  };
  const span = stretches.reduce((most, { times }) => Math.max(most, times[times.length - 1] - times[0]), 0);
  const speeds = variables.map((column) => Math.max(sizeOf(column, 'slopes'), (0.1 * column.scale) / span));
  const pushes = variables.map((column, v) => Math.max(sizeOf(column, 'bends'), (0.1 * speeds[v]) / span));
  const scales = variables.map(({ scale }) => scale);
  const variances = variables.map(({ smoothness }) => square(smoothness.noise));
  return {
    tracks,
    growths,
    twoValued: columns.slice(measured).map((_, i) => isTwoValued(stretches, measured + i)),
    mostNoise: variables.map(({ smoothness }) => smoothness.mostNoise),
    resolutions: variables.map(({ resolution }) => resolution),
    scales: Float64Array.from(order === 2 ? [...scales, ...speeds] : scales),
    rates: Float64Array.from(order === 2 ? [...speeds, ...pushes] : speeds),
    variances: Float64Array.from(order === 2 ? [...variances, ...variances.map(() => 0)] : variances),
  };
}

/** Rows `from` up to `to` of a track, as views. */
export function sliceTrack(track: SourcedTrack, from: number, to: number): SourcedTrack {
  const size = track.values.length / track.times.length;
  const inputWidth = track.inputs.length / (track.times.length - 1);
  const states = (values: Float64Array) => values.subarray(from * size, to * size);
  return {
    stretch: track.stretch,
    rows: track.rows.subarray(from, to),
    times: track.times.subarray(from, to),
    values: states(track.values),
    weights: states(track.weights),
    sketch: states(track.sketch),
    slopes: states(track.slopes),
    inputs: track.inputs.subarray(from * inputWidth, (to - 1) * inputWidth),
  };
}

function cutTrack(track: SourcedTrack, longest: number): SourcedTrack[] {
  const { length } = track.times;
  const pieces = Math.ceil(length / longest);
  const edge = (piece: number) => Math.round((piece * (length - 1)) / pieces);
  return Array.from({ length: pieces }, (_, piece) => sliceTrack(track, edge(piece), edge(piece + 1) + 1));
}

interface SketchedColumn {
  /** One for each stretch. */
  curves: Curve[];
  smoothness: Smoothness;
  scale: number;
  resolution: number;
  /** Whether this is an input that keeps its value from each row to the next. */
  held: boolean;
}

function sketchColumn(stretches: Stretch[], c: number, step: number, isInput: boolean): SketchedColumn {
  const samples = stretches.map(({ times, columns }) => ({ times, values: columns[c] }));
  const { spread, mean, repeats, roughness, finest } = describeColumn(samples.map(({ values }) => values));
  const scale = spread || Math.abs(mean) || 1;
  const resolution = repeats > 0.02 && finest < spread / 2 ? finest : 0;
  // Switched and randomly stepped inputs are held between rows. A curve through them would ring.
  if (isInput && (repeats > 0.5 || roughness > 1)) {
    const curves = samples.map(({ values }) => heldCurve(values));
    return { curves, smoothness: { step, width: 0, noise: 0, mostNoise: 0 }, scale, resolution, held: true };
  }
  const smoothness = chooseSmoothness(samples, step);
  return {
    curves: samples.map((each) => smoothCurve(each, smoothness)),
    smoothness,
    scale,
    resolution,
    held: false,
  };
}

/** `repeats` is the share of values equal to the last, `finest` the least change, and `roughness` is 2 for white noise. */
export function describeColumn(parts: Float64Array[]) {
  let count = 0;
  let mean = 0;
  let squares = 0;
  let steps = 0;
  let repeats = 0;
  let stepSquares = 0;
  let finest = Infinity;
  for (const values of parts) {
    let last = NaN;
    for (let k = 0; k < values.length; k++) {
      const value = values[k];
      if (Number.isNaN(value)) continue;
      const offset = value - mean;
      mean += offset / ++count;
      squares += offset * (value - mean);
      if (!Number.isNaN(last)) {
        steps++;
        stepSquares += square(value - last);
        if (value === last) repeats++;
        else finest = Math.min(finest, Math.abs(value - last));
      }
      last = value;
    }
  }
  const variance = squares / count;
  return {
    ...{ count, mean, finest, spread: Math.sqrt(variance) },
    repeats: repeats / steps,
    roughness: stepSquares / steps / variance,
  };
}

function isTwoValued(stretches: Stretch[], c: number): boolean {
  const seen = new Set<number>();
  for (const { columns } of stretches) {
    for (const value of columns[c]) if (!Number.isNaN(value) && seen.add(value).size > 2) return false;
  }
  return seen.size === 2;
}

function heldCurve(samples: Float64Array): Curve {
  let last = samples.find(Number.isFinite) ?? 0;
  const flat = new Float64Array(samples.length);
  return {
    values: samples.map((value) => (last = Number.isNaN(value) ? last : value)),
    slopes: flat,
    bends: flat,
  };
}

function keptRows({ times }: Stretch, columns: SketchedColumn[], s: number, stride: number): Int32Array {
  const longest = Math.min(stride, Math.ceil(times.length / 12));
  const rows = [0];
  let moved = 0;
  for (let k = 1; k < times.length; k++) {
    let move = 0;
    let switches = false;
    for (const { curves, scale, held } of columns) {
      const { values } = curves[s];
      if (held) switches ||= values[k] !== values[k - 1];
      else move = Math.max(move, Math.abs(values[k] - values[k - 1]) / scale);
    }
    moved += move;
    const isFar = moved + move > LONGEST_MOVE || k - rows[rows.length - 1] >= longest;
    if (!isFar && !switches && k < times.length - 1) continue;
    rows.push(k);
    moved = 0;
  }
  return Int32Array.from(rows);
}

/** A kept row's value is the sketch there, plus the mean of its neighbours' offsets from the sketch. */
function pooledTrack(
  stretch: Stretch,
  rows: Int32Array,
  columns: SketchedColumn[],
  s: number,
  growths: number[],
  order: number,
): SourcedTrack {
  const measured = growths.length;
  const size = measured * order;
  const [values, weights, sketch, slopes] = [0, 1, 2, 3].map(() => new Float64Array(rows.length * size));
  const times = Float64Array.from(rows, (row) => stretch.times[row] - stretch.times[0]);
  for (let v = 0; v < measured; v++) {
    const curve = columns[v].curves[s];
    const samples = stretch.columns[v];
    // The sketch is itself only as good as the rows that it averages.
    const mostWeight = Math.max(1, 3 * columns[v].smoothness.width);
    const { resolution } = columns[v];
    let repeatEnd = 0;
    let repeats = 1;
    for (let k = 0, row = 0; k < rows.length; k++) {
      const last = k + 1 < rows.length ? (rows[k] + rows[k + 1]) >> 1 : rows[k];
      let offsets = 0;
      let count = 0;
      let worth = 0;
      for (; row <= last; row++) {
        if (Number.isNaN(samples[row])) continue;
        offsets += samples[row] - curve.values[row];
        count++;
        // A rounded value that repeats has the same error each time.
        if (row >= repeatEnd) {
          for (repeatEnd = row + 1; resolution > 0 && samples[repeatEnd] === samples[row];) repeatEnd++;
          repeats = repeatEnd - row;
        }
        worth += 1 / repeats;
      }
      const cell = k * size + v;
      sketch[cell] = curve.values[rows[k]];
      slopes[cell] = curve.slopes[rows[k]];
      values[cell] = sketch[cell] + (count && offsets / count);
      weights[cell] = Math.min(worth, mostWeight) / (1 + growths[v] * square(sketch[cell]));
      if (order === 1) continue;
      sketch[cell + measured] = slopes[cell];
      slopes[cell + measured] = curve.bends[rows[k]];
    }
  }
  const inputCount = columns.length - measured;
  const inputs = new Float64Array(4 * inputCount * (rows.length - 1));
  for (let k = 0, at = 0; k + 1 < rows.length; k++) {
    for (let c = measured; c < columns.length; c++, at += 4) {
      const curve = columns[c].curves[s];
      inputs[at] = curve.values[rows[k]];
      if (columns[c].held) continue;
      const rise = curve.values[rows[k + 1]] - inputs[at];
      const leaving = curve.slopes[rows[k]] * (times[k + 1] - times[k]);
      const arriving = curve.slopes[rows[k + 1]] * (times[k + 1] - times[k]);
      inputs[at + 1] = leaving;
      inputs[at + 2] = 3 * rise - 2 * leaving - arriving;
      inputs[at + 3] = leaving + arriving - 2 * rise;
    }
  }
  return { stretch, rows, times, values, weights, sketch, slopes, inputs };
}
