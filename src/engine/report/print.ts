import type { Interval, Intervals, Model, ModelSpace } from '../law/model.ts';
import { exponentOf, roundTo } from '../numerics/digits.ts';

/**
 * A coefficient with as many digits as its 95% interval supports: the last digit is the first that is
 * uncertain. It has at least two significant digits, so a small coefficient never prints as zero.
 */
export function formatCoefficient(value: number, interval?: Readonly<Interval>): string {
  // With no bound, only the first digits mean anything.
  const halfWidth =
    interval &&
    (interval[0] === null || interval[1] === null ? Math.abs(value) : (interval[1] - interval[0]) / 2);
  // A known number has no digits but its own.
  if (halfWidth === 0) return String(roundTo(value, 6)).replace('e+', 'e');
  const supported = halfWidth === undefined ? 4 : exponentOf(value) - exponentOf(halfWidth) + 1;
  const usual = Math.min(6, Math.max(2, supported));
  // Near one end, rounding must not take it out of its interval. The sign may be printed apart.
  const holds = (size: number) =>
    [size, -size].some((each) => (interval?.[0] ?? -Infinity) <= each && each <= (interval?.[1] ?? Infinity));
  const digits = usual + Number(usual < 6 && holds(value) && !holds(roundTo(value, usual)));
  const rounded = roundTo(value, digits);
  const exponent = exponentOf(rounded);
  if (exponent < -4 || exponent > 5) return rounded.toExponential(digits - 1).replace('e+', 'e');
  return rounded.toFixed(Math.max(0, digits - 1 - exponent));
}

export function formatInterval([low, high]: Readonly<Interval>): string {
  if (low === null) return high === null ? 'unbounded' : `at most ${formatCoefficient(high)}`;
  if (high === null) return `at least ${formatCoefficient(low)}`;
  // One digit more than the coefficient gets, so that the two ends differ.
  return [low, high].map((end) => formatCoefficient(end, [0, (high - low) / 10])).join(' to ');
}

/** A suggested value, with the digits that matter within its range. */
export function formatWithin(value: number, [low, high]: readonly [number, number] = [0, value]): string {
  return value === 0 || low === high
    ? String(value)
    : formatCoefficient(value, [0, Math.abs(high - low) / 100]);
}

const FITTED_NUMBER = /\d+\.\d{7,}(e[+-]?\d+)?/g;

/** A term's key with its fitted constants rounded for reading: `s/(0.8012+s)`. */
export function briefTerm(key: string): string {
  return key.replace(FITTED_NUMBER, (digits) =>
    String(roundTo(Number(digits), Number(digits) < 1000 ? 4 : 7)),
  );
}

/** The fitted constants in a term's key, each once, under the names that `shapeOf` gives them. */
export function fittedNumbersIn(key: string): { name: string; digits: string }[] {
  return [...new Set(key.match(FITTED_NUMBER))].map((digits, i) => ({ name: `κ${i + 1}`, digits }));
}

/** What two keys share if they are one shape with other constants: `s/(κ1+s)`. */
export function shapeOf(key: string, constants = fittedNumbersIn(key)): string {
  return key.replace(FITTED_NUMBER, (found) => constants.find(({ digits }) => digits === found)!.name);
}

/** `x'`, or for a map `next x`. A field's is `u_t`, or `u_tt` for the equation of its velocity u'. */
export function leftSide({ map, field }: Pick<ModelSpace, 'map' | 'field'>, variable: string): string {
  if (field) return variable.endsWith("'") ? `${variable.slice(0, -1)}_tt` : `${variable}_t`;
  return map ? `next ${variable}` : `${variable}'`;
}

/** One line of plain text for each equation: `x' = -10.0 x + 10.0 y`. */
export function printModel(
  model: Model,
  intervals?: Intervals,
  leftOf = (variable: string) => leftSide({}, variable),
): string[] {
  return Object.entries(model).map(([variable, terms]) => {
    const parts = Object.entries(terms).map(([term, value], i) => {
      const sign = i === 0 ? (value < 0 ? '-' : '') : value < 0 ? ' - ' : ' + ';
      const size = formatCoefficient(Math.abs(value), intervals?.[variable]?.[term]);
      return `${sign}${size}${term === '1' ? '' : ` ${briefTerm(term)}`}`;
    });
    return `${leftOf(variable)} = ${parts.join('') || '0'}`;
  });
}
