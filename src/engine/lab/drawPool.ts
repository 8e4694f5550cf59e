import type { Place } from '../link/types.ts';
import { minMaxScaled } from '../numerics/arrays.ts';
import type { Drawing } from './types.ts';

const MOST_DRAWN = 400;

/** A pool is in random order, so its first candidates are a fair sample of it. */
export function drawPool(
  scores: Float64Array,
  winner: number,
  placeOf: (index: number) => Place,
): Drawing['pool'] {
  const scaled = minMaxScaled(scores);
  const shown = Array.from({ length: Math.min(MOST_DRAWN, scores.length) }, (_, i) => i);
  if (winner >= MOST_DRAWN) shown[0] = winner;
  return { places: shown.map(placeOf), scores: shown.map((i) => scaled[i]) };
}
