import { type Notation, printProduct } from '../../expression/print.ts';
import { asciiLiteral } from './ascii.ts';
import { spreadsheetText } from './csv.ts';
import { equationsOf, joinTerms } from './equations.ts';
import type { Exportable, Simulation } from './types.ts';

/** Python's keywords, and the names that the rates function needs for itself. */
const RESERVED = new Set(
  (
    'False None True and as assert async await break class continue def del elif else except finally for from ' +
    'global if import in is lambda nonlocal not or pass raise return try while with yield np t state INPUTS START_TIME'
  ).split(' '),
);
const NUMBERS_A_LINE = 6;
const OUTPUT_TIMES = 501;

/** A script that simulates the model with SciPy, and prints the result as CSV. */
export function toPython(exportable: Exportable): string {
  const { variables, library } = exportable.space;
  const simulation: Simulation = exportable.simulation ?? { start: variables.map(() => 1), from: 0, to: 10 };
  const { start, from, to } = simulation;
  const symbols = identifiers(library.symbols);
  const inputs = symbols.slice(variables.length).map((symbol, i) => ({
    symbol,
    ...(simulation.inputs?.[i] ?? { times: [0, to - from], cubics: [[0, 0, 0, 0]] }),
  }));
  const notation = pythonNotation((name) => symbols[library.symbols.indexOf(name)] ?? '(START_TIME + t)');
  const rates = equationsOf(exportable).map(({ terms }) =>
    joinTerms(terms, (size, term) => printProduct(String(size), term, notation)),
  );
  const renamed = library.symbols.flatMap((name, i) =>
    name === symbols[i] ? [] : `    # ${symbols[i]} is ${asciiLiteral(name)}`,
  );
  const inputTable = [
    '# The curve through each measured input, as cubics between times. Any function of time will do.',
    'INPUTS = [',
    ...inputs.flatMap(({ symbol, times, cubics }) => [
      `    PPoly(np.array([  # ${symbol}`,
      ...cubics.map((cubic) => `        [${cubic.join(', ')}],`),
      '    ]).T, [',
      ...wrapped(times),
      '    ]),',
    ]),
    ']',
  ];
  // A long step could pass over a short pulse of an input.
  const longestStep = (to - from) / Math.max(...inputs.map(({ cubics }) => cubics.length));
  const scale = simulation.scale ?? Math.min(...start.map((value) => Math.abs(value) || 1));
  return [
    '"""A model from SINDy Playground. Prints its simulation as CSV."""',
    '',
    'import csv',
    'import sys',
    '',
    'import numpy as np',
    'from scipy.integrate import solve_ivp',
    ...(inputs.length > 0 ? ['from scipy.interpolate import PPoly'] : []),
    '',
    `HEADER = [${['time', ...variables].map((name) => asciiLiteral(spreadsheetText(name))).join(', ')}]`,
    `START = [${start.join(', ')}]`,
    `START_TIME = ${from}`,
    `TIMES = np.linspace(0, ${to - from}, ${OUTPUT_TIMES})  # since the start`,
    ...(inputs.length > 0 ? inputTable : []),
    '',
    '',
    'def rates(t, state):',
    ...renamed,
    `    [${symbols.slice(0, variables.length).join(', ')}] = state`,
    ...inputs.map(({ symbol }, i) => `    ${symbol} = INPUTS[${i}](t)`),
    '    return [',
    ...rates.map((rate) => `        ${rate},`),
    '    ]',
    '',
    '',
    'def simulate(start=START, times=TIMES):',
    '    return solve_ivp(',
    '        rates, (times[0], times[-1]), start, dense_output=True,',
    `        method="DOP853", rtol=1e-10, atol=${(1e-10 * scale).toPrecision(1)},`,
    ...(inputs.length > 0 ? [`        max_step=${longestStep.toPrecision(3)},`] : []),
    '    )',
    '',
    '',
    'if __name__ == "__main__":',
    '    solution = simulate()',
    '    if hasattr(sys.stdout, "reconfigure"):  # A notebook has no real stream.',
    '        sys.stdout.reconfigure(encoding="utf-8")',
    '    writer = csv.writer(sys.stdout, lineterminator="\\n", quoting=csv.QUOTE_NONNUMERIC)',
    '    writer.writerow(HEADER)',
    '    for time in TIMES[TIMES <= solution.t[-1]].tolist():',
    '        writer.writerow([START_TIME + time, *solution.sol(time).tolist()])',
    '    if not solution.success:',
    '        sys.exit(f"The model blows up at time {START_TIME + solution.t[-1]:.9g}.")',
    '',
  ].join('\n');
}

export function pythonNotation(name: Notation['name']): Notation {
  return {
    name,
    number: String,
    call: (called, operand) => `np.${called}(${operand})`,
    power: (base, exponent) => `${base}**${exponent}`,
    times: ' * ',
    space: ' ',
  };
}

/** A plain name stands for itself. Any other is replaced, so that no text of the user's is ever code. */
export function identifiers(names: string[], reserved: string[] = []): string[] {
  const taken = new Set([...RESERVED, ...reserved]);
  return names.map((name, i) => {
    const plain = name.replace(/'$/, '_dot').replaceAll(' ', '_');
    let identifier = /^[A-Za-z]\w*$/.test(plain) ? plain : `v${i + 1}`;
    while (taken.has(identifier)) identifier += '_';
    taken.add(identifier);
    return identifier;
  });
}

function wrapped(values: number[]): string[] {
  return Array.from(
    { length: Math.ceil(values.length / NUMBERS_A_LINE) },
    (_, line) => `        ${values.slice(line * NUMBERS_A_LINE, (line + 1) * NUMBERS_A_LINE).join(', ')},`,
  );
}
