// What the residuals of a first fit say about the noise itself: stray values, and noise that grows with size.
import { log, square } from '../numerics/math.ts';
import { median } from '../numerics/statistics.ts';
import type { Replay } from './replay.ts';
import type { Dataset } from './types.ts';

/** A cell that is far from the model while its neighbours are close. */
export interface Stray {
  run: number;
  row: number;
  variable: number;
}

/** A stray is this many times as far from the model as is typical, both nearby and overall. */
const FAR = 9;
const NEARBY = 5;

/** Beyond this share of a column, far values are a kind of noise and not mistakes. */
const MOST_STRAYS = 0.05;

/** The variance at a column's typical size, over that at zero and less one, for the noises that are tried. */
const GROWTHS = [1, 4, 16, 64, 256];

/** The gain in −2 log likelihood that growing noise must bring. */
const CONVINCING = 20;

export function findStrays(replays: Replay[], variable: number, scale: number): Stray[] {
  const residuals = replays.map(({ stretch, simulated }) =>
    simulated[variable].map((value, row) => Math.abs(stretch.columns[variable][row] - value)),
  );
  const sample = sampleOf(residuals);
  const least = Math.max(FAR * median(sample), 0.005 * scale);
  const strays: Stray[] = [];
  let rows = 0;
  residuals.forEach((sizes, r) => {
    const { run, from } = replays[r].stretch;
    rows += sizes.length;
    for (let row = 0; row < sizes.length; row++) {
      if (!(sizes[row] > least)) continue;
      const around = sizes.slice(Math.max(0, row - NEARBY), row + NEARBY + 1).filter(Number.isFinite);
      const beside = Math.max(sizes[row - 1] || 0, sizes[row + 1] || 0);
      const isAlone = around.length > NEARBY && sizes[row] > Math.max(FAR * median(around), 3 * beside);
      if (isAlone) strays.push({ run, row: from + row, variable });
    }
  });
  return strays.length <= Math.max(1, MOST_STRAYS * rows) ? strays : [];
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
