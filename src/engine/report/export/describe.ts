import type { Interval, Model } from '../../library/model.ts';
import { formatCoefficient, shapeOf } from '../print.ts';

export function formatInterval([low, high]: Readonly<Interval>): string {
  if (low === null) return high === null ? 'unbounded' : `at most ${formatCoefficient(high)}`;
  if (high === null) return `at least ${formatCoefficient(low)}`;
  // One digit more than the coefficient gets, so that the two ends differ.
  return [low, high].map((end) => formatCoefficient(end, [0, (high - low) / 10])).join(' to ');
}

/** The terms that a rival has and the model lacks, and the other way round. */
export function rivalChanges(
  model: Model,
  rival: Model,
): { variable: string; term: string; added: boolean }[] {
  return Object.keys(model).flatMap((variable) => {
    const only = (from: Model, other: Model, added: boolean) =>
      Object.keys(from[variable])
        .filter((term) => !Object.keys(other[variable]).some((each) => shapeOf(each) === shapeOf(term)))
        .map((term) => ({ variable, term, added }));
    return [...only(rival, model, true), ...only(model, rival, false)];
  });
}

/** A suggested value, with the digits that matter within its range. */
export function formatWithin(value: number, [low, high]: readonly [number, number] = [0, value]): string {
  return value === 0 || low === high
    ? String(value)
    : formatCoefficient(value, [0, Math.abs(high - low) / 100]);
}
