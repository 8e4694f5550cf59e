import { InputError } from '../errors.ts';
import { call, factorsOf, named, namesIn } from '../expression/build.ts';
import { monomial } from '../expression/expand.ts';
import { printExpression } from '../expression/print.ts';
import { type Expression, TIME } from '../expression/syntax.ts';
import { formatCount, LIMITS } from '../limits.ts';

/** A number inside a term, such as K in x/(K+x), that is fitted with the coefficients. */
export interface InnerConstant {
  name: string;
  /** Where a fit starts it. */
  value: number;
  /** A fit keeps it between these. */
  low: number;
  high: number;
}

/**
 * The candidate terms, as plain data. A term is an expression in the symbols, the inner constants and time.
 * The symbols of a field are u, u_x, u_xx and so on.
 */
export interface Library {
  symbols: string[];
  terms: Expression[];
  constants: InnerConstant[];
}

export interface LibraryOptions {
  degree: number;
  constant: boolean;
  trig: boolean;
}

/** Every monomial up to the degree, lowest first, then any sines and cosines. */
export function polynomialLibrary(symbols: string[], { degree, constant, trig }: LibraryOptions): Library {
  let monomials = 1;
  for (let i = 1; i <= symbols.length; i++) monomials = (monomials * (degree + i)) / i;
  checkSize(monomials - (constant ? 0 : 1) + (trig ? 2 * symbols.length : 0));

  const terms: Expression[] = [];
  for (let total = constant ? 0 : 1; total <= degree; total++) {
    for (const powers of powersSummingTo(total, symbols.length)) terms.push(monomial(symbols, powers));
  }
  return { symbols, terms: trig ? [...terms, ...waves(symbols)] : terms, constants: [] };
}

/** The powers of u up to the degree, and each derivative times the powers of u below the degree. */
export function fieldLibrary(derivatives: number, { degree, constant, trig }: LibraryOptions): Library {
  const symbols = Array.from({ length: derivatives + 1 }, (_, k) => (k ? `u_${'x'.repeat(k)}` : 'u'));
  const term = (power: number, derivative: number) =>
    monomial(
      symbols,
      symbols.map((_, k) => (k === 0 ? power : Number(k === derivative))),
    );
  const terms: Expression[] = [];
  for (let power = constant ? 0 : 1; power <= degree; power++) terms.push(term(power, 0));
  for (let derivative = 1; derivative <= derivatives; derivative++) {
    for (let power = 0; power < degree; power++) terms.push(term(power, derivative));
  }
  if (trig) terms.push(...waves(['u']));
  checkSize(terms.length);
  return { symbols, terms, constants: [] };
}

export function waves(symbols: string[]): Expression[] {
  return symbols.flatMap((symbol) => [call('sin', named(symbol)), call('cos', named(symbol))]);
}

/** The names that a library's terms may use, in the order of their registers. */
export function namesOf({ symbols, constants }: Library): string[] {
  return [...symbols, ...constants.map(({ name }) => name), TIME];
}

/** Remembers what `make` gives for each object, for as long as the object lives. */
export function remembered<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key)!;
  };
}

const printedTerms = remembered<Library, string[]>(({ terms }) => terms.map((term) => printExpression(term)));

/** The terms as JSON spells them: `1`, `x^2*y`, `sin(x)`, `u*u_x`. */
export function termNames(library: Library): string[] {
  return [...printedTerms(library)];
}

/** Each symbol's power, if the term is a monomial. */
export function powersOf(term: Expression, symbols: string[]): number[] | undefined {
  const factors = factorsOf(term);
  if (!factors.every((factor) => factor.kind === 'name' && symbols.includes(factor.name))) return undefined;
  return symbols.map((symbol) => namesIn(term).filter(({ name }) => name === symbol).length);
}

/** A factor that is no plain name, such as a sine, counts as 2: it is less plain than a linear term. */
export function termDegree(term: Expression): number {
  return factorsOf(term).reduce((total, { kind }) => total + (kind === 'name' ? 1 : 2), 0);
}

function powersSummingTo(total: number, count: number): number[][] {
  if (count === 1) return [[total]];
  return Array.from({ length: total + 1 }, (_, rest) =>
    powersSummingTo(rest, count - 1).map((tail) => [total - rest, ...tail]),
  ).flat();
}

function checkSize(terms: number): void {
  if (terms <= LIMITS.libraryTerms) return;
  throw new InputError(
    `The library would have ${formatCount(terms)} terms, and the limit is ${LIMITS.libraryTerms}. Lower the degree.`,
  );
}
