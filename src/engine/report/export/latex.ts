import { type Notation, printProduct } from '../../expression/print.ts';
import type { Expression } from '../../expression/syntax.ts';
import { formatCoefficient } from '../print.ts';
import { asciiLiteral } from './ascii.ts';
import { equationsOf, joinTerms, positionCount } from './equations.ts';
import { latexNames } from './latexNames.ts';
import type { Exportable } from './types.ts';

/** More would run off the page. */
const TERMS_A_LINE = 4;

/** An `align*` environment for amsmath, in plain ASCII. Comments hold the coefficients at full precision. */
export function toLatex(exportable: Exportable): string {
  const { space, field } = exportable;
  const equations = equationsOf(exportable);
  const positions = positionCount(space, equations);
  const names = latexNames(space.library.symbols);
  const rateOf = (symbol: string, order: number) =>
    field
      ? `${symbol.includes('_') ? `{${symbol}}` : symbol}_${order > 1 ? '{tt}' : 't'}`
      : `\\${order > 1 ? 'ddot' : 'dot'}{${symbol}}`;
  const isVelocity = (i: number) => i >= positions && i < 2 * positions;
  const symbols = names.map(({ symbol }, i) =>
    isVelocity(i) ? rateOf(names[i - positions].symbol, 1) : symbol,
  );
  const replaced = names.flatMap(({ symbol, isReplaced }, i) =>
    isReplaced && !isVelocity(i)
      ? `% ${symbol} is ${asciiLiteral(space.library.symbols[i]).replaceAll('^', '\\u005e')}`
      : [],
  );
  const notation = latexNotation((name) => symbols[space.library.symbols.indexOf(name)] ?? name);
  const written = equations.slice(positions).map(({ terms }, e) => {
    const left = rateOf(symbols[e], positions ? 2 : 1);
    const product = (number: string, term: Expression) => printProduct(latexNumber(number), term, notation);
    const exact = joinTerms(terms, (size, term) => product(String(size), term));
    const rounded = joinTerms(
      terms,
      (size, term, interval) => product(formatCoefficient(size, interval), term),
      (i) => (i % TERMS_A_LINE === 0 ? ' \\\\\n    &\\quad ' : ' '),
    );
    return { comment: `% ${left} = ${exact}`, line: `  ${left} &= ${rounded}` };
  });
  return [
    ...replaced,
    ...written.map(({ comment }) => comment),
    '\\begin{align*}',
    written.map(({ line }) => line).join(' \\\\\n'),
    '\\end{align*}',
    '',
  ].join('\n');
}

function latexNotation(name: Notation['name']): Notation {
  return {
    name,
    number: (value) => latexNumber(String(value)),
    call(called, operand) {
      if (called === 'sqrt') return `\\sqrt{${operand}}`;
      if (called === 'abs') return `\\lvert ${operand}\\rvert `;
      return `\\${called === 'sign' ? 'operatorname{sign}' : called}(${operand})`;
    },
    power: (base, exponent) => `${base}^{${exponent}}`,
    fraction: (above, below) => `\\frac{${above}}{${below}}`,
    times: '\\,',
    space: ' ',
  };
}

function latexNumber(text: string): string {
  return text.replace(/e\+?(.+)/, '\\times 10^{$1}');
}
