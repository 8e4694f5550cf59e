import type { Box } from '../../engine/numerics/box.ts';
import { clamp } from '../../engine/numerics/math.ts';
import { isField } from '../../engine/settings/schema.ts';
import type { Settings } from '../../engine/settings/types.ts';
import type { Place } from '../../engine/simulation/types.ts';

/** The two halves of a double tap or click come within this time, and this share of the box. */
const DOUBLE_TAP = { ms: 500, share: 0.1 };

export interface Tap {
  place: Place;
  at: number;
}

export function isDoubleTap(first: Tap, second: Tap, box: Box): boolean {
  return (
    second.at - first.at < DOUBLE_TAP.ms &&
    box.every(
      ([low, high], i) => Math.abs(second.place[i] - first.place[i]) <= DOUBLE_TAP.share * (high - low),
    )
  );
}

/** Drops the digits that no hand means, which keeps links short. */
export function tidyPick(place: Place, settings: Settings): Place {
  const box = Object.values(settings.range);
  return place.map((value, i) => {
    if (isField(settings)) return Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(3));
    const [low, high] = box[i];
    const decimals = clamp(3 - Math.floor(Math.log10(high - low)), 0, 100);
    return clamp(Number(value.toFixed(decimals)), low, high);
  });
}
