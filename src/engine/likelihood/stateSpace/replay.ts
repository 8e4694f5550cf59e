import { LEAST_FREEDOM } from '../../dataset/columns.ts';
import type { Segment } from '../../dataset/gaps.ts';
import { rangesOf, type RowRange, writeInputs } from '../../dataset/measurements.ts';
import { directColumns, pastsOf } from '../../dataset/past.ts';
import { WORKING_ROWS } from '../../dataset/prepare.ts';
import { variableLags } from '../../law/delays.ts';
import type { Law } from '../../law/law.ts';
import { columnOf, multiply, rowOf } from '../../numerics/arrays.ts';
import { clamp, log, square } from '../../numerics/math.ts';
import { SIGNIFICANT } from '../../numerics/quantiles.ts';
import { sum } from '../../numerics/statistics.ts';
import { findPath } from './fit.ts';
import { guessOver } from './linearise.ts';
import { leastShare, wholeVariances } from './noise.ts';
import { cutRanges } from './parts.ts';
import { sensorReadings } from './readout.ts';
import { FINE, inputsOver, type Nudge, simulatorOf } from './simulate.ts';
import { onAllRows } from './typedProblem.ts';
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

/** A chaotic law is simulated only for as long as it takes to magnify an error by this much. */
const MOST_MAGNIFIED = 30;

/** A simulation that is only compared with the measurements may be off by this share of their noise in each step. */
const ROUGH = 1e-3;

/** The rows of each simulation. */
function windowsOf(problem: Problem, fit: Fit): RowRange[] {
  const { times } = problem.data;
  const horizon = horizonOf(fit);
  return cutRanges(rangesOf(problem.data), ([from, to]) =>
    clamp(
      ((to - from) * horizon) / (times[to - 1] - times[from]),
      (problem.frame.map ? 1 : 2) * LEAST_FREEDOM,
      2 * WORKING_ROWS,
    ),
  );
}

/** The guess with a fresh start wherever a simulation of the fit would have one. */
export function inWindows({ problem, law, path }: Guess, fit: Fit): Guess {
  const restarts = problem.data.restarts.slice();
  for (const [from] of windowsOf(problem, fit)) restarts[from] = 1;
  return { problem: { ...problem, data: { ...problem.data, restarts } }, law, path };
}

/** As `Replay.misfits`, but on the guess's own rows and from its own starts, which is far quicker. */
export function misfitsOver({ problem, law, path }: Guess): number[] {
  const { data, sensors, scales, prepared } = problem;
  const simulate = readingsSimulator(problem, law);
  const tallies = sensors.map(() => ({ squares: 0, count: 0 }));
  for (const [first, end] of rangesOf(data)) {
    const { columns } = prepared.segments[data.segments[first]];
    const [from, to] = [data.rows[first], data.rows[end - 1] + 1];
    const { readings } = simulate(first, to, rowOf(path, scales.length, first));
    sensors.forEach(({ scale }, m) =>
      tally(tallies[m], columns[m].subarray(from, to), columnOf(readings, sensors.length, m), scale),
    );
  }
  return tallies.map(({ squares, count }, m) => sensors[m].scale * Math.sqrt(squares / Math.max(1, count)));
}

/** Simulates from row `first` of the measurements up to row `to` of its segment, and reads the sensors at every row between. */
function readingsSimulator(problem: Problem, law: Law) {
  const { data, prepared, sensors } = problem;
  const simulate = simulatorOf(
    problem,
    law,
    Math.max(FINE, ROUGH * Math.sqrt(leastShare(problem, law.noise))),
  );
  return (first: number, to: number, start: Float64Array) => {
    const [segment, from] = [data.segments[first], data.rows[first]];
    const times = prepared.segments[segment].times.subarray(from, to);
    const inputsAt = inputsOver(problem, first);
    const { states, count } = simulate(
      first,
      start,
      times,
      from === 0 ? leadIn(problem, law, segment, times) : undefined,
    );
    const readings = sensorReadings(law, sensors.length, states, times, (k, point) =>
      inputsAt(times[k], point),
    );
    // What accumulated before a simulation began is no miss of the model's.
    for (const m of law.frame.accumulated ?? []) readings[m] = prepared.segments[segment].columns[m][from];
    return { count, readings };
  };
}

/** It covers every row, even if the fit is to only some of them. */
export function replay(fit: Fit, onShare?: (share: number) => void): Replay {
  const { law } = fit;
  const { prepared, sensors, scales } = fit.problem;
  const { segments, data } = prepared;
  const { problem, path } = onAllRows(fit);
  const isWhole = problem === fit.problem;
  const size = scales.length;
  const simulate = readingsSimulator(problem, law);
  const simulated = sensors.map(() => segments.map(({ times }) => new Float64Array(times.length).fill(NaN)));
  const noise = { measurement: wholeVariances(problem, law.noise, problem.pace) };
  const ranges = windowsOf(problem, fit);

  const windows = ranges.map(([first, end], w): Window => {
    onShare?.(w / ranges.length);
    const segment = data.segments[first];
    const { columns, times: all } = segments[segment];
    const [from, to] = [data.rows[first], data.segments[end] === segment ? data.rows[end] : all.length];
    const times = all.subarray(from, to);
    // An amount recorded as exactly zero starts there. A hair below, it could run away.
    const isZero = (i: number) =>
      sensors[i] &&
      !sensors[i].isKnown &&
      law.frame.given.some(
        ({ equation, name }) => equation === size + i && name === law.frame.variables[i],
      ) &&
      columns[i][from] === 0 &&
      !columns[i].some((value) => value < 0);
    const attempt = (fitted: Float64Array) => {
      const start = fitted.map((value, i) =>
        isZero(i) && (value < 0 || columns[i].every((each) => each === 0)) ? 0 : value,
      );
      const { readings, count } = simulate(first, to, start);
      let misfit = count < times.length ? Infinity : 0;
      for (let cell = 0; cell < count * sensors.length; cell++) {
        const m = cell % sensors.length;
        misfit +=
          square(columns[m][from + (cell - m) / sensors.length] - readings[cell]) / noise.measurement[m] || 0;
      }
      return { start, readings, misfit };
    };
    let best = attempt(rowOf(path, size, first));
    // The path of an exact fit is nearly a simulation already. Any other needs a start of its own.
    const cells = times.length * sensors.length;
    if (law.noise.process || !isWhole || best.misfit > cells + SIGNIFICANT * Math.sqrt(2 * cells)) {
      const strict = { problem: { ...problem, isStrict: true }, law: { ...law, noise }, path };
      const found = findPath(guessOver(strict, [[first, end]]));
      const other = found && attempt(rowOf(found.path, size, 0));
      if (other && other.misfit < best.misfit) best = other;
    }
    sensors.forEach((_, m) => {
      for (let k = 0; k < times.length; k++)
        simulated[m][segment][from + k] = best.readings[k * sensors.length + m];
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

/** What came before a segment is unknown, so a delayed variable follows its measurements until it has a past of its own. */
function leadIn(
  { prepared, frame }: Problem,
  law: Law,
  segment: number,
  times: Float64Array,
): Nudge | undefined {
  const lags = variableLags(law);
  if (lags.length === 0) return undefined;
  const end = times[0] + Math.max(...lags);
  const measured = directColumns(prepared);
  return (k, state) =>
    frame.variables.forEach((name, i) => {
      if (times[k - 1] < end && measured.has(name)) state[i] = pastsOf(prepared)[segment].at(name, times[k]);
    });
}

function tally(
  total: { squares: number; count: number },
  measured: Float64Array,
  simulated: Float64Array,
  scale: number,
): void {
  for (let row = 0; row < measured.length; row++) {
    if (Number.isNaN(measured[row])) continue;
    // A row that the model never reached counts as badly missed, and no row counts as worse.
    const miss = Math.abs(measured[row] - simulated[row]) / scale;
    total.squares += square(miss < 2 * SIGNIFICANT ? miss : 2 * SIGNIFICANT);
    total.count++;
  }
}

function unexplainedShare(segments: Segment[], m: number, simulated: Float64Array[], scale: number): number {
  const total = { squares: 0, count: 0 };
  segments.forEach(({ columns }, s) => tally(total, columns[m], simulated[s], scale));
  return total.squares / Math.max(1, total.count);
}

/** How long a simulation can be trusted: for ever, unless errors grow much faster than the state can wind apart. */
function horizonOf({ problem: { data, scales, pace }, transition }: Fit): number {
  const size = scales.length;
  const restarts = data.restarts.subarray(0, transition.length / (size * size));
  const [offset, next] = [new Float64Array(size), new Float64Array(size)];
  let growth = 0;
  let duration = 0;
  let isChaotic = false;
  for (const [from, to] of rangesOf({ restarts })) {
    let own = 0;
    offset.set(scales.map((scale, i) => scale / (i + 1)));
    for (let k = from; k + 1 < to; k++) {
      multiply(transition, k * size * size, offset, 0, next, size, 1);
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

/** About the share of each column's variance that a fit explains, from its noise alone. It needs no simulation. */
export function explainedBy({ problem, law }: Guess): number[] {
  const variances = wholeVariances(problem, law.noise, problem.pace);
  return problem.sensors.flatMap(({ scale, isKnown }, m) =>
    isKnown ? [] : Math.max(0, 1 - variances[m] / square(scale)),
  );
}

/** As `Replay.simulated`. The path of an exact law through every row is a simulation already. */
export function simulatedBy(fit: Fit, replayed: () => Replay): Float64Array[][] {
  const { law, path, problem } = fit;
  const { data, sensors, scales, prepared } = problem;
  if (law.noise.process || data.times.length < sum(prepared.segments.map(({ times }) => times.length)))
    return replayed().simulated;
  const readings = sensorReadings(law, sensors.length, path, data.times, (k, point) =>
    writeInputs(data, k, 0, point, scales.length),
  );
  return sensors.map((_, m) =>
    rangesOf(prepared.data).map(([from, to]) =>
      columnOf(readings.subarray(from * sensors.length, to * sensors.length), sensors.length, m),
    ),
  );
}
