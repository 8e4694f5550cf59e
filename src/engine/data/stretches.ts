import { quantile } from '../numerics/statistics.ts';
import type { DataRun, Dataset } from './types.ts';

/** Rows `from` up to `to` of a run, in which no column has a gap. Its columns are views of the run's. */
export interface Stretch extends DataRun {
  run: number;
  from: number;
}

/** A pause this many times as long as those around it is a gap. */
const GAP = 5;
const NEIGHBOURS = 5;

/** Cuts each run at its gaps, whether in time or in one column. Pieces under `fewest` rows are left out. */
export function splitAtGaps({ runs }: Dataset, fewest: number): Stretch[] {
  return runs.flatMap(({ times, columns }, run) => {
    // Whether the step from each row to the next is unusable.
    const broken = new Uint8Array(times.length);
    for (const column of columns) markGaps(times, column, broken);
    const stretches: Stretch[] = [];
    for (let from = 0, to = 1; to <= times.length; to++) {
      if (to < times.length && !broken[to - 1]) continue;
      const views = columns.map((column) => column.subarray(from, to));
      if (to - from >= fewest && views.every((view) => view.some(Number.isFinite))) {
        stretches.push({ run, from, times: times.subarray(from, to), columns: views });
      }
      from = to;
    }
    return stretches;
  });
}

/** The median time between rows, from a sample of them. */
export function typicalStep(stretches: { times: Float64Array }[]): number {
  const total = stretches.reduce((count, { times }) => count + times.length - 1, 0);
  const stride = Math.ceil(total / 2000);
  const steps: number[] = [];
  let seen = 0;
  for (const { times } of stretches) {
    for (let k = 1; k < times.length; k++) if (seen++ % stride === 0) steps.push(times[k] - times[k - 1]);
  }
  return quantile(steps, 0.5);
}

function markGaps(times: Float64Array, column: Float64Array, broken: Uint8Array): void {
  // The first and last rows count as measured, so that a long blank at either end is a gap too.
  const rows = new Int32Array(times.length);
  let count = 0;
  for (let k = 0; k < times.length; k++) {
    if (k === 0 || k === times.length - 1 || !Number.isNaN(column[k])) rows[count++] = k;
  }
  for (let k = 1; k < count; k++) {
    const first = Math.max(0, k - 1 - NEIGHBOURS);
    const last = Math.min(count - 1, k + NEIGHBOURS);
    const pause = times[rows[k]] - times[rows[k - 1]];
    const around = (times[rows[last]] - times[rows[first]] - pause) / (last - first - 1);
    if (last - first > 3 && pause > GAP * around) broken.fill(1, rows[k - 1], rows[k]);
  }
}
