// A law in plain terms: inner constants written as numbers, and products multiplied out.
import { expand, type Summand } from '../expression/expand.ts';
import { type Library, powersOf, termNames } from '../law/library.ts';
import {
  byTerm,
  coefficientCount,
  type Interval,
  type Intervals,
  type Model,
  type ModelSpace,
  withValues,
} from '../law/model.ts';
import { remembered } from '../numerics/memo.ts';
import type { Spelled } from '../verdict/extrapolation.ts';

/** Which of a library's terms are plain as they stand. */
const plainTerms = remembered(({ terms, symbols, origins }: Library) =>
  terms.map((term) => !origins && powersOf(term, symbols) !== undefined),
);

/** A plain term of one equation. It is in proportion to the parameter at `index`. */
export type Part = Summand & { equation: number; index: number };

export function partsOf({ space, parameters }: Spelled): Part[] {
  const { terms, symbols } = space.library;
  const names = termNames(space.library);
  return Array.from({ length: coefficientCount(space) }, (_, index) => index).flatMap((index) => {
    if (parameters[index] === 0) return [];
    const j = index % terms.length;
    const parts = plainTerms(space.library)[j]
      ? [{ coefficient: 1, term: terms[j], name: names[j] }]
      : expand(withValues(space, parameters, terms[j]), symbols);
    return parts.map((part) => ({ ...part, equation: Math.floor(index / terms.length), index }));
  });
}

export function modelOf(law: Spelled): Model {
  const equations = law.space.variables.map(() => new Map<string, number>());
  for (const { equation, name, coefficient, index } of partsOf(law)) {
    equations[equation].set(name, (equations[equation].get(name) ?? 0) + coefficient * law.parameters[index]);
  }
  return Object.fromEntries(
    law.space.variables.map((variable, e) => [variable, Object.fromEntries(equations[e])]),
  );
}

export function intervalOf(low: number, high: number): Interval {
  return [Number.isFinite(low) ? low : null, Number.isFinite(high) ? high : null];
}

export function intervalsOf(
  space: ModelSpace,
  { coefficients, low, high }: Record<'coefficients' | 'low' | 'high', Float64Array>,
): Intervals {
  return byTerm(space, (i) => (coefficients[i] ? intervalOf(low[i], high[i]) : undefined));
}
