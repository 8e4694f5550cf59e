import { mentions } from '../../expression/build.ts';
import { multiply, rowOf } from '../../numerics/arrays.ts';
import { clamp, log, square } from '../../numerics/math.ts';
import type { Segment } from '../../dataset/gaps.ts';
import { pickRanges, rangesOf, type RowRange } from '../../dataset/measurements.ts';
import { LEAST_FREEDOM, MOST_MAGNIFIED, SIGNIFICANT, SWAMPED, WORKING_ROWS } from '../../thresholds.ts';
import { wholeVariances } from './noise.ts';
import { cutRanges } from './parts.ts';
import { findPath } from './refine.ts';
import { inputsOver, simulatorOf } from './simulate.ts';
import type { Fit, Guess, Problem } from './types.ts';

/** Rows of a segment that one simulation covers. */
export interface Window {
  segment: number;
  from: number;
  to: number;
  /** Its first row among the measurements, and the state there. */
  first: number;
  start: Float64Array;
}

/** The model simulated over the table, each segment from the start that suits it best. */
export interface Replay {
  /** For each measured column and segment, a value at each row. NaN where the model blew up. */
  simulated: Float64Array[][];
  windows: Window[];
  /** How long one simulation lasts, if chaos or a segment's length forbids the whole of it. */
  horizon?: number;
  /** For each measured column: the root mean square of its residuals, and the share of its variance reproduced. */
  misfits: number[];
  explained: number[];
}

/** The rows of each simulation. `fit` is to `part`, which may be only some of the problem. */
export function windowsOf(problem: Problem, part: Problem, fit: Fit): RowRange[] {
  const { times } = problem.data;
  const horizon = horizonOf(part, fit);
  return cutRanges(rangesOf(problem.data), ([from, to]) =>
    clamp(
      ((to - from) * horizon) / (times[to - 1] - times[from]),
      (problem.space.map ? 1 : 2) * LEAST_FREEDOM,
      2 * WORKING_ROWS,
    ),
  );
}

export function replay(
  problem: Problem,
  part: Problem,
  fit: Fit,
  segments: Segment[],
  onShare?: (share: number) => void,
): Replay {
  const { data, sensors, scales, readout } = problem;
  const size = scales.length;
  const simulate = simulatorOf(problem, fit.parameters);
  const simulated = sensors.map(() => segments.map(({ times }) => new Float64Array(times.length).fill(NaN)));
  const noise = { measurement: wholeVariances(problem, fit.noise, problem.pace), strict: true };
  const path = part === problem ? fit.path : data.curve;
  const ranges = windowsOf(problem, part, fit);

  const windows = ranges.map(([first, end], w): Window => {
    onShare?.(w / ranges.length);
    const segment = data.segments[first];
    const { columns, times: all } = segments[segment];
    const [from, to] = [data.rows[first], data.segments[end] === segment ? data.rows[end] : all.length];
    const times = all.subarray(from, to);
    const inputsAt = inputsOver(problem, first);
    // An amount recorded as exactly zero starts there. A hair below, it could run away.
    const isZero = (i: number) =>
      sensors[i] &&
      !sensors[i].isKnown &&
      mentions(problem.measures[i], problem.space.variables[i]) &&
      columns[i][from] === 0 &&
      !columns[i].some((value) => value < 0);
    const attempt = (fitted: Float64Array) => {
      const start = fitted.map((value, i) =>
        isZero(i) && (value < 0 || columns[i].every((each) => each === 0)) ? 0 : value,
      );
      const { states, count } = simulate(first, start, times);
      const readings = new Float64Array(times.length * sensors.length * readout.width).fill(NaN);
      readout.read(fit.parameters, states, times, readings, (k, point) => inputsAt(times[k], point));
      let misfit = count < times.length ? Infinity : 0;
      for (let cell = 0; cell < count * sensors.length; cell++) {
        const m = cell % sensors.length;
        misfit +=
          square(columns[m][from + (cell - m) / sensors.length] - readings[cell * readout.width]) /
            noise.measurement[m] || 0;
      }
      return { start, readings, misfit };
    };
    let best = attempt(rowOf(path, size, first));
    // The path of an exact fit is nearly a simulation already. Any other needs a start of its own.
    const cells = times.length * sensors.length;
    if (fit.noise.process || part !== problem || best.misfit > cells + SIGNIFICANT * Math.sqrt(2 * cells)) {
      const guess: Guess = { ...fit, noise, path: path.slice(first * size, end * size) };
      const found = findPath({ ...problem, data: pickRanges(data, [[first, end]]) }, guess);
      const other = found && attempt(rowOf(found.path, size, 0));
      if (other && other.misfit < best.misfit) best = other;
    }
    sensors.forEach((_, m) => {
      for (let k = 0; k < times.length; k++)
        simulated[m][segment][from + k] = best.readings[(k * sensors.length + m) * readout.width];
    });
    return { segment, from, to, first, start: best.start };
  });

  const shares = sensors.map(({ scale }, m) => unexplainedShare(segments, m, simulated[m], scale));
  const cut = windows.filter(({ from, to, segment }) => to - from < segments[segment].times.length);
  return {
    simulated,
    windows,
    horizon:
      cut.length > 0
        ? segments[cut[0].segment].times[cut[0].to] - segments[cut[0].segment].times[0]
        : undefined,
    misfits: shares.map((share, m) => sensors[m].scale * Math.sqrt(share)),
    explained: shares.map((share) => Math.max(0, 1 - share)),
  };
}

/** Whether the model follows at least one column. */
export function explainsAny({ explained }: Replay): boolean {
  return explained.some((share) => share > SWAMPED);
}

/** The shares of variance that the model leaves, summed over the columns. */
export function unexplained({ explained }: Replay): number {
  return explained.reduce((total, share) => total + 1 - share, 0);
}

function unexplainedShare(segments: Segment[], m: number, simulated: Float64Array[], scale: number): number {
  let squares = 0;
  let count = 0;
  segments.forEach(({ columns }, s) => {
    columns[m].forEach((value, row) => {
      if (Number.isNaN(value)) return;
      // A row that the model never reached counts as badly missed, and no row counts as worse.
      const miss = Math.abs(value - simulated[s][row]) / scale;
      squares += square(miss < 2 * SIGNIFICANT ? miss : 2 * SIGNIFICANT);
      count++;
    });
  });
  return squares / Math.max(1, count);
}

/** How long a simulation can be trusted: for ever, unless errors grow much faster than the state can wind apart. */
function horizonOf({ data, scales, pace }: Problem, { flow }: Fit): number {
  const size = scales.length;
  const [offset, next] = [new Float64Array(size), new Float64Array(size)];
  let growth = 0;
  let duration = 0;
  let isChaotic = false;
  for (const [from, to] of rangesOf(data)) {
    let own = 0;
    offset.set(scales.map((scale, i) => scale / (i + 1)));
    for (let k = from; k + 1 < to; k++) {
      multiply(flow, k * size * size, offset, 0, next, size, 1);
      let squares = 0;
      for (let i = 0; i < size; i++) squares += square(next[i] / scales[i]);
      for (let i = 0; i < size; i++) offset[i] = next[i] / Math.sqrt(squares);
      own += log(squares) / 2;
    }
    const span = data.times[to - 1] - data.times[from];
    isChaotic ||= own > log(MOST_MAGNIFIED * (1 + span / pace));
    growth += own;
    duration += span;
  }
  return isChaotic && growth > 0 ? (duration * log(MOST_MAGNIFIED)) / growth : Infinity;
}
