import { InputError, quoted } from '../engine/errors.ts';
import { monomial } from '../engine/expression/expand.ts';
import { printExpression } from '../engine/expression/print.ts';
import { termNames } from '../engine/library/library.ts';
import type { ModelSpace } from '../engine/library/model.ts';

/** Reads "x: x, x*y; y: y, x*y" as the terms that each equation may use, spelled as the library spells them. */
export function readTermsText(text: string, { variables, library }: ModelSpace): Record<string, string[]> {
  const { symbols } = library;
  const names = termNames(library);
  const allowed = new Map<string, string[]>();
  for (const part of text.split(/[;\n]/).filter((part) => part.trim() !== '')) {
    const cut = part.indexOf(':');
    if (cut < 0)
      throw new InputError(
        `--terms must be like "x: x, x*y; y: y, x*y", but ${quoted(part.trim())} has no colon.`,
      );
    const left = part.slice(0, cut).trim();
    const variable = matchName(left, variables) ?? matchName(left.replace(/'+$/, ''), variables);
    if (variable === undefined) {
      throw new InputError(
        `--terms names ${quoted(left)}, which has no equation. The variables are ${variables.join(', ')}.`,
      );
    }
    const terms = part
      .slice(cut + 1)
      .split(',')
      .map((term) => term.trim())
      .filter(Boolean);
    const spelled = terms.map((term) => {
      const name = matchName(term, names) ?? productName(term, symbols);
      if (name !== undefined && names.includes(name)) return name;
      const remedy = /^(sin|cos)\(/.test(term)
        ? 'Sines and cosines need --trig.'
        : name === undefined
          ? `Terms are made of ${symbols.join(', ')}, like ${names.at(-1)}.`
          : name === '1'
            ? 'Leave out --no-constant.'
            : 'Raise --degree.';
      throw new InputError(`--terms has ${quoted(term)}, which is not in the library. ${remedy}`);
    });
    allowed.set(variable, [...(allowed.get(variable) ?? []), ...spelled]);
  }
  if (allowed.size === 0) throw new InputError('--terms is empty. It must be like "x: x, x*y; y: y, x*y".');
  return Object.fromEntries(allowed);
}

/** The name spelled exactly so, or else the only one that differs in nothing but letter case. */
export function matchName(text: string, names: readonly string[]): string | undefined {
  if (names.includes(text)) return text;
  const alike = names.filter((name) => name.toLowerCase() === text.toLowerCase());
  return alike.length === 1 ? alike[0] : undefined;
}

/** `y*x`, `x y` and `x*x` as the library would spell them. */
function productName(text: string, symbols: string[]): string | undefined {
  const powers = symbols.map(() => 0);
  // A space means "times", unless a name has one in it.
  const times = symbols.some((symbol) => symbol.includes(' ')) ? '*' : /\s*\*\s*|\s+/;
  for (const factor of text === '1' ? [] : text.replaceAll('**', '^').split(times)) {
    const [, base, power = '1'] = /^(.*?)(?:\^(\d{1,2}))?$/s.exec(factor.trim())!;
    const symbol = matchName(base.trim(), symbols);
    if (symbol === undefined) return undefined;
    powers[symbols.indexOf(symbol)] += Number(power);
  }
  return printExpression(monomial(symbols, powers));
}
