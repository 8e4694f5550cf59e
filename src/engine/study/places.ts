import type { FieldScene } from '../lab/types.ts';
import type { Place } from '../link/types.ts';
import type { Box } from '../numerics/box.ts';
import { clamp, exp, log, square } from '../numerics/math.ts';
import { argmax, quantile, sum } from '../numerics/statistics.ts';
import type { RunRecord } from './types.ts';

/** A floor on the density, so that one stray point does not decide the width of the kernel. */
const STRAY = 0.02;

/** Every place that the sampler chose in these runs. */
export function placesOf(records: RunRecord[], dimensions: number): Place[] {
  return records.flatMap(({ places }) =>
    Array.from({ length: places.length / dimensions }, (_, i) =>
      Array.from(places.subarray(i * dimensions, (i + 1) * dimensions)),
    ),
  );
}

/** The share of starts in the outer half of the box's volume. An even spread gives one half. */
export function outerShare(starts: Place[], box: Box): number {
  const isOuter = (start: Place) => {
    const reach = Math.max(
      ...box.map(([low, high], i) => Math.abs((2 * (start[i] - low)) / (high - low) - 1)),
    );
    return box.reduce((volume) => volume * reach, 1) > 0.5;
  };
  return starts.filter(isOuter).length / starts.length;
}

/** The share of readings in the tenth of the field where |u_x| is largest. An even spread gives a tenth. */
export function steepShare(readings: Place[], { xs, ts, u }: FieldScene): number {
  const slopes = u.map((row) => row.map((_, i) => Math.abs(row[(i + 1) % row.length] - row.at(i - 1)!)));
  const steep = quantile(slopes.flat(), 0.9);
  const indexIn = (axis: number[], value: number) => Math.round((value - axis[0]) / (axis[1] - axis[0]));
  return readings.filter(([x, t]) => slopes[indexIn(ts, t)][indexIn(xs, x)] > steep).length / readings.length;
}

export interface Density {
  /** `values[y * cells + x]`, as a multiple of what an even spread would give. */
  values: Float64Array;
  at(point: Place): number;
  /** The density above which a given share of the points lie. */
  levelEnclosing(share: number): number;
}

/**
 * A Gaussian kernel estimate over a square grid. `width` is the kernel's, as a share of the box. The
 * kernel is folded back at the walls, or the density would sag just where active samplers go.
 */
export function density(points: Place[], box: Box, cells: number, width: number): Density {
  const cellOn = (axis: number, point: Place) =>
    clamp(Math.floor((cells * (point[axis] - box[axis][0])) / (box[axis][1] - box[axis][0])), 0, cells - 1);
  const cellOf = (point: Place) => cellOn(1, point) * cells + cellOn(0, point);
  const counts = new Float64Array(cells * cells);
  for (const point of points) counts[cellOf(point)] += (cells * cells) / points.length;

  const reach = Math.min(cells, Math.ceil(4 * width * cells));
  const kernel = Array.from({ length: 2 * reach + 1 }, (_, i) =>
    exp(-square((i - reach) / (width * cells)) / 2),
  );
  const total = sum(kernel);
  const folded = (i: number) => (i < 0 ? -1 - i : i >= cells ? 2 * cells - 1 - i : i);
  // Each pass blurs along the rows and transposes, so two passes blur both ways.
  const blur = (grid: Float64Array) =>
    grid.map((_, i) => {
      const [x, y] = [Math.floor(i / cells), i % cells];
      return (
        kernel.reduce((part, weight, k) => part + weight * grid[y * cells + folded(x + k - reach)], 0) / total
      );
    });
  const values = blur(blur(counts));
  const at = (point: Place) => values[cellOf(point)];
  return { values, at, levelEnclosing: (share) => quantile(points.map(at), 1 - share) };
}

/** The width with which half of the points best predict the other half: wide if even, narrow if crowded. */
export function bestWidth(points: Place[], box: Box, cells: number, widths: number[]): number {
  const half = Math.ceil(points.length / 2);
  const scores = widths.map((width) => {
    const { at } = density(points.slice(0, half), box, cells, width);
    return sum(points.slice(half).map((point) => log(at(point) + STRAY)));
  });
  return widths[argmax(scores)];
}
