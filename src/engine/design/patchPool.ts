import { indicesOf } from '../numerics/grid.ts';
import { square } from '../numerics/math.ts';
import { argmax } from '../numerics/statistics.ts';
import { FIRST_LOOK, PATCH } from './patchShape.ts';

/** The indices of the times and of the positions that are read together. */
export type Sites = number[][];

/** A patch reads every time and every second position, and may start at every fourth time and eighth position. */
const STRIDES = [1, 2];
const STARTS = [4, 8];

/** The first look reads odd positions and patches even ones, so no value is paid for twice. */
export function firstLook(axes: Float64Array[]): Sites {
  const [times, positions] = FIRST_LOOK.map((count, axis) =>
    indicesOf([0, count]).map((i) => Math.round((i * (axes[axis].length - 2)) / (count - 1))),
  );
  return [times, positions.map((index) => index | 1)];
}

/** Where patches may be read. No two share a place, so that their noise is independent. */
export class PatchPool {
  /** By time, and then by position. */
  readonly patches: Sites[];
  /** The middle of each row and of each column of them. */
  readonly middles: number[][];
  private readonly isFree: boolean[];
  private readonly axes: Float64Array[];

  constructor(axes: Float64Array[]) {
    const [times, positions] = axes.map(({ length }, axis) => {
      const reach = (PATCH[axis] - 1) * STRIDES[axis];
      return indicesOf([0, Math.ceil((length - reach) / STARTS[axis])]).map((start) =>
        indicesOf([0, PATCH[axis]]).map((i) => start * STARTS[axis] + i * STRIDES[axis]),
      );
    });
    this.axes = axes;
    this.patches = times.flatMap((rows) => positions.map((columns) => [rows, columns]));
    this.middles = [times, positions].map((all, axis) =>
      all.map((along) => (axes[axis][along[0]] + axes[axis][along.at(-1)!]) / 2),
    );
    this.isFree = this.patches.map(() => true);
  }

  free(): number[] {
    return indicesOf([0, this.patches.length]).filter((patch) => this.isFree[patch]);
  }

  take(patch: number): void {
    const taken = this.patches[patch];
    this.patches.forEach((sites, other) => {
      if (sites.every((along, axis) => along[0] <= taken[axis].at(-1)! && along.at(-1)! >= taken[axis][0]))
        this.isFree[other] = false;
    });
  }

  /** As `[x, t]`. */
  middleOf(patch: number): number[] {
    const [ts, xs] = this.middles;
    return [xs[patch % xs.length], ts[Math.floor(patch / xs.length)]];
  }

  /** The free patch whose middle is nearest, on the unit square. */
  nearest(place: number[]): number {
    const [duration, length] = this.axes.map((points) => points.at(-1)! - points[0]);
    const free = this.free();
    const nearness = free.map((patch) => {
      const [x, t] = this.middleOf(patch);
      return -square((x - place[0]) / length) - square((t - place[1]) / duration);
    });
    return free[argmax(nearness)];
  }
}
