import { isRough, leastDrift, tolerancesOf } from '../fit/filter/noise.ts';
import { writeInputs } from '../fit/filter/stepper.ts';
import { PathFinder } from '../fit/filter/survey.ts';
import type { Noise, Track } from '../fit/filter/types.ts';
import { modelField } from '../library/model.ts';
import { square } from '../numerics/math.ts';
import { integrate, type Solution } from '../numerics/ode.ts';
import type { DataProblem } from './problem.ts';
import type { Stretch } from './stretches.ts';
import { sliceTrack, type SourcedTrack, WORKING_ROWS } from './tracks.ts';

/** The model simulated over a stretch, a window at a time. */
export interface Replay {
  stretch: Stretch;
  /** For each measured variable, a value at each row. NaN where the model blew up or was not simulated. */
  simulated: Float64Array[];
  /** The rows that each window covers, and its fitted start. */
  windows: { from: number; to: number; start: Float64Array }[];
}

/**
 * A window ends once the state has moved by this many standard deviations, which is about two turns of an
 * oscillation. That is long enough to show a wrong model and too short for chaos to spoil a right one.
 */
const WINDOW_TRAVEL = 12;
const FEWEST_ROWS = 10;
const MOST_HALVINGS = 2;

/** How many standard deviations of noise a simulation may be from the path that its start was fitted to. */
const LEEWAY = 0.5;

/** Simulates the model over every track, each window from the start that suits it best. */
export function replay(
  problem: DataProblem,
  coefficients: Float64Array,
  noise: Noise,
  measured: number,
  onShare?: (share: number) => void,
): Replay[] {
  const { scales, pace, tracks } = problem;
  const size = scales.length;
  const measurement = noise.measurement.map((variance, i) => variance + noise.drift[i] * pace);
  const exact = { measurement, drift: leastDrift(problem, measurement).map((drift) => 1e-4 * drift) };
  const tolerances = tolerancesOf(problem, noise);
  const finder = new PathFinder(problem, coefficients, exact, tolerances);
  const rows = tracks.reduce((count, { times }) => count + times.length, 0);
  const isHasty = rows > 2 * WORKING_ROWS && isRough(problem, noise);
  const simulate = simulatorOf(problem, coefficients, isHasty ? 1e-4 : 1e-8);
  const careful = new PathFinder(
    problem,
    coefficients,
    exact,
    tolerances.map((tolerance) => tolerance / 20),
  );

  function shoot(window: SourcedTrack, halvings: number): { from: number; to: number; solution: Solution }[] {
    const { stretch, rows } = window;
    const [from, to] = [rows[0], rows[rows.length - 1] + 1];
    const times = stretch.times.slice(from, to).map((time) => time - stretch.times[0]);
    const follows = ({ states, count }: Solution, path: Float64Array) =>
      count === times.length &&
      measurement.every((variance, i) => {
        const allowed = i < measured ? LEEWAY * LEEWAY * variance : Infinity;
        return rows.every((row, k) => square(states[(row - from) * size + i] - path[k * size + i]) < allowed);
      });
    let path = finder.find(window, isHasty ? 2 : 6, 0.003);
    let solution = simulate([window], path.subarray(0, size), times);
    if (follows(solution, path)) return [{ from, to, solution }];
    if (!isHasty) {
      path = careful.find({ ...window, sketch: path }, 4, 1e-8);
      solution = simulate([window], path.subarray(0, size), times);
      if (follows(solution, path)) return [{ from, to, solution }];
      // The simulation left the path that it was fitted to, so chaos is magnifying even rounding errors here.
      const middle = rows.length >> 1;
      if (halvings < MOST_HALVINGS && rows.length >= FEWEST_ROWS) {
        const halves = [sliceTrack(window, 0, middle + 1), sliceTrack(window, middle, rows.length)];
        return halves.flatMap((half) => shoot(half, halvings + 1));
      }
    }
    // Fitting the start of a poor model can go astray, and the sketch's start is then the fairer one.
    const misfitOf = ({ states, count }: Solution) => {
      let total = count < times.length ? Infinity : 0;
      for (let v = 0; v < measured; v++) {
        for (let k = 0; k < count; k++) {
          total += square(stretch.columns[v][from + k] - states[k * size + v]) / measurement[v] || 0;
        }
      }
      return total;
    };
    const plain = simulate([window], window.sketch.subarray(0, size), times);
    return [{ from, to, solution: misfitOf(plain) < misfitOf(solution) ? plain : solution }];
  }

  const replays = new Map<Stretch, Replay>();
  tracks.forEach((track, t) => {
    onShare?.(t / tracks.length);
    const { stretch } = track;
    const { simulated, windows }: Omit<Replay, 'stretch'> = replays.get(stretch) ?? {
      simulated: Array.from({ length: measured }, () => new Float64Array(stretch.times.length).fill(NaN)),
      windows: [],
    };
    replays.set(stretch, { stretch, simulated, windows });
    for (const { from, to, solution } of windowsOf(track, scales).flatMap((window) => shoot(window, 0))) {
      for (let v = 0; v < measured; v++) {
        for (let k = 0; k < solution.count; k++) simulated[v][from + k] = solution.states[k * size + v];
      }
      // Neighbouring windows share a row, and the later one keeps it.
      const last = windows.at(-1);
      if (last && last.to > from) last.to = from;
      windows.push({ from, to, start: solution.states.slice(0, size) });
    }
  });
  return [...replays.values()];
}

/** Simulates a model at `times`, with the inputs of consecutive tracks. Past their end the inputs hold. */
export function simulatorOf({ space, scales }: DataProblem, coefficients: Float64Array, tolerance: number) {
  let driving: Track[] = [];
  let t = 0;
  let k = 0;
  const inputsAt = (time: number, point: Float64Array) => {
    while (t > 0 && time < driving[t].times[0]) k = driving[--t].times.length - 2;
    for (; t + 1 < driving.length && time >= driving[t + 1].times[0]; k = 0) t++;
    const { times } = driving[t];
    while (k > 0 && time < times[k]) k--;
    while (k + 2 < times.length && time >= times[k + 1]) k++;
    const share = Math.min(1, (time - times[k]) / (times[k + 1] - times[k]));
    writeInputs(driving[t], k, share, point, scales.length);
  };
  const field = modelField(
    space,
    coefficients,
    space.library.symbols.length > scales.length ? inputsAt : undefined,
  );
  return (tracks: Track[], start: Float64Array, times: Float64Array): Solution => {
    driving = tracks;
    t = k = 0;
    const bound = 1e12 * Math.max(...start.map((value, i) => Math.abs(value) + scales[i]));
    return integrate(field, start, times, { tolerance, bound, maxSteps: 3000 + 100 * times.length });
  };
}

export function windowsOf(track: SourcedTrack, scales: Float64Array): SourcedTrack[] {
  const { sketch, times } = track;
  const size = scales.length;
  const edges = [0];
  let travel = 0;
  for (let k = 1; k + FEWEST_ROWS <= times.length; k++) {
    let move = 0;
    for (let i = 0; i < size; i++)
      move += square((sketch[k * size + i] - sketch[(k - 1) * size + i]) / scales[i]);
    travel += Math.sqrt(move / size);
    if (travel < WINDOW_TRAVEL || k - edges[edges.length - 1] < FEWEST_ROWS) continue;
    edges.push(k);
    travel = 0;
  }
  return edges.map((edge, w) => sliceTrack(track, edge, (edges[w + 1] ?? times.length - 1) + 1));
}
