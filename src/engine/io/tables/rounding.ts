import { square } from '../../numerics/math.ts';

/** Fewer uneven times could lie close to an even grid by chance. */
const FEWEST_ROWS = 20;
const FEWEST_TIES = 5;
const TIMES_SAMPLED = 2000;

/**
 * The times of a steady clock, if those of these rows are just that clock's with digits cut off. Undefined
 * if they should stand as they are. The rows are in order of time.
 */
export function unroundedTimes(
  rows: number[],
  allTimes: Float64Array,
  columns: Float64Array[],
): Float64Array | undefined {
  const times = Float64Array.from(rows, (row) => allTimes[row]);
  const starts = [...times.keys()].filter((i) => times[i] !== times[i - 1]);
  if (rows.length < FEWEST_ROWS || starts.length < 3) return undefined;
  const hasTies = starts.length < rows.length;
  const gap = starts.reduce((least, i) => (i ? Math.min(least, times[i] - times[i - 1]) : least), Infinity);
  const areTiesInOrder = hasTies && followTheTrend(rows, starts, columns);
  const { finest, lastDigit } = digitsOf(times);
  // A clock may also be cut to whole minutes, which its digits do not show.
  const grid = evenGrid(times, (time) => Math.max(lastDigit(time), areTiesInOrder ? gap : 0));
  if (!grid) return areTiesInOrder ? spreadTies(times, starts, gap) : undefined;
  const step = grid[1] - grid[0];
  // Whole numbers are often a schedule, such as every Monday and Thursday.
  const isFinelyRounded = finest < 1 && step > 2 * finest;
  const isExact = grid.every((time, i) => Math.abs(time - times[i]) < step / 200);
  return !isExact && (areTiesInOrder || isFinelyRounded) ? grid : undefined;
}

/** The size of the last digit written, whether the instrument keeps so many decimals or so many digits in all. */
function digitsOf(times: Float64Array): { finest: number; lastDigit: (time: number) => number } {
  let [lowest, digits] = [Infinity, 1];
  for (let i = 0; i < times.length; i += Math.ceil(times.length / TIMES_SAMPLED) | 1) {
    if (times[i] === 0) continue;
    const [mantissa, exponent] = Math.abs(times[i]).toExponential(13).split('e');
    const length = mantissa.replace('.', '').replace(/0+$/, '').length;
    digits = Math.max(digits, length);
    lowest = Math.min(lowest, Number(exponent) - length + 1);
  }
  const [finest, reach] = [Number(`1e${lowest}`), Number(`1e${digits}`)];
  function lastDigit(time: number): number {
    let unit = finest;
    while (unit * reach <= Math.abs(time)) unit *= 10;
    return unit;
  }
  return { finest, lastDigit };
}

/** The least-squares line through the times, if each could have been rounded or cut from it. */
function evenGrid(times: Float64Array, unitAt: (time: number) => number): Float64Array | undefined {
  const units = times.map(unitAt);
  const weighted = (value: (i: number) => number) =>
    units.reduce((total, unit, i) => total + value(i) / square(unit / units[0]), 0);
  const weight = weighted(() => 1);
  const [row, time] = [weighted((i) => i) / weight, weighted((i) => times[i] - times[0]) / weight];
  const step = weighted((i) => (i - row) * (times[i] - times[0] - time)) / weighted((i) => square(i - row));
  const grid = times.map((_, i) => times[0] + time + step * (i - row));
  return grid.every((exact, i) => Math.abs(exact - times[i]) <= 0.75 * units[i]) ? grid : undefined;
}

/**
 * Replicates at one time differ at random. Rows that only share a rounded time move on as the times around
 * them do, so that the trend explains most of the change from the first of them to the last.
 */
function followTheTrend(rows: number[], starts: number[], columns: Float64Array[]): boolean {
  const ends = [...starts.slice(1), rows.length];
  return columns.some((values) => {
    const middle = (k: number) => (values[rows[starts[k]]] + values[rows[ends[k] - 1]]) / 2;
    let [ties, total, unexplained] = [0, 0, 0];
    for (let k = 1; k + 1 < starts.length; k++) {
      const count = ends[k] - starts[k];
      const change = values[rows[ends[k] - 1]] - values[rows[starts[k]]];
      const trend = ((middle(k + 1) - middle(k - 1)) / 2) * ((count - 1) / count);
      if (count === 1 || Number.isNaN(change + trend)) continue;
      ties++;
      total += square(change);
      unexplained += square(change - trend);
    }
    return ties >= FEWEST_TIES && unexplained < total / 4;
  });
}

/** Where the clock skips or wavers, the rows under each of its times are spaced evenly around that time. */
function spreadTies(times: Float64Array, starts: number[], gap: number): Float64Array {
  const spread = times.slice();
  starts.forEach((start, k) => {
    const count = (starts[k + 1] ?? times.length) - start;
    for (let j = 0; j < count; j++) spread[start + j] += (gap * (j - (count - 1) / 2)) / count;
  });
  return spread;
}
