import type { Model } from '../../library/model.ts';
import { formatCoefficient } from '../print.ts';

export function formatInterval(interval: [number, number]): string {
  const halfWidth = (interval[1] - interval[0]) / 2;
  // One digit more than the coefficient gets, so that the two ends differ.
  return interval.map((end) => formatCoefficient(end, [0, halfWidth / 5])).join(' to ');
}

/** A probability that never rounds to a certainty. */
export function formatChance(probability: number): string {
  return probability > 0.99 ? '>99%' : probability < 0.01 ? '<1%' : `${Math.round(100 * probability)}%`;
}

/** The terms that a rival has and the model lacks, and the other way round. */
export function rivalChanges(
  model: Model,
  rival: Model,
): { variable: string; term: string; added: boolean }[] {
  return Object.keys(model).flatMap((variable) => {
    const only = (from: Model, other: Model, added: boolean) =>
      Object.keys(from[variable])
        .filter((term) => !Object.hasOwn(other[variable], term))
        .map((term) => ({ variable, term, added }));
    return [...only(rival, model, true), ...only(model, rival, false)];
  });
}

/** A suggested value, with the digits that matter within its range. */
export function formatWithin(value: number, [low, high]: readonly [number, number] = [0, value]): string {
  return value === 0 ? '0' : formatCoefficient(value, [0, Math.abs(high - low) / 100]);
}
