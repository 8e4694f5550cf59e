import { latinHypercube } from '../numerics/box.ts';
import type { Random } from '../numerics/random.ts';
import { argmax } from '../numerics/statistics.ts';
import type { FieldGrid } from './types.ts';

const FREE = 0;
const CROWDED = 1;
const TAKEN = 2;

/** Algorithm 2's candidates on a field, and its diversity filter. Distances are on the unit square. */
export class SitePool {
  private readonly columns: number;
  private readonly rows: number;
  private readonly radius: number;
  private readonly size: number;
  private readonly status: Uint8Array;
  /** Every allowed site, shuffled. The pool is the first `size` that are not taken. */
  private readonly order: Int32Array;

  constructor({ xs, ts }: FieldGrid, size: number, radius: number, random: Random, allowed?: Int32Array) {
    this.columns = xs.length;
    this.rows = ts.length;
    this.radius = radius;
    this.size = size;
    this.status = new Uint8Array(xs.length * ts.length);
    const total = allowed?.length ?? this.status.length;
    const shuffled = random.distinct(total, total);
    this.order = allowed ? shuffled.map((i) => allowed[i]) : shuffled;
  }

  /** Empty once every allowed site has been read. */
  candidates(): Int32Array {
    const sites = new Int32Array(Math.min(this.size, this.order.length));
    let count = 0;
    for (let i = 0; i < this.order.length && count < sites.length; i++) {
      if (this.status[this.order[i]] !== TAKEN) sites[count++] = this.order[i];
    }
    return sites.subarray(0, count);
  }

  /** The index of the best candidate that is clear of earlier readings, or else of the best of all. */
  best(sites: Int32Array, scores: Float64Array): number {
    const clear = argmax(scores.map((score, i) => (this.status[sites[i]] === FREE ? score : -Infinity)));
    return clear >= 0 ? clear : Math.max(0, argmax(scores));
  }

  isTaken(site: number): boolean {
    return this.status[site] === TAKEN;
  }

  take(site: number): void {
    const { columns, rows, radius, status } = this;
    const [row, column] = [Math.floor(site / columns), site % columns];
    const reach = Math.ceil(radius * rows);
    for (let r = Math.max(0, row - reach); r <= Math.min(rows - 1, row + reach); r++) {
      const up = (r - row) / (rows - 1);
      for (let c = 0; c < columns; c++) {
        const across = (c - column) / (columns - 1);
        if (up * up + across * across <= radius * radius) status[r * columns + c] ||= CROWDED;
      }
    }
    status[site] = TAKEN;
  }

  /** Takes the first sites: a Latin hypercube under the same filter, each moved to an allowed site. */
  seed(count: number, random: Random): number[] {
    const { columns, rows, order } = this;
    const targets = latinHypercube(
      [
        [0, columns],
        [0, rows],
      ],
      count,
      random,
    );
    return Array.from({ length: Math.min(count, order.length) }, (_, i) => {
      const [column, row] = [Math.floor(targets[2 * i]), Math.floor(targets[2 * i + 1])];
      let site = row * columns + column;
      if (order.length < columns * rows || this.status[site] !== FREE) site = this.nearestOpen(row, column);
      this.take(site);
      return site;
    });
  }

  private nearestOpen(row: number, column: number): number {
    const { columns, rows } = this;
    const sites = this.order.filter((site) => !this.isTaken(site));
    const closeness = Float64Array.from(sites).map((site) => {
      const [up, across] = [(Math.floor(site / columns) - row) / rows, ((site % columns) - column) / columns];
      return -(up * up + across * across);
    });
    return sites[this.best(sites, closeness)];
  }
}
