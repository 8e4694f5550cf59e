import { InputError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { formatCount } from '../../words.ts';

/** The fewest points along an axis that show both a fourth derivative and the noise. */
export const FEWEST_POINTS = 8;

/** Call this before making room for the values. */
export function checkFieldSize(cells: number, variables: number): void {
  if (variables > LIMITS.coupledFields) {
    throw new InputError(
      `There are ${variables} fields, and the limit is ${LIMITS.coupledFields}. Choose which to use.`,
      'columns',
    );
  }
  if (cells * variables <= LIMITS.fieldValues) return;
  throw new InputError(
    `There are ${formatCount(cells * variables)} values, and the limit is ${formatCount(LIMITS.fieldValues)}. Keep fewer times or positions.`,
    'past-limit',
  );
}
