// Bands about a simulation, from draws of the coefficients and the rivals.
import { TIME } from '../expression/syntax.ts';
import type { Analysis } from '../fit/likelihood/analyse.ts';
import { pathDoubtOf } from '../fit/likelihood/pathDoubt.ts';
import { simulatorOf } from '../fit/likelihood/simulate.ts';
import { valueAt } from '../fit/likelihood/typed/guesses.ts';
import { RUN } from '../library/library.ts';
import { coefficientCount, constantAt, constantValues, limitsAt } from '../library/model.ts';
import { columnOf, rowOf } from '../numerics/arrays.ts';
import { clamp, exp } from '../numerics/math.ts';
import { Random } from '../numerics/random.ts';
import { quantile, sum } from '../numerics/statistics.ts';
import { type Measurements, writeInputs } from '../preprocess/measurements.ts';
import { CONFIDENCE, NORMAL_QUANTILE } from '../thresholds.ts';
import type { Band } from './types.ts';

const DRAWS = 200;

/** A model, and the start that was fitted with it. */
interface Draw {
  parameters: Float64Array;
  fitted: ArrayLike<number>;
}

interface Scenario {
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

/** An amount is known to within a factor, and trades off against rates as its logarithm does. */
const moved = (value: number, move: number, isAmount: boolean) =>
  isAmount && value > 0 ? value * exp(Math.min(NORMAL_QUANTILE, move / value)) : value + move;

/** The best model's path and its 95% band, for each value that is read. They end where too many draws have blown up. */
export function bandsOf(
  analysis: Analysis,
  { data, times, start, read = (states) => states }: Scenario,
): Band[] {
  const { problem, posterior, searched, prepared, offer, bounds, inLibrary } = analysis;
  const { space } = problem;
  const { symbols, constants } = space.library;
  const { coefficients, best } = posterior;
  const { path, noise } = searched.found.fit;
  const size = start.length;
  const random = new Random(0, 'forecast');
  const doubt = start.includes(undefined) ? pathDoubtOf(analysis) : undefined;
  const runs = symbols.includes(RUN) ? prepared.dataset.runs.length : 1;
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

  function simulated({ parameters, fitted }: Draw, run: number, normal?: () => number): Float64Array {
    const point = new Float64Array(symbols.length);
    point.set(
      start.map((given, i) => given ?? fitted[i] + Math.sqrt(doubt!.variances[i]) * (normal?.() ?? 0)),
    );
    writeInputs(asRun[run], 0, 0, point, size);
    const values = new Map([[TIME, times[0]], ...symbols.map((name, i) => [name, point[i]] as const)]);
    constantValues(space, parameters).forEach((value, k) =>
      values.set(constants[k].name.replace(new RegExp(`#${run}$`), ''), value),
    );
    const state = point.slice(0, size).map((value, i) => {
      const stated = offer.model?.starts.find(
        ({ variable, time }) => variable === symbols[i] && time <= problem.data.times[0],
      );
      return stated && start[i] === undefined ? valueAt(stated.value, values) : value;
    });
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
  }

  // Constants that only matter together lie along a curved ridge, which a full-sized draw would leave.
  const share = bounds().undetermined.length > 0 ? 1e-8 : 1;
  const stretch = (share * bounds().quantile) / NORMAL_QUANTILE;
  const own = { parameters: coefficients, fitted: path };
  const first = coefficientCount(space);
  const modes = [
    own,
    ...(inLibrary.mirrors ?? []).slice(0, share < 1 ? 0 : undefined).map(({ values, path: fitted }) => ({
      parameters: coefficients.map((value, index) => values[index - first] ?? value),
      fitted,
    })),
  ];
  const centres = asRun.map((_, run) => simulated(own, run));
  const isAmount = start.map(
    (_, i) =>
      doubt !== undefined &&
      doubt.reaches[i] < 2 * path[i] &&
      columnOf(path, size, i).every((value) => value > 0),
  );
  const peak = best.coefficients();
  const draws = posterior.members(DRAWS, stretch).map((member, n) => {
    const mode = modes[Math.floor(n / runs) % modes.length];
    const isRival = member.some((value, index) => (value === 0) !== (peak[index] === 0));
    if (isRival) return simulated({ ...mode, parameters: member }, n % runs, () => random.normal());
    // A mirror image is taken to be as well known, for its size, as the best fit is.
    const parameters = mode.parameters.map((value, index) => {
      const { low, high } = limitsAt(space, index);
      const move = (member[index] - peak[index]) * (mode === own ? 1 : value / peak[index] || 0);
      const isPositive = constantAt(space, index)?.size !== undefined && bounds().low[index] >= 0;
      return clamp(moved(value, move, isPositive), low, high);
    });
    const fitted = start.map((_, i) => {
      const moves = best.columns.map(
        (index, c) => (doubt?.slopes[c][i] ?? 0) * (member[index] - peak[index]),
      );
      return moved(mode.fitted[i], sum(moves), isAmount[i]);
    });
    const centre = centres[n % runs];
    return simulated({ parameters, fitted }, n % runs, () => stretch * random.normal()).map(
      (value, at) => centre[at] + (value - centre[at]) / share,
    );
  });

  const width = centres[0].length / times.length;
  const bands = Array.from({ length: width }, (): Band => ({ mean: [], low: [], high: [] }));
  for (let k = 0; k < times.length; k++) {
    const row = bands.map((_, i) => {
      const mean = centres.reduce((total, centre) => total + centre[k * width + i], 0) / runs;
      const values = draws.map((draw) => draw[k * width + i]).filter(Number.isFinite);
      const [low, high] = [-1, 1].map((side) =>
        values.length < CONFIDENCE * DRAWS ? NaN : quantile(values, (1 + side * CONFIDENCE) / 2),
      );
      return { mean, low: Math.min(low, mean), high: Math.max(high, mean) };
    });
    if (!row.every(({ low, high }) => Number.isFinite(high - low))) break;
    row.forEach((cell, i) =>
      (['mean', 'low', 'high'] as const).forEach((key) => bands[i][key].push(cell[key])),
    );
  }
  return bands;
}
