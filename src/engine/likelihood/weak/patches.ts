// A field is cut into patches that share no value, and so no noise. They are small where it has fine detail.
import { FEWEST_POINTS } from '../../io/fields/size.ts';
import { GAP, NEIGHBOURS } from '../../dataset/gaps.ts';
import {
  cellCount,
  cellsAt,
  type Grid,
  indicesOf,
  lineStarts,
  missingCount,
  spreadOver,
  strideOf,
  subgrid,
  type Window,
} from '../../numerics/grid.ts';
import { square } from '../../numerics/math.ts';
import { orthonormalPolynomials } from '../../numerics/polynomials.ts';
import { argmax, median } from '../../numerics/statistics.ts';
import { MOST_VALUES } from '../evidence.ts';
import { bumpCounts } from './bumps.ts';
import { filled } from './fill.ts';
import { levelsOf, noiseVariances } from './noise.ts';

/** A window's detail is judged from this many of its lines. */
const MOST_LINES = 200;
/** A larger patch is dealt into several, which bounds the memory that its terms take. */
const MOST_CELLS = 65_536;

/** A piece of a field, with no value missing. */
export interface Patch extends Grid {
  /** The variance of each variable's noise. */
  noise: number[];
  /** The same as rows feel it, which is more where values were filled in. */
  rowNoise: number[];
}

/** `measured` are the same grids before they were filled in. */
export function patchesOf(grids: Grid[], measured = grids): Patch[] {
  const variances = grids[0].values.map((_, variable) => noiseVariances(measured, variable));
  return grids.map((grid, p) => ({
    ...grid,
    noise: variances.map((ofPatches) => ofPatches[p]),
    rowNoise: measured[p].values.map((field, v) => {
      const missing = missingCount(field);
      // A filled value repeats its neighbours' noise.
      return (variances[v][p] * (field.length + missing)) / Math.max(1, field.length - missing);
    }),
  }));
}

/** The patches to fit, the grid with its scattered gaps filled in, and the share of the grid that could be cut into patches at all. */
export function cutIntoPatches(measured: Grid): { patches: Patch[]; whole: Grid; usable: number } {
  const grid = filled(measured);
  const { axes, values } = grid;
  const noise = levelsOf([measured]).map(({ leastNoise }, v) =>
    Math.max(noiseVariances([measured], v)[0], leastNoise),
  );
  const counts = bumpCounts(axes.length);
  const shortest = counts.map((count) => Math.max(FEWEST_POINTS, 3 * count));
  const holed = values.filter((field) => field.some(Number.isNaN));
  const polynomials = new Map<string, Float64Array>();

  /**
   * The variance of the detail that the bumps along an axis would miss, over that of the noise. A cut is made only past 1,
   * since every bump vanishes at a seam, and what the field does across it is lost.
   */
  function unseen(window: Window, axis: number): number {
    const [from, to] = window[axis];
    const [size, stride, count] = [to - from, strideOf(axes, axis), counts[axis] + 1];
    const key = `${axis},${from},${to}`;
    if (!polynomials.has(key))
      polynomials.set(key, orthonormalPolynomials(axes[axis].subarray(from, to), count)[0]);
    const basis = polynomials.get(key)!;
    const starts = lineStarts(axes, window, axis, MOST_LINES);
    const line = new Float64Array(size);
    const freedom = starts.length * (size - count);
    const excesses = values.map((field, v) => {
      let left = 0;
      for (const start of starts) {
        for (let i = 0; i < size; i++) left += square((line[i] = field[start + i * stride] - field[start]));
        for (let m = 0; m < count; m++) {
          let part = 0;
          for (let i = 0; i < size; i++) part += basis[m * size + i] * line[i];
          left -= part * part;
        }
      }
      return left / (freedom * noise[v]) - 1;
    });
    return Math.max(...excesses);
  }

  function hasHole(window: Window): boolean {
    return holed.some((field) =>
      cellsAt(axes, window.map(indicesOf)).some((cell) => Number.isNaN(field[cell])),
    );
  }

  function cut(window: Window): Window[] {
    const isHoled = hasHole(window);
    const needs = window.map(([from, to], axis) => {
      const room = (to - from) / (2 * (isHoled ? FEWEST_POINTS : shortest[axis]));
      return room < 1 ? 0 : isHoled ? room : unseen(window, axis);
    });
    const axis = argmax(needs);
    if (!(needs[axis] >= 1)) return isHoled ? [] : [window];
    const [from, to] = window[axis];
    const middle = (from + to) >> 1;
    const halves: Window = [
      [from, middle],
      [middle, to],
    ];
    return halves.flatMap((half) => cut(window.map((range, a) => (a === axis ? half : range))));
  }

  const windows = axes
    .map(stretchesOf)
    .reduce<Window[]>(
      (all, stretches) => all.flatMap((some) => stretches.map((next) => [...some, next])),
      [[]],
    )
    .flatMap(cut);
  const most = Math.floor(MOST_VALUES / (values.length * counts.reduce((rows, count) => rows * count)));
  const all = windows.flatMap((window) => interleaved(window.map(indicesOf)));
  const kept = spreadOver(all.length, most).map((p) => all[p]);
  const grids = kept.map((indices) => subgrid(grid, indices));
  const isWhole = values.every((field, v) => field === measured.values[v]);
  return {
    patches:
      grids.length === 0
        ? []
        : patchesOf(grids, isWhole ? grids : kept.map((indices) => subgrid(measured, indices))),
    whole: grid,
    usable: windows.reduce((count, window) => count + cellCount(window), 0) / values[0].length,
  };
}

/** Parts the odd from the even points of the longest axis until few enough are left. Unlike a cut, that makes no seam. */
function interleaved(indices: number[][]): number[][][] {
  const lengths = indices.map(({ length }) => length);
  if (lengths.reduce((cells, length) => cells * length) <= MOST_CELLS) return [indices];
  const axis = argmax(lengths);
  return [0, 1].flatMap((parity) =>
    interleaved(
      indices.with(
        axis,
        indices[axis].filter((_, i) => i % 2 === parity),
      ),
    ),
  );
}

/** The stretches of an axis between its gaps, leaving out any that is too short. */
function stretchesOf(points: Float64Array): Window {
  const steps = points.subarray(1).map((point, i) => point - points[i]);
  const isGap = (i: number) =>
    steps[i] > GAP * median(steps.subarray(Math.max(0, i - NEIGHBOURS), i + NEIGHBOURS + 1));
  const edges = [0, ...Array.from(steps.keys()).flatMap((i) => (isGap(i) ? i + 1 : [])), points.length];
  return edges
    .slice(1)
    .map((to, i): Window[number] => [edges[i], to])
    .filter(([from, to]) => to - from >= FEWEST_POINTS);
}
