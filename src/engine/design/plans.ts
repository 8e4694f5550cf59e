// The one scorer of measurements, for a lab and a person alike.
import type { Analysis } from '../likelihood/stateSpace/analyse.ts';
import { KalmanFilter } from '../likelihood/stateSpace/filter/kalman.ts';
import { inFull, tolerancesOf } from '../likelihood/stateSpace/noise.ts';
import { Stepper } from '../likelihood/stateSpace/filter/stepper.ts';
import { columnOf } from '../numerics/arrays.ts';
import type { Range } from '../numerics/box.ts';
import { NormalEquations } from '../numerics/gram.ts';
import { square } from '../numerics/math.ts';
import type { Measurements } from '../dataset/measurements.ts';
import { STEP_TOLERANCE, TRUSTED } from '../thresholds.ts';
import { InformationGain } from './informationGain.ts';

/** A measurement to make: a run from this start, read at these times. */
export interface Plan {
  start: ArrayLike<number>;
  times: Float64Array;
  /** As in `Measurements`. Needed only if the system has inputs. */
  inputs?: Float64Array;
}

/** What each variable can start at, where that is known. */
export type Reach = (Range | undefined)[];

/** How much a plan would teach, if the system follows the best model. −Infinity if that model cannot follow it. */
export function planScorer(analysis: Analysis, reach: Reach): (plan: Plan) => number {
  const gain = new InformationGain(analysis.posterior);
  const inform = informer(analysis, reach, gain.columns);
  return (plan) => {
    const added = inform(plan);
    const score = added ? gain.of(added) : NaN;
    return Number.isFinite(score) ? Math.max(0, score) : -Infinity;
  };
}

/** The information that a plan would add about some parameters, as a lower triangle that the next call overwrites. */
export function informer(
  { problem, part, posterior, found: { fit }, prepared: { growths } }: Analysis,
  reach: Reach,
  columns: number[],
): (plan: Plan) => Float64Array | undefined {
  const { scales, sensors } = problem;
  const size = scales.length;
  const noise = inFull(problem, fit.noise);
  // Ranking plans needs less accuracy than fitting does: an error as large as the noise will do.
  const tolerances = tolerancesOf(problem, fit.noise).map((tolerance, i) =>
    Math.max(tolerance / STEP_TOLERANCE, scales[i] / 1000),
  );
  const stepper = new Stepper(problem, posterior.coefficients, columns, tolerances);
  const normal = new NormalEquations(columns.length, 1);
  const trusted = Array.from(scales, (scale, i) => {
    const values = [...columnOf(part.data.curve, size, i), ...(reach[i] ?? [])];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, distance: TRUSTED * Math.max(high - low, scale) };
  });
  const isTrusted = (state: Float64Array) =>
    trusted.every(({ middle, distance }, i) => Math.abs(state[i] - middle) < distance);

  const roomFor = (rows: number) => {
    const cells = rows * sensors.length;
    const restarts = new Uint8Array(rows).fill(1, 0, 1);
    return {
      data: { ...problem.data, restarts, values: new Float64Array(cells), weights: new Float64Array(cells) },
      steps: stepper.blank(new Float64Array(rows * size)),
      rows: { count: 0, design: new Float64Array(cells * columns.length), targets: new Float64Array(cells) },
    };
  };
  let room = roomFor(0);

  return ({ start, times, inputs = room.data.inputs }) => {
    if (room.data.restarts.length !== times.length) room = roomFor(times.length);
    const { steps, rows } = room;
    const data: Measurements = Object.assign(room.data, { times, inputs });
    steps.path.set(start);
    const reached = stepper.forward(data, steps, isTrusted);
    if (reached < 2) return undefined;
    for (let cell = 0; cell < data.weights.length; cell++) {
      const growth = growths[cell % sensors.length] * square(steps.readings[cell * problem.readout.width]);
      data.weights[cell] =
        cell < (sensors[cell % sensors.length].isKnown ? 0 : reached) * sensors.length ? 1 / (1 + growth) : 0;
    }
    const { gram } = normal.load(new KalmanFilter(data, steps, noise, scales).whiten(rows));
    if (fit.redundancy !== 1) gram.forEach((value, i) => (gram[i] = value / fit.redundancy));
    return gram;
  };
}
