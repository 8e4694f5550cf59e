import type { Term } from '../../library/library.ts';
import { equationsOf, joinTerms, positionCount } from './equations.ts';
import type { Exportable } from './types.ts';

const GREEK_LETTERS = [...'αβγδεζηθικλμνξπρστυφχψω'];
const GREEK_NAMES =
  'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega'.split(
    ' ',
  );
const SPELLED_OUT = new Map([
  ['\\', '\\textbackslash{}'],
  ['^', '\\textasciicircum{}'],
  ['~', '\\textasciitilde{}'],
  ['<', '\\textless{}'],
  ['>', '\\textgreater{}'],
  ['|', '\\textbar{}'],
]);

/** An `align*` environment for amsmath. */
export function toLatex(exportable: Exportable): string {
  const { space, field } = exportable;
  const equations = equationsOf(exportable);
  const positions = positionCount(space, equations);
  const symbols = space.library.symbols.map((name, i) =>
    i >= positions && i < 2 * positions
      ? `\\dot{${latexName(space.variables[i - positions])}}`
      : latexName(name),
  );
  const lines = equations.slice(positions).map(({ terms }, e) => {
    const left = field ? `${symbols[e]}_t` : `\\${positions ? 'ddot' : 'dot'}{${symbols[e]}}`;
    const right = joinTerms(terms, (size, term) =>
      [latexNumber(size), ...factors(term, symbols)].join('\\,'),
    );
    return `  ${left} &= ${right}`;
  });
  return `\\begin{align*}\n${lines.join(' \\\\\n')}\n\\end{align*}\n`;
}

function factors(term: Term, symbols: string[]): string[] {
  if (term.kind !== 'power') return [`\\${term.kind}(${symbols[term.symbol]})`];
  return term.powers.flatMap((power, i) =>
    power === 0 ? [] : power === 1 ? symbols[i] : `${symbols[i]}^{${power}}`,
  );
}

function latexNumber(value: number): string {
  return String(value).replace(/e\+?(.+)/, '\\times 10^{$1}');
}

/** Letters are set as maths. Anything else is text, with nothing in it that TeX would obey. */
function latexName(name: string): string {
  const greek = Math.max(GREEK_LETTERS.indexOf(name), GREEK_NAMES.indexOf(name));
  if (greek >= 0) return `\\${GREEK_NAMES[greek]}`;
  const letter = /^([A-Za-z])(?:_?(\d+)|_(x+))?$/.exec(name);
  if (letter) return letter[0].length === 1 ? name : `${letter[1]}_{${letter[2] ?? letter[3]}}`;
  const text = name
    .replace(/\p{Control}/gu, ' ')
    .replace(/[\\^~<>|{}$&#%_]/g, (mark) => SPELLED_OUT.get(mark) ?? `\\${mark}`);
  return `\\text{${text}}`;
}
