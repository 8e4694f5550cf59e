import type { Analysis } from '../likelihood/stateSpace/analyse.ts';
import type { PathDoubt } from '../likelihood/stateSpace/pathDoubt.ts';
import { simulatorOf } from '../likelihood/stateSpace/simulate.ts';
import { RUN } from '../law/library.ts';
import { rowOf } from '../numerics/arrays.ts';
import { type Measurements, writeInputs } from '../dataset/measurements.ts';
import { withStatedStarts } from '../fit/statedStart.ts';

/** A model, and the start that was fitted with it. */
interface Draw {
  parameters: Float64Array;
  fitted: ArrayLike<number>;
}

export interface Scenario {
  /** One segment, for its inputs. */
  data: Measurements;
  times: Float64Array;
  /** A variable without a value takes the model's known start, or else its fitted one. */
  start: (number | undefined)[];
  /** Turns the states at those times into what is wanted of them. The default is the states themselves. */
  read?(
    states: Float64Array,
    parameters: Float64Array,
    data: Measurements,
    noise?: () => number,
  ): Float64Array;
}

/** Simulates a scenario under any draw, with the constants of one of the `runs`. Given `normal`, it adds what is left to chance. */
export function drawSimulator(
  analysis: Analysis,
  { data, times, start, read = (states) => states }: Scenario,
  runs: number,
  doubt?: PathDoubt,
) {
  const { problem, searched } = analysis;
  const { symbols } = problem.space.library;
  const given = symbols.filter((_, i) => start[i] !== undefined);
  const { noise } = searched.found.fit;
  const size = start.length;
  const inputs = symbols.length - size;
  // A new run's own constants are those of some earlier run.
  const asRun = Array.from({ length: runs }, (_, run) =>
    symbols.includes(RUN)
      ? {
          ...data,
          inputs: data.inputs.map((value, at) => (at % (4 * inputs) === 4 * inputs - 4 ? run : value)),
        }
      : data,
  );

  return ({ parameters, fitted }: Draw, run: number, normal?: () => number): Float64Array => {
    const point = new Float64Array(symbols.length);
    point.set(
      start.map((value, i) => value ?? fitted[i] + Math.sqrt(doubt!.variances[i]) * (normal?.() ?? 0)),
    );
    writeInputs(asRun[run], 0, 0, point, size);
    const state = Float64Array.from(
      withStatedStarts(analysis, { parameters, run, time: times[0], point, given }),
    );
    const simulate = simulatorOf({ ...problem, data: asRun[run] }, parameters, 1e-6);
    const states = new Float64Array(times.length * size).fill(NaN);
    if (!noise.process || !normal) states.set(simulate(0, state, times).states);
    else states.set(state);
    // A system that is disturbed goes on being disturbed.
    for (
      let k = 1;
      noise.process && normal && k < times.length && !Number.isNaN(states[(k - 1) * size]);
      k++
    ) {
      const reached = rowOf(
        simulate(0, rowOf(states, size, k - 1), times.subarray(k - 1, k + 1)).states,
        size,
        1,
      );
      states.set(
        reached.map(
          (value, i) => value + Math.sqrt(noise.process![i] * (times[k] - times[k - 1])) * normal(),
        ),
        k * size,
      );
    }
    return read(states, parameters, asRun[run], normal);
  };
}
