import type { VectorField } from '../numerics/ode.ts';
import { TermEvaluator } from './evaluate.ts';
import { type Library, termNames } from './library.ts';

/** A value for some of the terms of each variable's equation, by name. */
export type ByTerm<Value> = Record<string, Record<string, Value>>;

/** Each variable's non-zero terms: `{ x: { x: -10, y: 10 } }`. */
export type Model = ByTerm<number>;

/** The 95% interval of each of a model's terms. */
export type Intervals = ByTerm<[low: number, high: number]>;

/**
 * What a model is made from. Its coefficients are one flat array, an equation after another:
 * term j of equation e is at `e * library.terms.length + j`.
 */
export interface ModelSpace {
  /** The left-hand sides. For an ODE these are the library's first symbols, and any others are inputs. */
  variables: string[];
  library: Library;
}

/** Collects `pick(index)` by name, leaving out the terms for which it gives undefined. */
export function byTerm<Value>(
  { variables, library }: ModelSpace,
  pick: (index: number) => Value | undefined,
): ByTerm<Value> {
  const names = termNames(library);
  const termsOf = (e: number) =>
    names.map((name, j) => [name, pick(e * names.length + j)]).filter(([, value]) => value !== undefined);
  // Object.fromEntries keeps a column named __proto__ as an ordinary key.
  return Object.fromEntries(variables.map((variable, e) => [variable, Object.fromEntries(termsOf(e))]));
}

export function toModel(space: ModelSpace, coefficients: ArrayLike<number>): Model {
  return byTerm(space, (i) => coefficients[i] || undefined);
}

/** The flat coefficients of a model. Terms outside the library are left out. */
export function toCoefficients({ variables, library }: ModelSpace, model: Model): Float64Array {
  const names = termNames(library);
  const coefficients = new Float64Array(variables.length * names.length);
  variables.forEach((variable, e) => {
    names.forEach((name, j) => {
      if (Object.hasOwn(model[variable], name)) coefficients[e * names.length + j] = model[variable][name];
    });
  });
  return coefficients;
}

export function countTerms(model: Model): number {
  return Object.values(model).reduce((count, terms) => count + Object.keys(terms).length, 0);
}

/** The right-hand side of an ODE model. `inputsAt` writes the inputs after the state in `point`. */
export function modelField(
  { variables, library }: ModelSpace,
  coefficients: ArrayLike<number>,
  inputsAt?: (time: number, point: Float64Array) => void,
): VectorField {
  const size = library.terms.length;
  const used = library.terms.flatMap((_, j) =>
    variables.some((_, e) => coefficients[e * size + j] !== 0) ? [j] : [],
  );
  const evaluator = new TermEvaluator({ ...library, terms: used.map((j) => library.terms[j]) });
  const weights = Float64Array.from(variables.flatMap((_, e) => used.map((j) => coefficients[e * size + j])));
  const point = new Float64Array(library.symbols.length);
  const values = new Float64Array(used.length);
  return (state, rate, time) => {
    for (let e = 0; e < variables.length; e++) point[e] = state[e];
    inputsAt?.(time, point);
    evaluator.values(point, 0, values, 0);
    for (let e = 0; e < variables.length; e++) {
      let total = 0;
      for (let j = 0; j < values.length; j++) total += weights[e * values.length + j] * values[j];
      rate[e] = total;
    }
  };
}
