// One pass of the Kalman filter about a guess gives the misfit as a quadratic in the law's values.
import { pickRanges, rangesOf, type RowRange } from '../../dataset/measurements.ts';
import { columnOf, concatenate } from '../../numerics/arrays.ts';
import { log, square } from '../../numerics/math.ts';
import { sum } from '../../numerics/statistics.ts';
import { joined, type QuadraticModel, quadraticOf } from '../quadratic/quadratic.ts';
import { delayNoise } from './delayNoise.ts';
import { differencedIn, withLastReadings } from './increments.ts';
import { KalmanFilter, type NoiseTally, START_SPREAD } from './kalman.ts';
import { withoutMoreStates } from './moreStates.ts';
import { inFull, leastScaling, tolerancesOf } from './noise.ts';
import { observe } from './observe.ts';
import { cutRanges } from './parts.ts';
import { inUnits, unitsAlong } from './relative.ts';
import { Stepper } from './stepper.ts';
import type { Fit, Guess, Problem } from './types.ts';
import { withWander } from './wander.ts';

/** A longer table is filtered in batches, whose quadratics add up, so that memory does not grow with it. */
const BATCH_ROWS = 4000;

export interface Pass {
  /** It counts along the columns, and takes each constant as an offset from its present value. */
  model: QuadraticModel;
  /** The part of the deviance that is not in the quadratic. */
  constant: number;
  transition: Float64Array;
  /** The most probable path once the values have changed. It adds to `tally`, if that is given. */
  smooth(change: Float64Array, tally?: NoiseTally): Pick<Fit, 'path' | 'innovations'>;
}

export const isLong = ({ data }: Problem): boolean => data.times.length > BATCH_ROWS;

/** `columns` are places among the law's values. Undefined if the law cannot be integrated along the path. */
export function filterAbout(guess: Guess, columns: number[]) {
  const { problem, law, path } = guess;
  const { data, scales, sensors } = problem;
  const { noise } = law;
  const about = problem.integralForm ? data.curve : path;
  const units = unitsAlong(problem, about);
  const plain = new Stepper(problem, law, columns, tolerancesOf(problem, noise)).along(data, about, units);
  if (!plain) return undefined;
  const relative = units ? inUnits(plain, units, scales.length) : plain;
  const observed = observe(guess, relative, units !== undefined);
  const { wander } = noise;
  const steps = withLastReadings(
    problem,
    wander ? withWander(observed, relative, sensors.length, wander.memory) : relative,
    observed.last,
  );
  // A last reading is zero at a start, and nothing pushes it.
  const certain = new Float64Array(differencedIn(problem).length);
  const errors = wander?.variances.map((variance) => Math.sqrt(variance) / START_SPREAD);
  const spreads = concatenate([scales, ...(errors ? [errors] : []), certain]);
  const { measurement, process } = inFull(problem, noise);
  const filter = new KalmanFilter(
    observed.data,
    steps,
    { measurement, process: concatenate([process, certain]) },
    spreads,
    delayNoise(guess)?.map((variance, at) => variance / square(units?.[at] ?? 1)),
  );
  const rows = filter.whiten();
  problem.work.spent += (rows.count * columns.length * (columns.length + 8 * spreads.length)) / 2;
  const model = quadraticOf(
    rows,
    Float64Array.from(columns, (index) => (index < law.terms.length ? law.values[index] : 0)),
    {
      count: Math.max(1, filter.freedom + sum(observed.extraCounts)),
      floor: leastScaling(problem, noise.measurement),
    },
    sensors.length,
  );
  if (!Number.isFinite(model.misfit + sum(model.gradient) + sum(model.information))) return undefined;
  // A start that was stated is no measurement, so the width of its prior must not count against the law.
  let constant = filter.logDeterminant() + observed.constant;
  sensors.forEach(({ isKnown, scale }, m) => {
    if (isKnown)
      constant -=
        2 * log(START_SPREAD * scale) * columnOf(data.weights, sensors.length, m).filter(Boolean).length;
  });
  /** From the filter's states to the law's variables, or with a `power` of 2 from their variances. */
  const ofVariables = (states: Float64Array, power = 1) => {
    const own = withoutMoreStates(states, data.times.length, scales.length);
    return units ? own.map((value, at) => value * (power === 1 ? units[at] : square(units[at]))) : own;
  };
  const smooth: Pass['smooth'] = (change, tally) => {
    const { path, innovations } = filter.smooth(change, tally);
    observed.extraCounts.forEach(
      (count, m) => tally && (tally.expected.measurement[m] += count / measurement[m]),
    );
    observed.errorsBelow?.forEach((error, cell) => (innovations[cell] = error));
    return { innovations, path: ofVariables(path) };
  };
  return {
    model,
    constant,
    transition: relative.transition,
    smooth,
    steps,
    filter,
    rows,
    units,
    ofVariables,
  };
}

/** The rows in batches. A run stays whole if it can. */
export function batchesOf({ data }: Problem): RowRange[][] {
  const batches: RowRange[][] = [];
  for (const range of cutRanges(rangesOf(data), () => BATCH_ROWS)) {
    const last = batches.at(-1);
    if (last && range[1] - last[0][0] <= BATCH_ROWS) last.push(range);
    else batches.push([range]);
  }
  return batches;
}

/** The guess on some rows that follow one another. */
export function guessOver({ problem, law, path }: Guess, ranges: RowRange[]): Guess {
  const size = problem.scales.length;
  return {
    problem: { ...problem, data: pickRanges(problem.data, ranges) },
    law,
    path: path.slice(ranges[0][0] * size, ranges.at(-1)![1] * size),
  };
}

/** In batches, the path follows the values one step behind, since no filter is kept. */
export function linearise(guess: Guess, columns: number[]): Pass | undefined {
  const { problem } = guess;
  if (!isLong(problem)) return filterAbout(guess, columns);
  const path = new Float64Array(guess.path.length);
  const innovations = new Float64Array(problem.data.values.length);
  let whole: Pass | undefined;
  for (const ranges of batchesOf(problem)) {
    const pass = filterAbout(guessOver(guess, ranges), columns);
    if (!pass) return undefined;
    const own = pass.smooth(new Float64Array(columns.length));
    path.set(own.path, ranges[0][0] * problem.scales.length);
    innovations.set(own.innovations, ranges[0][0] * problem.sensors.length);
    whole = {
      model: whole ? joined(whole.model, pass.model) : pass.model,
      constant: pass.constant + (whole?.constant ?? 0),
      transition: (whole ?? pass).transition,
      smooth: () => ({ path, innovations }),
    };
    problem.work.onSpent?.();
  }
  return whole;
}
