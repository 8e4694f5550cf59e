import { number, substitute } from '../expression/build.ts';
import type { Expression } from '../expression/syntax.ts';
import { type InnerConstant, type Library, RUN, termNames } from './library.ts';

/** A value for some of the terms of each variable's equation, by name. */
export type ByTerm<Value> = Record<string, Record<string, Value>>;

/** Each variable's non-zero terms: `{ x: { x: -10, y: 10 } }`. */
export type Model = ByTerm<number>;

/** An end is null where the data give no bound. */
export type Interval = [low: number | null, high: number | null];

/** The 95% interval of each of a model's terms. */
export type Intervals = ByTerm<Interval>;

/** A named or inner constant. An end is null where the data give no bound. */
export interface Parameter {
  value: number;
  low: number | null;
  high: number | null;
}

/**
 * What a model is made from. Its parameters are one flat array: the coefficients, an equation after another,
 * and then the library's inner constants. Term j of equation e is at `e * library.terms.length + j`.
 */
export interface ModelSpace {
  /** The left-hand sides. For an ODE these are the library's first symbols, and any others are inputs. */
  variables: string[];
  library: Library;
  /** Whether the equations give the next row's values, and not rates. */
  map?: boolean;
  /** Whether they are partial differential equations, whose symbols are u, u_x and so on. */
  field?: boolean;
}

export function coefficientCount({ variables, library }: ModelSpace): number {
  return variables.length * library.terms.length;
}

/** The equation that a coefficient is in. For an inner constant, it is past the last. */
export function equationOf({ library }: ModelSpace, index: number): number {
  return Math.floor(index / library.terms.length);
}

/** The inner constant at a place among the parameters. Undefined for a coefficient. */
export function constantAt(space: ModelSpace, index: number): InnerConstant | undefined {
  return space.library.constants[index - coefficientCount(space)];
}

/** What a parameter is kept within. */
export function limitsAt(space: ModelSpace, index: number): { low: number; high: number } {
  return constantAt(space, index) ?? { low: -Infinity, high: Infinity };
}

/** The inner constants among the parameters. Where those stop at the coefficients, the library's own values. */
export function constantValues(space: ModelSpace, parameters: ArrayLike<number>): number[] {
  return space.library.constants.map(({ value }, k) => parameters[coefficientCount(space) + k] ?? value);
}

/** An expression with each inner constant written as its value. One that differs by run has the first run's. */
export function withValues(
  space: ModelSpace,
  parameters: ArrayLike<number>,
  expression: Expression,
): Expression {
  const values = constantValues(space, parameters);
  return substitute(expression, (name) => {
    const k = space.library.constants.findIndex((constant) => constant.name === name);
    return name === RUN ? number(0) : k < 0 ? undefined : number(values[k]);
  });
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
