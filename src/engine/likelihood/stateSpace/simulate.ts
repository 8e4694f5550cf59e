import { writeInputs } from '../../dataset/measurements.ts';
import { pastsOf } from '../../dataset/past.ts';
import { lagsOf, variableLags } from '../../law/delays.ts';
import { fieldOf } from '../../law/dynamics.ts';
import type { Law } from '../../law/law.ts';
import { integrate, type Solution, type VectorField } from '../../numerics/ode.ts';
import { addDoses, dosesAfter } from './doses.ts';
import { History } from './history.ts';
import type { Problem } from './types.ts';

/** Runs a model from `start` through `times`, with the inputs and later doses of the segment that holds row `from`. Past its end the inputs hold. `nudge` may change the state at each later time. */
export type Simulator = (from: number, start: Float64Array, times: Float64Array, nudge?: Nudge) => Solution;

export type Nudge = (k: number, state: Float64Array) => void;

/** Writes the inputs at any time after the state in `point`, for the segment that holds row `from`. */
export function inputsOver({ data, scales }: Pick<Problem, 'data' | 'scales'>, from: number) {
  let k = from;
  return (time: number, point: Float64Array) => {
    const { times, segments } = data;
    while (segments[k - 1] === segments[k] && time < times[k]) k--;
    while (segments[k + 1] === segments[k] && time >= times[k + 1]) k++;
    const share =
      segments[k + 1] === segments[k] ? Math.max(0, time - times[k]) / (times[k + 1] - times[k]) : 0;
    writeInputs(data, k, share, point, scales.length);
  };
}

/** A fitted law is simulated hundreds of times, so it is tested for stiffness after this few steps. */
const PATIENCE = 16;

/** A simulation with a delay is cut into at most so many stretches between two rows, and so many in all. */
const MOST_STRETCHES = 16;
const MOST_STRETCHES_IN_ALL = 20_000;

/** The usual tolerance of a step. */
export const FINE = 1e-8;

export function simulatorOf(problem: Problem, law: Law, tolerance = FINE): Simulator {
  const { frame, data, scales, step, pace, prepared } = problem;
  const delays = lagsOf(law);
  const lags = variableLags(law);
  let inputsAt = inputsOver(problem, 0);
  let history: History | undefined;
  const field = fieldOf(law, data.inputs.length > 0 ? (time, point) => inputsAt(time, point) : undefined, {
    step,
    at: (name, time) => history!.at(name, time),
  });

  function solve(start: Float64Array, times: Float64Array): Solution {
    // A clock that starts at 1.7e9 would leave few digits for the steps.
    const origin = times[0];
    const shifted: VectorField = (state, rate, time) => field(state, rate, origin + time);
    const bound = 1e12 * Math.max(...start.map((value, i) => Math.abs(value) + scales[i]));
    const options = {
      tolerance,
      bound,
      maxSteps: 3000 + 100 * times.length,
      patience: PATIENCE,
      sizes: scales,
    };
    const solution = (frame.map ? iterate(step) : integrate)(
      shifted,
      start,
      times.map((time) => time - origin),
      options,
    );
    if (solution.stop) solution.stop.time += origin;
    return solution;
  }

  return (from, start, times, nudge) => {
    inputsAt = inputsOver(problem, from);
    if (delays.length > 0) {
      const earlier = data.rows[from] > 0 ? pastsOf(prepared)[data.segments[from]] : undefined;
      history = new History(frame, field, inputsOver(problem, from), earlier);
      history.add(times[0], start);
    }
    const doses = dosesAfter(problem, from, times[times.length - 1]);
    if (!nudge && lags.length === 0 && doses.length === 0) return solve(start, times);
    // The method of steps: no stretch is longer than a lag, so each reads only a past that is already known.
    const longest =
      lags.length > 0
        ? Math.max(
            Math.min(...lags, pace / 4),
            step / MOST_STRETCHES,
            (times.at(-1)! - times[0]) / MOST_STRETCHES_IN_ALL,
          )
        : Infinity;
    const states = new Float64Array(times.length * start.length);
    let state: Float64Array = start.slice();
    let [now, isStiff, given] = [times[0], false, 0];
    /** Takes the state on to a time. It returns the solution that failed, if one does. */
    const advance = (until: number, onArrival: () => void): Solution | undefined => {
      const [begin, count] = [now, Math.max(1, Math.ceil((until - now) / longest))];
      for (let n = 1; n <= count; n++) {
        const ends = Float64Array.of(n - 1, n).map((at) => begin + ((until - begin) * at) / count);
        const solution = solve(state, ends);
        if (solution.count < 2) return solution;
        isStiff ||= solution.isStiff;
        state = solution.states.subarray(start.length);
        if (n === count) onArrival();
        history?.add(ends[1], state);
      }
      now = until;
    };
    states.set(start);
    for (let k = 1, rank = 0; k < times.length; k++) {
      rank = times[k] === times[k - 1] ? rank + 1 : 0;
      // Of the readings at the time of a dose, those in earlier rows come before it.
      const isDue = ({ time, rank: own }: (typeof doses)[number]) =>
        time < times[k] || (time === times[k] && (own <= rank || times[k + 1] !== time));
      let failed: Solution | undefined;
      for (; !failed && given < doses.length && isDue(doses[given]); given++)
        failed = advance(Math.max(now, doses[given].time), () =>
          addDoses(problem, data, doses[given].row, state),
        );
      failed ??= advance(times[k], () => nudge?.(k, state));
      if (failed) return { ...failed, states: states.subarray(0, k * start.length), count: k };
      states.set(state, k * start.length);
    }
    return { states, count: times.length, isStiff };
  };
}

/** Takes a map, whose `field` gives the next state, through the steps that have passed by each of the times. */
export function iterate(step: number): typeof integrate {
  return (field, start, times, { bound = Infinity } = {}) => {
    const states = new Float64Array(times.length * start.length);
    const state = Float64Array.from(start);
    for (let k = 0, taken = 0; k < times.length; k++) {
      for (; taken < Math.round(times[k] / step); taken++) field(state.slice(), state, taken * step);
      if (!state.every((value) => Math.abs(value) <= bound))
        return {
          states: states.subarray(0, k * start.length),
          count: k,
          stop: { time: times[k], cause: 'blow-up' },
          isStiff: false,
        };
      states.set(state, k * start.length);
    }
    return { states, count: times.length, isStiff: false };
  };
}
