import { InputError } from '../errors.ts';
import { formatCount, LIMITS } from '../limits.ts';

/** A product of powers of the symbols, or the sine or cosine of one of them. */
export type Term = { kind: 'power'; powers: number[] } | { kind: 'sin' | 'cos'; symbol: number };

/** The candidate terms, as plain data. The symbols of a field are u, u_x, u_xx and so on. */
export interface Library {
  symbols: string[];
  terms: Term[];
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

  const terms: Term[] = [];
  for (let total = constant ? 0 : 1; total <= degree; total++) {
    for (const powers of powersSummingTo(total, symbols.length)) terms.push({ kind: 'power', powers });
  }
  if (trig) symbols.forEach((_, symbol) => terms.push({ kind: 'sin', symbol }, { kind: 'cos', symbol }));
  return { symbols, terms };
}

/** The powers of u up to the degree, and each derivative times the powers of u below the degree. */
export function fieldLibrary(derivatives: number, { degree, constant, trig }: LibraryOptions): Library {
  const symbols = Array.from({ length: derivatives + 1 }, (_, k) => (k ? `u_${'x'.repeat(k)}` : 'u'));
  const monomial = (power: number, derivative: number): Term => ({
    kind: 'power',
    powers: symbols.map((_, k) => (k === 0 ? power : Number(k === derivative))),
  });
  const terms: Term[] = [];
  for (let power = constant ? 0 : 1; power <= degree; power++) terms.push(monomial(power, 0));
  for (let derivative = 1; derivative <= derivatives; derivative++) {
    for (let power = 0; power < degree; power++) terms.push(monomial(power, derivative));
  }
  if (trig) terms.push({ kind: 'sin', symbol: 0 }, { kind: 'cos', symbol: 0 });
  checkSize(terms.length);
  return { symbols, terms };
}

/** The term as the JSON output spells it: `1`, `x^2*y`, `sin(x)`, `u*u_x`. */
export function termName(term: Term, symbols: string[]): string {
  if (term.kind !== 'power') return `${term.kind}(${symbols[term.symbol]})`;
  const factors = term.powers.flatMap((power, i) =>
    power === 0 ? [] : [power === 1 ? symbols[i] : `${symbols[i]}^${power}`],
  );
  return factors.join('*') || '1';
}

// Every round names its terms several times, which would otherwise cost as much as some fits.
const namesOfLibrary = new WeakMap<Library, string[]>();

export function termNames(library: Library): string[] {
  const names = namesOfLibrary.get(library) ?? library.terms.map((term) => termName(term, library.symbols));
  namesOfLibrary.set(library, names);
  return [...names];
}

/** A sine or cosine counts as degree 2: less plain than a linear term. */
export function termDegree(term: Term): number {
  return term.kind === 'power' ? term.powers.reduce((total, power) => total + power, 0) : 2;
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
