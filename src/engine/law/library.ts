import { InputError } from '../errors.ts';
import {
  call,
  factorsOf,
  isNumber,
  mentions,
  minus,
  named,
  number,
  over,
  plus,
  substitute,
  times,
} from '../expression/build.ts';
import { differentiate } from '../expression/differentiate.ts';
import { monomial } from '../expression/expand.ts';
import { printExpression } from '../expression/print.ts';
import type { Expression } from '../expression/syntax.ts';
import { LIMITS } from '../limits.ts';
import { remembered } from '../numerics/memo.ts';
import { formatCount } from '../words.ts';

/** The candidate terms, as plain data: expressions in the symbols and time. A field's symbols are u, u_x, u_xx and so on. */
export interface Library {
  symbols: string[];
  terms: Expression[];
}

export interface LibraryOptions {
  degree: number;
  constant: boolean;
  trig: boolean;
}

/** The polynomials of an automatic library. Higher degrees are screened along with the catalogue. */
export function automaticOptions(symbols: number): LibraryOptions {
  return { degree: symbols === 1 ? 5 : symbols <= 4 ? 3 : 2, constant: true, trig: false };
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
  return { symbols, terms: trig ? [...terms, ...waves(symbols)] : terms };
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
  return { symbols, terms };
}

export function waves(symbols: string[]): Expression[] {
  return symbols.flatMap((symbol) => [call('sin', named(symbol)), call('cos', named(symbol))]);
}

const printedTerms = remembered<Library, string[]>(({ terms }) => terms.map((term) => printExpression(term)));

/** The terms as JSON spells them: `1`, `x^2*y`, `sin(x)`, `u*u_x`. */
export function termNames(library: Library): string[] {
  return [...printedTerms(library)];
}

/** The name in a factor such as `x` or `(x-300)`. */
function linearIn(factor: Expression): string | undefined {
  const isShift = factor.kind === 'binary' && factor.operator === '-' && factor.right.kind === 'number';
  const base = isShift ? factor.left : factor;
  return base.kind === 'name' ? base.name : undefined;
}

/** Each symbol's power, if the term is a monomial. */
export function powersOf(term: Expression, symbols: string[]): number[] | undefined {
  const names = factorsOf(term).map(linearIn);
  if (!names.every((name) => name !== undefined && symbols.includes(name))) return undefined;
  return symbols.map((symbol) => names.filter((name) => name === symbol).length);
}

/** A factor that is not linear, such as a sine, counts as 2: it is less plain than a linear term. */
export function termDegree(term: Expression): number {
  return factorsOf(term).reduce((total, factor) => total + (linearIn(factor) === undefined ? 2 : 1), 0);
}

/**
 * The term with roots and fractional powers of a negative number taken as zero. An amount that is really
 * zero is often fitted a hair below it.
 */
export function guarded(node: Expression): Expression {
  const atLeastZero = (base: Expression) =>
    plus(times(number(0.5), plus(base, call('abs', base))), number(1e-100));
  if (node.kind === 'number' || node.kind === 'name') return node;
  if (node.kind !== 'binary') {
    const operand = guarded(node.operand);
    return {
      ...node,
      operand: node.kind === 'call' && node.name === 'sqrt' ? atLeastZero(operand) : operand,
    };
  }
  const isFractional =
    node.operator === '^' &&
    !(node.right.kind === 'number' && Number.isInteger(node.right.value)) &&
    node.right.kind !== 'negate';
  const left = guarded(node.left);
  return { ...node, left: isFractional ? atLeastZero(left) : left, right: guarded(node.right) };
}

/** The derivative by a symbol or a constant. Where a constant only moves a jump, it is a secant. */
export function slopeOf(term: Expression, name: string, blur?: number): Expression {
  const slope = differentiate(term, name);
  if (!blur || !isNumber(slope, 0) || !mentions(term, name)) return slope;
  const moved = (by: number) =>
    substitute(term, (each) => (each === name ? plus(named(name), number(by)) : undefined));
  return over(minus(moved(blur), moved(-blur)), number(2 * blur));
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
    'past-limit',
  );
}
