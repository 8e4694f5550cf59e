// A law is one value. Whatever is printed, exported, simulated or judged is evaluated from it.
import { printExpression } from '../expression/print.ts';
import type { Expression } from '../expression/syntax.ts';
import { hashText } from '../numerics/hash.ts';
import { remembered } from '../numerics/memo.ts';
import type { ModelSpace } from './model.ts';

/** A named number inside a term, such as K in x/(K+x). Terms that hold the same name share its value. */
export interface Constant {
  name: string;
  /** What the user sees it called. */
  label: string;
  /** A fit keeps it between these. */
  low: number;
  high: number;
  /** The values from which a search tries it. */
  starts?: number[];
  /** Its range holds about so many values that give clearly different shapes. */
  choices?: number;
  /** Whether it is as likely in any equal stretch of its range. If not, a positive one is known only to a factor. */
  isUniform?: boolean;
  /** Inside a jump it has no derivative, so one is taken over this distance on each side. */
  blur?: number;
  /** For a constant that the user named in a model: a size that would be plausible. */
  size?: number;
}

/** An expression in some inputs and then some constants, which many terms may share. */
export interface Template {
  expression: Expression;
  inputs: string[];
  constants: string[];
}

/** How a term is put together: `factor` times a template, with an operand for each of its inputs. */
export interface Form {
  template: Template;
  operands: Expression[];
  factor?: Expression;
}

export interface Term {
  /** A variable's index, for its rate. Past the last variable come the sensors, for what each one reads. */
  equation: number;
  expression: Expression;
  constants: Constant[];
  /** The same for equal expressions, in any equation. */
  name: string;
  /** Tells it from every other term. */
  key: number;
  /** −2 log of its prior odds. */
  cost: number;
  /** Whether the library that the user stated lacks it. */
  isOutside: boolean;
  /** Given for a shape of the catalogue. */
  form?: Form;
  /** The names of the plainer terms that it is a sum of, as (x−3)*y is of x*y and y. The default is its own name. */
  atoms?: string[];
}

/** What all the laws of a search have in common. */
export interface Frame {
  /** The left-hand sides. One that no sensor reads is hidden. */
  variables: string[];
  /** What the terms are made of, besides time. For an ODE: the variables, and then the inputs. */
  symbols: string[];
  /** Terms that every law has, with a coefficient of 1: a typed model, x' = v, and what the sensors read. */
  given: Term[];
  /** The last variables may be constants that take their own value in each run. These are they. */
  perRun?: Constant[];
  /** Pairs of constants that must keep their order, the lesser first. */
  orderings?: [string, string][];
  /** The sensors that read only how much their term has grown since the row before. */
  accumulated?: number[];
  /** As in `ModelSpace`. */
  map?: boolean;
  field?: boolean;
}

export interface Noise {
  /** The variance of each sensor's readings. */
  measurement: Float64Array;
  /** The variance that each variable gains in unit time, from whatever the law lacks. Absent for an exact law. */
  process?: Float64Array;
  /** The variance of a slow error in each sensor, and the time over which it is forgotten. */
  wander?: { variances: Float64Array; memory: number };
}

export interface Law {
  frame: Frame;
  terms: Term[];
  /** Those of the given terms and of `terms`, each once. */
  constants: Constant[];
  /** A coefficient for each of `terms`, and then a value for each of `constants`. */
  values: Float64Array;
  noise: Noise;
}

/** A term with its values. */
export interface Piece {
  term: Term;
  coefficient: number;
  constants: number[];
}

/** A term without constants, before it has a coefficient. */
export const plainPiece = (term: Term): Piece => ({ term, coefficient: 0, constants: [] });

export const keyOf = (equation: number, name: string): number => hashText(name, equation);

const nameOf = remembered((expression: Expression) => printExpression(expression));

/** Every term is made here, so that all have the same fields in the same order, which keeps the code that reads them fast. */
export function termOf(equation: number, expression: Expression, rest: Partial<Term> = {}): Term {
  const { name = nameOf(expression), constants = [], cost = 0, isOutside = false, form, atoms } = rest;
  return { equation, expression, constants, name, key: keyOf(equation, name), cost, isOutside, form, atoms };
}

export function repriced(term: Term, cost: number, isOutside = term.isOutside): Term {
  const { equation, expression, constants, name, key, form, atoms } = term;
  return { equation, expression, constants, name, key, cost, isOutside, form, atoms };
}

/** The keys of a term's atoms. Two laws with the same atoms are one law, spelled in two ways. */
export const atomsOf = remembered(
  ({ equation, atoms, key }: Term) => atoms?.map((name) => keyOf(equation, name)) ?? [key],
);

/** The constants of these terms and of the frame's, each once. */
export function constantsOf({ given }: Frame, terms: Term[]): Constant[] {
  const all: Constant[] = [];
  for (const { constants } of given.concat(terms))
    for (const constant of constants) if (!all.some(({ name }) => name === constant.name)) all.push(constant);
  return all;
}

const NO_NOISE: Noise = { measurement: new Float64Array(0) };

/** The law with just these pieces. A constant that none of them holds keeps its value from `like`. */
export function withPieces(like: Law, pieces: Piece[]): Law {
  const terms = pieces.map(({ term }) => term);
  const constants = constantsOf(like.frame, terms);
  const values = new Float64Array(terms.length + constants.length);
  constants.forEach(({ name }, k) => (values[terms.length + k] = like.values[indexOfConstant(like, name)]));
  const law = { frame: like.frame, terms, constants, values, noise: like.noise };
  pieces.forEach((piece, j) => {
    values[j] = piece.coefficient;
    piece.constants.forEach(
      (value, k) => (values[indexOfConstant(law, piece.term.constants[k].name)] = value),
    );
  });
  return law;
}

export function withValues(
  { frame, terms, constants, noise: own }: Law,
  values: Float64Array,
  noise = own,
): Law {
  return { frame, terms, constants, values, noise };
}

/** The law of the frame's given terms alone, with these values for their constants. */
export function givenLaw(frame: Frame, values: ArrayLike<number> = [], noise = NO_NOISE): Law {
  return { frame, terms: [], constants: constantsOf(frame, []), values: Float64Array.from(values), noise };
}

/** A constant's place among the law's values, or −1. */
export function indexOfConstant({ terms, constants }: Law, name: string): number {
  const k = constants.findIndex((constant) => constant.name === name);
  return k < 0 ? -1 : terms.length + k;
}

/** The constant at a place among the law's values. Undefined for a coefficient. */
export function constantAt({ terms, constants }: Law, index: number): Constant | undefined {
  return index < terms.length ? undefined : constants[index - terms.length];
}

/** What a value is kept within. */
export function limitsAt(law: Law, index: number): { low: number; high: number } {
  return constantAt(law, index) ?? { low: -Infinity, high: Infinity };
}

/** A key for each of the law's values, by which it can be found in another law. */
export function valueKeys({ terms, constants }: Law): (number | string)[] {
  return [...terms.map(({ key }) => key), ...constants.map(({ name }) => name)];
}

function pieceOf(law: Law, term: Term, index: number): Piece & { index: number } {
  return {
    term,
    coefficient: index < 0 ? 1 : law.values[index],
    constants: term.constants.map(({ name }) => law.values[indexOfConstant(law, name)]),
    index,
  };
}

export function piecesOf(law: Law): Piece[] {
  return law.terms.map((term, index) => pieceOf(law, term, index));
}

/** The pieces of the rates: the chosen ones, and then the given ones. `index` is −1 for those. */
export function ratePieces(law: Law): (Piece & { index: number })[] {
  const { terms, frame } = law;
  const pieces = [];
  for (let j = 0; j < terms.length + frame.given.length; j++) {
    const term = j < terms.length ? terms[j] : frame.given[j - terms.length];
    if (term.equation < frame.variables.length) pieces.push(pieceOf(law, term, j < terms.length ? j : -1));
  }
  return pieces;
}

export function frameOf({ variables, library, map, field }: ModelSpace): Frame {
  return { variables, symbols: library.symbols, given: [], map, field };
}

/** A term for each coefficient of the space, in its order. */
export const termsOf = remembered(({ variables, library }: ModelSpace): Term[] =>
  variables.flatMap((_, e) => library.terms.map((expression) => termOf(e, expression))),
);

/** The law whose coefficients are laid out by a space. */
export function lawOf(space: ModelSpace, coefficients: ArrayLike<number>): Law {
  const pieces = termsOf(space).flatMap((term, index) =>
    coefficients[index] === 0 ? [] : { term, coefficient: coefficients[index], constants: [] },
  );
  return withPieces(givenLaw(frameOf(space)), pieces);
}
