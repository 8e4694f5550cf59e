const GREEK = new Map(
  [
    [
      'αβγδεζηθικλμνξπρστυφχψω',
      'alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi omega',
    ],
    ['ΓΔΘΛΞΠΣΥΦΨΩ', 'Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega'],
  ].flatMap(([letters, names]) => names.split(' ').map((name, i) => [letters[i], name] as const)),
);
const GREEK_NAMES = new Set(GREEK.values());

/** What stands for a character within \text. */
const SPELLED_OUT = new Map([
  ...[...'{}$&#%_'].map((mark) => [mark, `\\${mark}`] as const),
  ...[...GREEK].map(([letter, name]) => [letter, `$\\${name}$`] as const),
  ...Object.entries({
    '\\': '\\textbackslash{}',
    '^': '\\textasciicircum{}',
    '~': '\\textasciitilde{}',
    '<': '\\textless{}',
    '>': '\\textgreater{}',
    '|': '\\textbar{}',
    '²': '$^2$',
    '³': '$^3$',
    '°': '$^\\circ$',
    ß: '\\ss{}',
    æ: '\\ae{}',
    Æ: '\\AE{}',
    ø: '\\o{}',
    Ø: '\\O{}',
  }),
]);
/** Combining marks, and TeX's accent for each. */
const ACCENTS = new Map(
  [...'\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327'].map((mark, i) => [
    mark,
    '`\'^~=u."rHvc'[i],
  ]),
);

/**
 * A different symbol in plain ASCII for each name. A name that pdflatex cannot set, or that would look like an
 * earlier one, is replaced by v with its number.
 */
export function latexNames(names: string[]): { symbol: string; isReplaced: boolean }[] {
  const spelled = names.map(latexName);
  return spelled.map((symbol, i) =>
    /^[ -~]+$/.test(symbol) && spelled.indexOf(symbol) === i
      ? { symbol, isReplaced: false }
      : { symbol: `\\mathrm{v}_{${i + 1}}`, isReplaced: true },
  );
}

/** A letter with any Δ before it and any index after it is set as maths. All else is text that TeX will not obey. */
function latexName(name: string): string {
  const plain = name.replace(/[^²³]+/g, (part) => part.normalize('NFKC'));
  const [, change, base, number, index] =
    /^([Δδ]?)(\p{Letter}+)(?:_?(\d+)|_([a-z]{1,4}))?$/u.exec(plain) ?? [];
  const greek = GREEK.get(base) ?? (GREEK_NAMES.has(base) ? base : undefined);
  if (greek || /^[A-Za-z]$/.test(base ?? '')) {
    const symbol = (greek ? `\\${greek}` : base) + ((number ?? index) ? `_{${number ?? index}}` : '');
    return change ? `{\\${GREEK.get(change)} ${symbol}}` : symbol;
  }
  const text = plain
    .normalize('NFD')
    .replace(/\p{Control}/gu, ' ')
    .replace(/([A-Za-z])(\p{Mark})|./gsu, (mark, letter, accent) =>
      ACCENTS.has(accent) ? `\\${ACCENTS.get(accent)}{${letter}}` : (SPELLED_OUT.get(mark) ?? mark),
    );
  return `\\text{${text}}`;
}
