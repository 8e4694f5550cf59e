import { NOISE_FLOOR } from '../fit/filter/noise.ts';
import { clamp } from '../numerics/math.ts';
import type { Replay } from './replay.ts';
import type { Sketched } from './tracks.ts';

/** How one measured variable compares with the simulated model. */
export interface Agreement {
  /** The root mean square of the residuals. */
  misfit: number;
  /** The share of the variable's variance that the model reproduces. */
  explained: number;
  /** Whether the residuals hold more than noise. */
  patterned: boolean;
}

/** Residuals are compared with the sum of this many before them, to catch both quick and slow patterns. */
const SPANS = [1, 6, 36];

/** How many standard errors of correlation make a pattern. */
const SIGNIFICANT = 4.5;

/** However many rows there are, a pattern must make up this share of the variance of the residuals. */
const NOTICEABLE = 0.01;

/** A pattern smaller than this many noise floors, or this share of the rounding step, is numerical error. */
const FLOORS = 5;
const ROUNDING = 0.45;

export function agreementOf(
  replays: Replay[],
  v: number,
  { scales, mostNoise, resolutions, growths }: Sketched,
): Agreement {
  const scale = scales[v];
  const products = SPANS.map(() => 0);
  const pairs = SPANS.map(() => 0);
  let plain = 0;
  let squares = 0;
  let count = 0;
  for (const { stretch, simulated, windows } of replays) {
    const [column, model] = [stretch.columns[v], simulated[v]];
    for (const { from, to } of windows) {
      // totals[k] is the sum of the window's first k residuals.
      const totals = [0];
      for (let row = from; row < to; row++) {
        if (Number.isNaN(column[row])) continue;
        // A row that the model never reached counts as badly missed.
        const missed = Number.isNaN(model[row]) ? 3 : clamp((column[row] - model[row]) / scale, -10, 10);
        const residual = missed / Math.sqrt(1 + (growths[v] * model[row] * model[row] || 0));
        plain += missed * missed;
        const k = totals.length - 1;
        for (let s = 0; s < SPANS.length; s++) {
          const span = Math.min(SPANS[s], k);
          products[s] += residual * (totals[k] - totals[k - span]);
          pairs[s] += span;
        }
        totals.push(totals[k] + residual);
        squares += residual * residual;
        count++;
      }
    }
  }
  const variance = squares / Math.max(1, count);
  const least = Math.max(FLOORS * NOISE_FLOOR, (ROUNDING * resolutions[v]) / scale);
  const isCorrelated = products.some(
    (product, s) =>
      product > SIGNIFICANT * variance * Math.sqrt(pairs[s]) &&
      product > Math.max(least * least, NOTICEABLE * variance) * pairs[s],
  );
  // With few rows a correlation cannot be shown, but a model can still do worse than any noise would explain.
  const isLarge = variance > least * least && scale * Math.sqrt(variance) > 1.5 * mostNoise[v];
  return {
    misfit: scale * Math.sqrt(plain / Math.max(1, count)),
    explained: Math.max(0, 1 - plain / Math.max(1, count)),
    patterned: isCorrelated || isLarge,
  };
}

/** Whether what is left of a variable outweighs what the model reproduces. */
export function isSwamped({ explained }: Agreement): boolean {
  return explained < 0.5;
}

/** The shares of variance that the model leaves, summed over the variables. */
export function unexplained(agreements: Agreement[]): number {
  return agreements.reduce((total, { explained }) => total + 1 - explained, 0);
}
