import type { Range } from '../../../engine/numerics/box.ts';
import { exponentOf, roundTo } from '../../../engine/numerics/digits.ts';
import type { Work } from '../../../engine/savedWork/work.ts';

export type NamedRange = Work['ranges'][number];

/** What a variable has spanned, and any start that the verdict `advised`, widened to round numbers. */
export function openingRange(name: string, [least, most]: Range, advised?: number): NamedRange {
  if (!Number.isFinite(most - least)) return { name, low: 0, high: 1 };
  // Noise takes an amount a little below zero, where no experiment can start.
  const floor = least < 0 && -least < (most - least) / 50 ? 0 : least;
  const [low, high] = [Math.min(floor, advised ?? floor), Math.max(most, advised ?? most)];
  const span = Math.max(high - low || Math.abs(high) || 1, 1e-10 * Math.abs(high), 1e-300);
  const step = Number(`1e${exponentOf(span / 2)}`);
  const [from, to] = [Math.floor(low / step), Math.floor(high / step) + 1];
  return { name, low: roundTo(from * step, 14), high: roundTo(to * step, 14) };
}
