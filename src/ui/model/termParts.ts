import type { ByTerm } from '../../engine/library/model.ts';

export interface TermPart {
  kind: 'symbol' | 'power' | 'times' | 'text';
  text: string;
}

const GREEK_NAMES =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau upsilon phi chi psi omega'.split(
    ' ',
  );

/** `theta` is θ, with or without a prime. Any other name is left as it is. */
export function symbolText(name: string): string {
  const bare = name.replace(/'$/, '');
  const index = GREEK_NAMES.indexOf(bare);
  return index < 0 ? name : String.fromCodePoint(0x3b1 + index) + name.slice(bare.length);
}

export const isLetter = (name: string) => /^\p{L}\d*'?$/u.test(symbolText(name));

/** Splits a term's name. Known symbols are matched first, since a column may be called `a*b` or `m^2`. */
export function termParts(name: string, symbols: readonly string[]): TermPart[] {
  const longestFirst = symbols.filter(Boolean).sort((a, b) => b.length - a.length);
  const parts: TermPart[] = [];
  for (let rest = name; rest !== '';) {
    const word = /^[\p{L}_][\p{L}\d_]*/u.exec(rest)?.[0] ?? '';
    const symbol = longestFirst.find((known) => rest.startsWith(known) && known.length >= word.length);
    const power = /^\^\d+(\.\d+)?/.exec(rest)?.[0];
    const text = symbol ?? power ?? (word || rest[0]);
    rest = rest.slice(text.length);
    if (symbol || (word && !rest.startsWith('('))) parts.push({ kind: 'symbol', text });
    else if (power) parts.push({ kind: 'power', text: power.slice(1) });
    else parts.push({ kind: text === '*' ? 'times' : 'text', text });
  }
  return parts;
}

/** A term in plain characters, for charts and tables: `x^2*y` is x²y. */
export function plainTerm(name: string, symbols: readonly string[] = []): string {
  const parts = termParts(name, symbols);
  const times = parts.every(({ kind, text }) => kind !== 'symbol' || isLetter(text)) ? '' : '·';
  return parts
    .map(({ kind, text }) => {
      if (kind === 'power') return text.replace(/./g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '˙');
      return kind === 'times' ? times : symbolText(text);
    })
    .join('');
}

/** Names come from users' columns, so "constructor" must not be found on the prototype. */
export function valueIn<Value>(
  table: ByTerm<Value> | undefined,
  variable: string,
  term: string,
): Value | undefined {
  return table && Object.hasOwn(table, variable) && Object.hasOwn(table[variable], term)
    ? table[variable][term]
    : undefined;
}
