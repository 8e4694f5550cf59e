import type { Round } from '../simulation/types.ts';
import { hashText } from '../numerics/hash.ts';

/** A short digest of a round's pick and coefficients, to the last bit. */
export function fingerprintOf({ points, chosen, model }: Round): string {
  return hashText(JSON.stringify([points, chosen, model]))
    .toString(36)
    .padStart(7, '0');
}
