// The four recordings of the Frank–Wolfe paper. Spans, steps, starts, degrees, row counts and solver
// numbers are the paper's. The parameters of the first three systems are our assumption.
import type { PublishedNumbers } from '../frankWolfe/published.ts';
import type { Box } from '../numerics/box.ts';
import type { RowPlan } from '../design/recordingRows.ts';

interface PaperRecording {
  start: number[];
  duration: number;
  dt: number;
  degree: number;
  /** One for each equation. */
  rows: RowPlan[];
  /** What the paper tuned by hand for each equation. */
  published: PublishedNumbers[];
}

export const PAPER_RECORDINGS: Record<string, PaperRecording> = {
  logistic: {
    start: [8e-8],
    duration: 10,
    dt: 0.001,
    degree: 9,
    rows: [{ interval: 100, systematic: 12, random: 30 }],
    published: [{ alpha: 3, iterations: 40_000, cutOff: 1e-4 }],
  },
  'lotka-volterra': {
    start: [1e-5, 5e-4],
    duration: 200,
    dt: 0.01,
    degree: 4,
    rows: [
      { interval: 30, systematic: 28, random: 6 },
      { interval: 150, systematic: 110, random: 8 },
    ],
    published: [
      { alpha: 500, iterations: 100_000, cutOff: 1e-6 },
      { alpha: 500, iterations: 10_200, cutOff: 1e-6 },
    ],
  },
  'cubic-oscillator': {
    start: [1, 1.8],
    duration: 10,
    dt: 0.001,
    degree: 4,
    rows: [
      { interval: 100, systematic: 30, random: 20 },
      { interval: 100, systematic: 30, random: 20 },
    ],
    published: [
      { alpha: 3, iterations: 3_000, cutOff: 2e-5 },
      { alpha: 10, iterations: 26_000, cutOff: 2e-5 },
    ],
  },
  lorenz: {
    start: [-152, 150, 300],
    duration: 10,
    dt: 0.001,
    degree: 3,
    rows: [
      { interval: 190, systematic: 20, random: 5 },
      { interval: 149, systematic: 52, random: 8 },
      { interval: 33, systematic: 6, random: 36 },
    ],
    published: [
      { alpha: 3.8, iterations: 70_000, cutOff: 1e-6 },
      { alpha: 14, iterations: 49_600, cutOff: 1e-6 },
      { alpha: 9.59, iterations: 68_000, cutOff: 1e-6 },
    ],
  },
};

/** Any other system starts near a corner of its box, off the diagonals, where it is seldom at rest. */
export function genericStart(box: Box): number[] {
  return box.map(([low, high], i) => low + (high - low) * (0.93 - 0.09 * i));
}
