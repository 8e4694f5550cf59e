// What the values, and the residuals of a first fit, say about the noise itself: stray values, and noise that grows with size.
import { clamp, log, square } from '../numerics/math.ts';
import { median } from '../numerics/statistics.ts';
import type { Replay } from './replay.ts';
import type { Dataset } from './types.ts';

/** A cell, alone or in a short burst, that is far from the model while the rows beside are close. */
export interface Stray {
  run: number;
  row: number;
  variable: number;
}

/** A stray is this many times as far from the model as is typical, both nearby and overall. */
const FAR = 9;
const NEARBY = 5;

/** A burst of strays has this many rows at most, and at most a tenth of its stretch. */
const LONGEST_BURST = 5;

/** Beyond this share of a column, far values are a kind of noise and not mistakes. */
const MOST_STRAYS = 0.05;

/** The variance at a column's typical size, over that at zero and less one, for the noises that are tried. */
const GROWTHS = [1, 4, 16, 64, 256];

/** The gain in −2 log likelihood that growing noise must bring. */
const CONVINCING = 20;

/** Wild values lie beyond an empty span this many times as wide as the range of all the others. */
const WILD = 5;
const MOST_WILD = 0.1;

/** Strays that need no model to show, such as −999 for a failed reading. A first fit would chase them. */
export function findWild({ runs }: Dataset, variable: number): Stray[] {
  const parts = runs.map(({ columns }) => columns[variable]);
  const sample = Float64Array.from(sampleOf(parts)).sort();
  if (sample.length < 2 / MOST_WILD) return [];
  const cut = Math.floor(MOST_WILD * sample.length);
  let [low, high] = [sample[cut], sample[sample.length - 1 - cut]];
  if (low === high) return [];
  // The range takes in every value within its reach, until none is left.
  for (let range = 0; high - low > range;) {
    range = high - low;
    const [least, most] = [low - WILD * range, high + WILD * range];
    for (const values of parts) {
      for (const value of values) {
        if (value < low && value >= least) low = value;
        if (value > high && value <= most) high = value;
      }
    }
  }
  const wild: Stray[] = [];
  for (const [run, values] of parts.entries()) {
    for (let row = 0, burst = 0; row < values.length; row++) {
      if (values[row] < low || values[row] > high) {
        if (++burst > longestBurst(values.length)) return [];
        wild.push({ run, row, variable });
      } else if (!Number.isNaN(values[row])) burst = 0;
    }
  }
  return wild;
}

function longestBurst(rows: number): number {
  return clamp(rows / 10, 1, LONGEST_BURST);
}

export function findStrays(replays: Replay[], variable: number, scale: number): Stray[] {
  const residuals = replays.map(({ stretch, simulated }) =>
    simulated[variable].map((value, row) => Math.abs(stretch.columns[variable][row] - value)),
  );
  const sample = sampleOf(residuals);
  const least = Math.max(FAR * median(sample), 0.005 * scale);
  const strays: Stray[] = [];
  let rows = 0;
  let bursts = 0;
  residuals.forEach((sizes, r) => {
    const { run, from } = replays[r].stretch;
    rows += sizes.length;
    for (let row = 0; row < sizes.length; row++) {
      if (!(sizes[row] > least)) continue;
      const length = burstAt(sizes, row, least);
      if (length === 0) continue;
      bursts++;
      for (let k = row; k < row + length; k++) {
        if (!Number.isNaN(sizes[k])) strays.push({ run, row: from + k, variable });
      }
      row += length - 1;
    }
  });
  return bursts <= 1 || strays.length <= MOST_STRAYS * rows ? strays : [];
}

/** How many rows from `row` on stand out together from those around them. Zero if none do. */
function burstAt(sizes: Float64Array, row: number, least: number): number {
  const longest = Math.min(longestBurst(sizes.length), sizes.length - row);
  let smallest = Infinity;
  for (let length = 1; length <= longest; length++) {
    const end = row + length;
    if (sizes[end - 1] < smallest) smallest = sizes[end - 1];
    if (smallest <= least) break;
    if (smallest <= 3 * Math.max(sizes[row - 1] || 0, sizes[end] || 0)) continue;
    const before = sizes.subarray(Math.max(0, row - NEARBY), row);
    const around = [...before, smallest, ...sizes.subarray(end, end + NEARBY)].filter(Number.isFinite);
    if (around.length > NEARBY && smallest > FAR * median(around)) return length;
  }
  return 0;
}

/** The dataset with these cells missing. Only the columns that change are copied. */
export function withoutStrays(dataset: Dataset, strays: Stray[]): Dataset {
  const runs = dataset.runs.map(({ times, columns }) => ({ times, columns: [...columns] }));
  for (const { run, row, variable } of strays) {
    const { columns } = runs[run];
    if (columns[variable] === dataset.runs[run].columns[variable])
      columns[variable] = columns[variable].slice();
    columns[variable][row] = NaN;
  }
  return { ...dataset, runs };
}

/**
 * The g for which the noise's variance is most like 1 + g x², or zero if it may as well be the same everywhere.
 * It is judged on differences of residuals, which a smooth error of the model hardly touches.
 */
export function findGrowth(replays: Replay[], variable: number, scale: number): number {
  const sizes: number[] = [];
  const errors: number[] = [];
  const stride = Math.ceil(replays.reduce((count, { stretch }) => count + stretch.times.length, 0) / 5000);
  let smooth = 0;
  for (const { stretch, simulated } of replays) {
    const [column, model] = [stretch.columns[variable], simulated[variable]];
    for (let row = 1; row < model.length; row += stride) {
      const [last, now] = [column[row - 1] - model[row - 1], column[row] - model[row]];
      if (Number.isNaN(now - last)) continue;
      sizes.push((square(model[row - 1]) + square(model[row])) / 2);
      errors.push(square(now - last));
      smooth += square(now + last);
    }
  }
  const total = errors.reduce((sum, error) => sum + error, 0);
  if (!(total > 0.3 * smooth && total > errors.length * square(1e-3 * scale))) return 0;
  const typical = sizes.reduce((sum, size) => sum + size, 0) / sizes.length;
  const deviance = (growth: number) => {
    let squares = 0;
    let logs = 0;
    sizes.forEach((size, k) => {
      squares += errors[k] / (1 + growth * size);
      logs += log(1 + growth * size);
    });
    return sizes.length * log(squares) + logs;
  };
  let best = { growth: 0, deviance: deviance(0) - CONVINCING };
  for (const growth of GROWTHS.map((ratio) => ratio / typical)) {
    const found = deviance(growth);
    if (found < best.deviance) best = { growth, deviance: found };
  }
  return best.growth;
}

function sampleOf(parts: Float64Array[]): number[] {
  const stride = Math.ceil(parts.reduce((count, { length }) => count + length, 0) / 2000);
  const sample: number[] = [];
  let seen = 0;
  for (const part of parts) {
    for (let k = 0; k < part.length; k++)
      if (seen++ % stride === 0 && !Number.isNaN(part[k])) sample.push(part[k]);
  }
  return sample;
}
