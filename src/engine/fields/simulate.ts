// A measured field is not periodic, and what happens at its edges is no part of its equation. So the model runs by
// finite differences from the first measurements, and its edges follow the measured ones.
import { mentions, namesIn, number, plus, times } from '../expression/build.ts';
import { Evaluator } from '../expression/tape.ts';
import { levelsOf } from '../fit/weak/noise.ts';
import { derivativesOf, type WeakLibrary } from '../fit/weak/terms.ts';
import { cellCount, cellsAt, type Grid, indicesOf, strideOf, wholeOf } from '../numerics/grid.ts';
import { clamp, pow } from '../numerics/math.ts';
import { evenTimes, integrate, type VectorField } from '../numerics/ode.ts';
import { fitWeights } from '../numerics/polynomials.ts';
import { sum } from '../numerics/statistics.ts';
import { resampled } from './resample.ts';

/** A difference reaches this many points to each side, so that many at each edge follow the measurements. */
const REACH = 3;
const FEWEST_POINTS = 16;
/** In steps times values, which takes about a second. A stiff model gets a coarser grid. */
const MOST_WORK = 2e6;
/** The state is counted in standard deviations from this many below its mean, so that the tolerance suits every cell. */
const DEPTH = 10;

export interface FieldSimulation extends Grid {
  /** Later times have NaN. */
  blewUpAt?: number;
}

/**
 * Runs the model over the span of `axes`, on an even grid that is no finer. `spans` are the points over which the
 * measurements are smoothed. Undefined if there are holes where it needs them.
 */
export function simulateField(
  measured: Grid,
  [frames, ...drawn]: Float64Array[],
  spans: number[],
  library: WeakLibrary,
  coefficients: Float64Array,
): FieldSimulation | undefined {
  const { variables, order, space } = library;
  const { terms, symbols } = space.library;
  const levels = levelsOf([measured]);
  const rates = space.variables.map((_, e) =>
    terms.map((term, j) => times(number(coefficients[e * terms.length + j]), term)).reduce(plus),
  );
  const derivatives = derivativesOf(library);
  const duration = frames.at(-1)! - frames[0];

  /** About how many steps stay stable on a grid, from the fastest change that each term could cause. */
  function stepsOn(grid: Float64Array[]): number {
    const speeds = coefficients.subarray((order - 1) * variables.length * terms.length).map((value, i) => {
      const factors = namesIn(terms[i % terms.length]).map(({ name }) => derivatives[symbols.indexOf(name)]);
      const sizes = factors.map(
        ({ variable }) => Math.abs(levels[variable].centre) + 2 * levels[variable].spread,
      );
      const sharpness = factors.flatMap(({ orders }) =>
        grid.map((points, a) => pow(2.3 / (points[1] - points[0]), orders[a + 1])),
      );
      return [...sizes.slice(1), ...sharpness].reduce(
        (speed, factor) => speed * factor,
        factors.length && Math.abs(value),
      );
    });
    return (duration * pow(sum(speeds) / variables.length, 1 / order)) / 3;
  }
  const gridOf = (share: number) =>
    drawn.map((points) => {
      const count = Math.max(FEWEST_POINTS, Math.round(share * points.length));
      return evenTimes(count, (points.at(-1)! - points[0]) / (count - 1)).map((place) => points[0] + place);
    });
  const workOn = (grid: Float64Array[]) =>
    stepsOn(grid) * cellCount(wholeOf({ axes: grid })) * variables.length;
  let share = 1;
  while (share > 0.05 && workOn(gridOf(share)) > MOST_WORK) share *= 0.9;
  const axes = gridOf(share);

  const cells = cellCount(wholeOf({ axes }));
  const smooth = [0, 1]
    .slice(0, order)
    .flatMap((k) => resampled(measured, [frames, ...axes], spans, k).values);
  const inside = cellsAt(
    axes,
    axes.map(({ length }) => indicesOf([REACH, length - REACH])),
  );
  const isInside = new Uint8Array(cells);
  for (const cell of inside) isInside[cell] = 1;
  if (
    smooth.some((field) =>
      field.some((value, i) => Number.isNaN(value) && (i < cells || !isInside[i % cells])),
    )
  )
    return undefined;

  const units = smooth.map((values) => {
    const [{ centre, spread }] = levelsOf([{ axes, values: [values] }]);
    return { zero: centre - DEPTH * (spread || 1), size: spread || 1 };
  });
  const now = smooth.map(() => new Float64Array(cells));
  /** Fills `now` with the state inside, and with the measurements at the edges. */
  function unpack(state: Float64Array, time: number): void {
    const frame = clamp(
      frames.findLastIndex((each) => each <= time),
      0,
      frames.length - 2,
    );
    const along = (time - frames[frame]) / (frames[frame + 1] - frames[frame]);
    now.forEach((field, v) => {
      const { zero, size } = units[v];
      for (let cell = 0, at = frame * cells; cell < cells; cell++, at++) {
        field[cell] = isInside[cell]
          ? zero + size * state[v * cells + cell]
          : smooth[v][at] + along * (smooth[v][at + cells] - smooth[v][at]);
      }
    });
  }

  const evaluator = new Evaluator(rates, symbols);
  const needed = derivatives.flatMap(({ symbol, variable, orders: [inTime, ...orders] }, register) =>
    rates.some((rate) => mentions(rate, symbol))
      ? { register, ...differenced(now[variable + inTime * variables.length], axes, orders) }
      : [],
  );
  const out = new Float64Array(rates.length);
  const field: VectorField = (state, rate, time) => {
    unpack(state, time);
    for (const { update } of needed) update();
    for (let i = 0; i < inside.length; i++) {
      const cell = inside[i];
      for (let n = 0; n < needed.length; n++)
        evaluator.registers[needed[n].register] = needed[n].values[cell];
      evaluator.run(out);
      for (let v = 0; v < out.length; v++) rate[v * cells + cell] = out[v] / units[v].size;
    }
  };
  const start = new Float64Array(now.length * cells).map((_, i) => {
    const v = Math.floor(i / cells);
    return (smooth[v][i % cells] - units[v].zero) / units[v].size;
  });
  const limits = {
    tolerance: 1e-5,
    bound: 100 * DEPTH,
    maxSteps: (3 * MOST_WORK) / (cells * variables.length),
  };
  const { states, count, blewUpAt } = integrate(field, start, frames, limits);
  const values = variables.map(() => new Float64Array(frames.length * cells).fill(NaN));
  for (let frame = 0; frame < count; frame++) {
    unpack(states.subarray(frame * start.length), frames[frame]);
    values.forEach((all, v) => all.set(now[v], frame * cells));
  }
  return { axes: [frames, ...axes], values, blewUpAt };
}

/** A derivative of `source`, which `update` brings up to date. It means nothing at the edges. */
function differenced(source: Float64Array, axes: Float64Array[], orders: number[]) {
  const passes: (() => void)[] = [];
  const values = orders.reduce((from, order, axis) => {
    if (order === 0) return from;
    const points = axes[axis].subarray(0, 2 * REACH + 1);
    const weights = fitWeights(points, points.length, Float64Array.of(points[REACH]), order)[order];
    const [stride, to] = [strideOf(axes, axis), new Float64Array(from.length)];
    passes.push(() => {
      for (let cell = REACH * stride; cell < to.length - REACH * stride; cell++) {
        let total = 0;
        for (let k = -REACH; k <= REACH; k++) total += weights[k + REACH] * from[cell + k * stride];
        to[cell] = total;
      }
    });
    return to;
  }, source);
  return { values, update: () => passes.forEach((pass) => pass()) };
}
