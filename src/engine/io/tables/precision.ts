// A pasted table has the digits that its sheet showed, and the workbook has all that it stored. Both hold the same rows.
import { exponentOf } from '../../numerics/digits.ts';

const SAMPLED = 200;
/** Values with fewer steps than this between their ends could match those of a separate run by chance. */
const FEWEST_STEPS = 20;

/** How a column was written. Its format fixed either the power of ten of the last digit, or the number of digits. */
interface Precision {
  last: number;
  digits: number;
}

/** A function that rounds as the coarsest of these columns was rounded. */
export function roundingOf(columns: ArrayLike<number>[]): (value: number) => number {
  const all = columns.flatMap((values) => precisionOf(values) ?? []);
  const [last, digits] = [
    Math.max(...all.map((each) => each.last)),
    Math.min(...all.map((each) => each.digits)),
  ];
  if (all.every((each) => each.last === last) || all.every((each) => each.digits === digits))
    return (value) => value;
  return (value) => {
    if (!Number.isFinite(value)) return value;
    const place = Math.max(last, exponentOf(value) - digits + 1);
    const steps = Math.round(Math.abs(value) / Number(`1e${place}`));
    return Math.sign(value) * Number(`${steps}e${place}`) + 0;
  };
}

function precisionOf(values: ArrayLike<number>): Precision | undefined {
  let [last, digits, low, high] = [Infinity, 0, Infinity, -Infinity];
  const count = Math.min(SAMPLED, values.length);
  for (let k = 0; k < count; k++) {
    const value = values[Math.floor((k * values.length) / count)];
    if (!value) continue;
    const own = value.toExponential().replace(/e.*|\D/g, '').length;
    [last, digits] = [Math.min(last, exponentOf(value) - own + 1), Math.max(digits, own)];
    [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  return high - low >= FEWEST_STEPS * Number(`1e${last}`) ? { last, digits } : undefined;
}
