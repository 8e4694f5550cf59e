// Laws are compared by their rates over a box three times as wide as the data, so that spelling does not matter.
import { Dynamics } from '../law/dynamics.ts';
import type { ModelSpace } from '../law/model.ts';
import { columnOf, quadraticForm } from '../numerics/arrays.ts';
import { type Box, latinHypercube } from '../numerics/box.ts';
import { Random } from '../numerics/random.ts';
import { argmax, quantile } from '../numerics/statistics.ts';
import { NEAR_ZERO } from '../thresholds.ts';

const POINTS = 100;

/** Sizes are taken at this quantile, so that a corner of the box does not decide. */
const TYPICAL = 0.9;

export interface Spelled {
  space: ModelSpace;
  parameters: ArrayLike<number>;
}

/** Points in the box made `times` as wide, each with a time. The box's last range is of time, and stays as it is. */
export function pointsAround(box: Box, times = 3): Float64Array {
  const wide: Box = box.map(([low, high], i) => {
    if (i === box.length - 1) return [low, high];
    const margin = ((times - 1) / 2) * (high - low);
    // An amount that was never negative stays above a third of its least value.
    return [
      low > -NEAR_ZERO * high ? Math.max(low - margin, Math.max(0, low) / times) : low - margin,
      high + margin,
    ];
  });
  return latinHypercube(wide, POINTS, new Random(0, 'box'));
}

/** The rates at the points, and their derivatives by the parameters `columns`: points × equations, and × columns. */
export function ratesAt({ space, parameters }: Spelled, points: Float64Array, columns: number[] = []) {
  const size = space.variables.length;
  const width = space.library.symbols.length + 1;
  const dynamics = new Dynamics(space, parameters, columns);
  const rates = new Float64Array((points.length / width) * size);
  const slopes = new Float64Array(rates.length * columns.length);
  const drives = new Float64Array(dynamics.driveColumns.length);
  for (let p = 0; p * width < points.length; p++) {
    for (let i = 0; i + 1 < width; i++) dynamics.registers[i] = points[p * width + i];
    dynamics.registers[dynamics.timeRegister] = points[(p + 1) * width - 1];
    dynamics.writeAll(rates, p * size, undefined, drives);
    drives.forEach(
      (drive, n) =>
        (slopes[(p * size + dynamics.driveEquations[n]) * columns.length + dynamics.driveColumns[n]] +=
          drive),
    );
  }
  return { rates, slopes };
}

/** How large `misses` are beside `rates`, in the equation where that is worst, and the point where they are largest. */
function shareOf(
  misses: Float64Array,
  rates: Float64Array,
  equations: number,
): { share: number; point: number } {
  const sizes = (values: Float64Array, e: number) =>
    columnOf(values, equations, e).map((value) => (Number.isNaN(value) ? Infinity : Math.abs(value)));
  const shares = Array.from({ length: equations }, (_, e) => {
    const share = quantile(sizes(misses, e), TYPICAL) / quantile(sizes(rates, e), TYPICAL);
    return Number.isNaN(share) && sizes(misses, e).some(Boolean) ? Infinity : share || 0;
  });
  const worst = argmax(shares);
  return { share: shares[worst], point: Math.max(0, argmax(sizes(misses, worst))) };
}

/** How far a rival's rates are from a law's. */
export function differenceOf(
  law: Spelled,
  rival: Spelled,
  points: Float64Array,
): { share: number; point: number } {
  const { rates } = ratesAt(law, points);
  return shareOf(
    ratesAt(rival, points).rates.map((rate, i) => rate - rates[i]),
    rates,
    law.space.variables.length,
  );
}

/** How far off a law's rates could be, given the covariance of its `columns`. */
export function uncertaintyOf(
  law: Spelled,
  columns: number[],
  covariance: Float64Array,
  points: Float64Array,
): number {
  const { rates, slopes } = ratesAt(law, points, columns);
  const misses = rates.map((_, i) =>
    Math.sqrt(Math.max(0, quadraticForm(covariance, columns.length, slopes, i * columns.length))),
  );
  return shareOf(misses, rates, law.space.variables.length).share;
}
