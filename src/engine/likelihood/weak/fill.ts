import { type Grid, strideOf } from '../../numerics/grid.ts';
import { differenceWeights } from '../../numerics/polynomials.ts';

/** A missing value is taken from the cubic through four others, none of them farther away than this. */
const REACH = 4;

/** The grid with its scattered missing values filled in, along the axis where neighbours are nearest. Holes stay NaN. */
export function filled(grid: Grid): Grid {
  const { axes } = grid;
  const strides = axes.map((_, axis) => strideOf(axes, axis));
  const [places, weights] = [new Float64Array(5), new Float64Array(5)];

  function estimate(field: Float64Array, cell: number): number {
    let [value, least] = [NaN, Infinity];
    axes.forEach((points, axis) => {
      const stride = strides[axis];
      const at = Math.floor(cell / stride) % points.length;
      const steps: number[] = [];
      for (let n = 2; n < 2 * REACH + 2 && steps.length < 4; n++) {
        const step = n % 2 ? -(n >> 1) : n >> 1;
        if (at + step >= 0 && at + step < points.length && !Number.isNaN(field[cell + step * stride]))
          steps.push(step);
      }
      if (steps.length < 4) return;
      const isBetween = steps.some((step) => step * steps[0] < 0);
      // To reach past the last value magnifies its noise, so there the nearest is repeated, as a last resort.
      const error = isBetween ? Math.abs(steps[0] * steps[1] * steps[2] * steps[3]) : Number.MAX_VALUE;
      if (error >= least || (!isBetween && at >= REACH && at < points.length - REACH)) return;
      least = error;
      value = field[cell + steps[0] * stride];
      if (!isBetween) return;
      steps.forEach((step, k) => (places[k] = points[at + step]));
      places[4] = points[at];
      differenceWeights(places, weights);
      value = steps.reduce(
        (total, step, k) => total - (weights[k] / weights[4]) * field[cell + step * stride],
        0,
      );
    });
    return value;
  }

  const values = grid.values.map((field) =>
    field.some(Number.isNaN)
      ? field.map((value, cell) => (Number.isNaN(value) ? estimate(field, cell) : value))
      : field,
  );
  return { axes, values };
}
