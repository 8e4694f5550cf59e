// The samplers of a recording. They give row indices from 1: row 0 is the start, which says nothing.
import { InputError } from '../errors.ts';
import { columnOf, rowOf } from '../numerics/arrays.ts';
import type { Rows } from '../numerics/gram.ts';
import type { Random } from '../numerics/random.ts';
import { argmax, rms } from '../numerics/statistics.ts';
import { formatCount } from '../words.ts';

/** `systematic` rows that lie `interval` apart from the first, and `random` more from anywhere. */
export interface RowPlan {
  interval: number;
  systematic: number;
  random: number;
}

/** Neighbouring rows are nearly the same, so `information` weighs about this many, evenly spread. */
const CANDIDATES = 1000;

/** The prior is never more than this many times wider than the noise, to keep the updates accurate. */
const MOST_SIGNAL_TO_NOISE = 1e6;

function checkCount(wanted: number, available: number): void {
  if (wanted <= available) return;
  throw new InputError(
    `An equation asks for ${formatCount(wanted)} rows, but the recording has only ${formatCount(available)}. Ask for fewer rows (the budget), or record more samples.`,
  );
}

/** The paper's sampler. The evenly spaced rows come first. Their interval shrinks if it does not fit. */
export function systematicRows(plan: RowPlan, available: number, random: Random): number[] {
  const wanted = plan.systematic + plan.random;
  checkCount(wanted, available);
  const interval = Math.min(plan.interval, Math.floor((available - 1) / Math.max(1, plan.systematic - 1)));
  const rows = new Set(Array.from({ length: plan.systematic }, (_, i) => 1 + i * interval));
  for (const index of random.distinct(wanted, available)) if (rows.size < wanted) rows.add(1 + index);
  return [...rows];
}

/**
 * Takes rows one at a time, each the one that adds most to the log-determinant of the information about
 * the whole library. The prior says that any one term might be as large as the signal, so that noisy
 * rows are not spent on distinctions that they could never draw.
 */
export function informativeRows(rows: Rows, wanted: number, signalToNoise: number): number[] {
  const available = rows.count - 1;
  checkCount(wanted, available);
  const size = rows.design.length / rows.count;
  const count = Math.min(available, Math.max(CANDIDATES, 2 * wanted));
  const indices = Array.from({ length: count }, (_, i) => Math.ceil(((i + 1) * available) / count));

  // Each candidate is kept in coordinates where the coefficients' covariance is the identity.
  const candidates = new Float64Array(count * size);
  indices.forEach((row, i) => candidates.set(rowOf(rows.design, size, row), i * size));
  for (let j = 0; j < size; j++) {
    const scale = Math.min(signalToNoise, MOST_SIGNAL_TO_NOISE) / (rms(columnOf(candidates, size, j)) || 1);
    for (let i = j; i < candidates.length; i += size) candidates[i] *= scale;
  }
  const variances = new Float64Array(count);
  condition(candidates, variances, new Float64Array(size), 0);

  return Array.from({ length: wanted }, () => {
    const best = argmax(variances);
    const variance = variances[best];
    variances[best] = -Infinity;
    condition(candidates, variances, rowOf(candidates, size, best).slice(), variance);
    return indices[best];
  });
}

/** Potter's square-root update for taking one row, which loses half as many digits as the usual one. */
function condition(candidates: Float64Array, variances: Float64Array, row: Float64Array, variance: number) {
  const size = row.length;
  const shrink = 1 / (1 + variance + Math.sqrt(1 + variance));
  for (let i = 0, from = 0; i < variances.length; i++, from += size) {
    if (variances[i] === -Infinity) continue;
    let overlap = 0;
    for (let j = 0; j < size; j++) overlap += candidates[from + j] * row[j];
    let total = 0;
    for (let j = 0; j < size; j++) {
      const value = (candidates[from + j] -= shrink * overlap * row[j]);
      total += value * value;
    }
    variances[i] = total;
  }
}
