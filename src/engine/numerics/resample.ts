import type { Grid } from './grid.ts';
import { clamp } from './math.ts';
import { fitWeights } from './polynomials.ts';

const CUBIC = 4;

/**
 * The grid at other places, from the cubic that best fits the nearest `spans` points along each axis.
 * With `timeOrder` 1 it gives the rate of change instead.
 */
export function resampled(grid: Grid, axes: Float64Array[], spans: number[], timeOrder = 0): Grid {
  const values = axes.reduce((fields, sites, axis) => {
    const points = grid.axes[axis];
    const span = clamp(Math.round(spans[axis] ?? CUBIC), CUBIC, points.length);
    const order = axis === 0 ? timeOrder : 0;
    const rest = fields[0].length / points.length;
    // As in `alongFirst`, the new axis comes last.
    const moved = fields.map(() => new Float64Array(rest * sites.length));
    let next = 0;
    sites.forEach((site, s) => {
      while (points[next] < site) next++;
      const from = clamp(next - (span >> 1), 0, points.length - span);
      const weights = fitWeights(points.subarray(from, from + span), CUBIC, Float64Array.of(site), order)[
        order
      ];
      fields.forEach((field, v) => {
        for (let i = 0; i < span; i++) {
          for (let r = 0; r < rest; r++)
            moved[v][r * sites.length + s] += weights[i] * field[(from + i) * rest + r];
        }
      });
    });
    return moved;
  }, grid.values);
  return { axes, values };
}
