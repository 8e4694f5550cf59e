// The weak form can hold any derivative of any function of the fields, since the bump takes the derivative.
import { InputError, quoted } from '../../errors.ts';
import { named, namesIn, number, plus, times } from '../../expression/build.ts';
import { differentiate } from '../../expression/differentiate.ts';
import { expand, type Summand } from '../../expression/expand.ts';
import type { Expression } from '../../expression/syntax.ts';
import { type LibraryOptions, polynomialLibrary, powersOf, termDegree } from '../../law/library.ts';
import type { ModelSpace } from '../../law/model.ts';
import { sum } from '../../numerics/statistics.ts';

export const HIGHEST_DERIVATIVE = 4;

/** What a field's equations are about. */
export interface FieldShape {
  variables: string[];
  /** A letter for each axis of space. */
  letters: string[];
  /** Of the time derivative on the left. */
  order: 1 | 2;
}

/** A derivative of a function, which the bump can take. */
export interface WeakPiece {
  /** The function of the fields that is differentiated. */
  inner: Expression;
  /** How often, along time and then each axis of space. */
  orders: number[];
}

export interface WeakTerm extends WeakPiece {
  /** The term multiplied out: (u²)ₓ is 2·u·u_x. No two plain terms share a part. */
  parts: Summand[];
  /** Given for a term that varies in space, which is their sum. */
  pieces?: WeakPiece[];
}

export const piecesOf = (term: WeakTerm): WeakPiece[] => term.pieces ?? [term];

export const wholeOf = ({ parts }: WeakTerm): Expression =>
  parts.map(({ coefficient, term }) => times(number(coefficient), term)).reduce(plus, number(0));

export interface WeakLibrary extends FieldShape {
  /** The library's own terms, then some from beyond it, by which it is tested, and then any that vary in space. */
  terms: WeakTerm[];
  ownCount: number;
  /** The own terms multiplied out. With order 2, each field u has a velocity u' as a further variable. */
  space: ModelSpace;
}

/** The orders along space that the library has, lowest first. Mixed ones are those of ∂x∂y and of ∇⁴. */
function spaceOrders(dimensions: number): number[][] {
  const pure = Array.from({ length: HIGHEST_DERIVATIVE }, (_, k) => k + 1);
  if (dimensions === 1) return pure.map((k) => [k]);
  return pure.flatMap((k) => [[k, 0], ...(k % 2 ? [] : [[k / 2, k / 2]]), [0, k]]);
}

/** Each symbol of a field's equations, with the variable that it is a derivative of. */
export function derivativesOf({ variables, letters, order }: FieldShape) {
  const none = letters.map(() => 0);
  const all = [[0, ...none], ...(order === 2 ? [[1, ...none]] : [])].concat(
    spaceOrders(letters.length).map((orders) => [0, ...orders]),
  );
  return all.flatMap((orders) => {
    const along = letters.map((letter, a) => letter.repeat(orders[a + 1])).join('');
    const ending = orders[0] ? "'" : along && `_${along}`;
    return variables.map((name, variable) => ({ symbol: name + ending, variable, orders }));
  });
}

/**
 * Every monomial up to the degree, every derivative of a field, and the first derivatives of the products.
 * A lone field's powers have their second derivatives too.
 */
export function weakLibrary(shape: FieldShape, options: LibraryOptions): WeakLibrary {
  const { variables, order } = shape;
  const derivatives = derivativesOf(shape);
  const symbols = derivatives.map(({ symbol }) => symbol);
  const repeated = symbols.find((symbol, i) => symbols.indexOf(symbol) !== i);
  if (repeated !== undefined) {
    throw new InputError(`Two things would both be called ${quoted(repeated)}. Rename that field.`);
  }
  const symbolOf = (variable: number, orders: number[]) =>
    named(derivatives.find((each) => each.variable === variable && `${each.orders}` === `${orders}`)!.symbol);

  function derivativeAlong(node: Expression, axis: number): Expression {
    return derivatives
      .filter(({ symbol }) => namesIn(node).some(({ name }) => name === symbol))
      .map(({ symbol, variable, orders }) => {
        const next = orders.map((k, a) => k + Number(a === axis));
        return times(differentiate(node, symbol), symbolOf(variable, next));
      })
      .reduce(plus, number(0));
  }

  function termOf(inner: Expression, orders: number[]): WeakTerm {
    const whole =
      inner.kind === 'name'
        ? symbolOf(variables.indexOf(inner.name), orders)
        : orders.flatMap((k, axis) => Array<number>(k).fill(axis)).reduce(derivativeAlong, inner);
    return { inner, orders, parts: expand(whole, symbols) };
  }

  const ofProducts = variables.length === 1 ? 2 : 1;
  const plain = polynomialLibrary(variables, options).terms;
  const own = derivatives
    .filter(({ variable }) => variable === 0)
    .flatMap(({ orders }) => {
      const isPlain = sum(orders) === 0;
      const highest = orders[0] === 0 && sum(orders) <= ofProducts ? options.degree : 1;
      return plain
        .filter((inner) => isPlain || (powersOf(inner, variables) && termDegree(inner) > 0))
        .filter((inner) => isPlain || termDegree(inner) <= highest)
        .map((inner) => termOf(inner, orders));
    });
  const parts = own.flatMap((term) => term.parts);
  const beyond = polynomialLibrary(variables, { degree: options.degree + 1, constant: true, trig: true })
    .terms.map((inner) => termOf(inner, derivatives[0].orders))
    .filter((term) => !parts.some(({ name }) => name === term.parts[0].name));
  return {
    ...shape,
    terms: [...own, ...beyond],
    ownCount: own.length,
    space: {
      variables: symbols.slice(0, order * variables.length),
      library: { symbols, terms: parts.map(({ term }) => term) },
      field: true,
    },
  };
}
