import { random } from './random.ts';
import type { Sampler } from './types.ts';

const POSITIONS = [0.25, 0.5, 0.75];

/** The grid columns at which the sensors stand. */
export function sensorColumns(columns: number): number[] {
  return POSITIONS.map((share) => Math.round(share * columns));
}

/** Stays at a few fixed places and reads them at random times (the paper's Figure 4). */
export const sensor: Sampler = {
  fields: {
    sites: ({ xs, ts }) =>
      Int32Array.from(
        sensorColumns(xs.length).flatMap((column) => Array.from(ts, (_, row) => row * xs.length + column)),
      ),
    score: random.fields!.score,
  },
};
