import { mentions } from '../../expression/build.ts';
import { type Notation, printProduct } from '../../expression/print.ts';
import type { Expression } from '../../expression/syntax.ts';
import { valueAt } from '../../expression/tape.ts';
import { delaysIn } from '../../law/delays.ts';
import type { ModelSpace } from '../../law/model.ts';
import { formatInterval } from '../print.ts';
import { asciiLiteral } from './ascii.ts';
import { spreadsheetText } from './csv.ts';
import { constantsOf, type Equation, equationsOf, joinTerms } from './equations.ts';
import { isStiff } from './isStiff.ts';
import type { Exportable, Simulation } from './types.ts';

/** Python's keywords, and the names that the rates function needs for itself. */
const RESERVED = new Set(
  (
    'False None True and as assert async await break class continue def del elif else except finally for from ' +
    'global if import in is lambda nonlocal not or pass raise return try while with yield np t state INPUTS START_TIME STEP DOSES past max'
  ).split(' '),
);
const NUMBERS_A_LINE = 6;
const OUTPUT_TIMES = 501;
const FIXED_STEPS = 50_000;

const iteration = (hasDoses: boolean) => [
  '    states = [np.array(start, dtype=float)]',
  '    for t in times[:-1]:',
  '        states.append(np.array(next_state(t, states[-1]), dtype=float))',
  ...(hasDoses
    ? ['        states[-1] += sum(jump for time, jump in DOSES.items() if abs(t + STEP - time) < STEP / 2)']
    : []),
  '    return np.array(states)',
];
const PRINT_STEPS = [
  '    for time, state in zip(TIMES.tolist(), simulate()):',
  '        if not np.isfinite(state).all():',
  '            sys.exit(f"The model blows up at time {START_TIME + time:.9g}.")',
  '        writer.writerow([START_TIME + time, *state.tolist()])',
];
const PRINT_SOLUTION = [
  '    solution = simulate()',
  '    for time in TIMES[TIMES <= solution.t[-1]].tolist():',
  '        writer.writerow([START_TIME + time, *solution.sol(time).tolist()])',
  '    if not solution.success:',
  '        sys.exit(f"The model blows up at time {START_TIME + solution.t[-1]:.9g}.")',
];

/** A script that simulates the model with SciPy or iterates a map, and prints the result as CSV. */
export function toPython(exportable: Exportable): string {
  const { variables, library, map } = exportable.space;
  const simulation: Simulation = exportable.simulation ?? { start: variables.map(() => 1), from: 0, to: 10 };
  const { start, from, to } = simulation;
  const symbols = identifiers(library.symbols);
  const inputs = symbols.slice(variables.length).map((symbol, i) => ({
    symbol,
    ...(simulation.inputs?.[i] ?? { times: [0, to - from], cubics: [[0, 0, 0, 0]] }),
  }));
  const notation: Notation = {
    ...pythonNotation((name) => symbols[library.symbols.indexOf(name)] ?? '(START_TIME + t)'),
    delay(name, lag) {
      const i = library.symbols.indexOf(name);
      return i < variables.length
        ? `past(t - ${lag})[${i}]`
        : `INPUTS[${i - variables.length}](max(t - ${lag}, 0))`;
    },
  };
  const equations = equationsOf(exportable);
  const rates = equations.map(({ terms }) =>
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
  const constants = constantsOf(exportable).map(
    ({ name, value, interval }) =>
      `#   ${asciiLiteral(name)} = ${value} (${interval ? formatInterval(interval) : 'undetermined'})`,
  );
  const step = simulation.step ?? 1;
  const lags = equations
    .flatMap(({ terms }) => terms.flatMap(({ term }) => delaysIn(term)))
    .flatMap(({ name, lag }) => (variables.includes(name) ? valueAt(lag) : []));
  const doses = new Map<number, number[]>();
  for (const { time, jump } of simulation.doses ?? [])
    doses.set(
      time,
      jump.map((amount, i) => amount + (doses.get(time)?.[i] ?? 0)),
    );
  const isInPieces = lags.length > 0 || (doses.size > 0 && !map);
  const doseTable = [
    '# What is added to each variable, at times since the start.',
    'DOSES = {',
    ...Array.from(doses, ([time, jump]) => `    ${time}: np.array([${jump.join(', ')}]),`),
    '}',
  ];
  return [
    '"""A model from SINDy Playground. Prints its simulation as CSV."""',
    '',
    'import csv',
    'import sys',
    '',
    'import numpy as np',
    ...(map ? [] : ['from scipy.integrate import solve_ivp']),
    ...(inputs.length > 0 ? ['from scipy.interpolate import PPoly'] : []),
    '',
    `HEADER = [${['time', ...variables].map((name) => asciiLiteral(spreadsheetText(name))).join(', ')}]`,
    `START = [${start.join(', ')}]`,
    `START_TIME = ${from}`,
    ...(map
      ? [
          `STEP = ${step}`,
          `TIMES = STEP * np.arange(${Math.round((to - from) / step) + 1})  # since the start`,
        ]
      : [`TIMES = np.linspace(0, ${to - from}, ${OUTPUT_TIMES})  # since the start`]),
    ...(inputs.length > 0 ? inputTable : []),
    ...(doses.size > 0 ? doseTable : []),
    ...(constants.length > 0
      ? [
          "# The fitted constants, with 95% intervals. Where runs differ, the equations hold the first run's.",
          ...constants,
        ]
      : []),
    '',
    '',
    `def ${map ? 'next_state' : 'rates'}(t, state):`,
    ...renamed,
    ...(exportable.unknowable ?? []).map(
      (name) =>
        `    # The data cannot determine the equation of ${symbols[variables.indexOf(name)]}. Do not rely on it.`,
    ),
    `    [${symbols.slice(0, variables.length).join(', ')}] = state`,
    ...inputs.map(({ symbol }, i) => `    ${symbol} = INPUTS[${i}](${map ? 't + STEP / 2' : 't'})`),
    '    return [',
    ...rates.map((rate) => `        ${rate},`),
    '    ]',
    '',
    '',
    `def ${isInPieces ? 'integrate' : 'simulate'}(start=START, times=TIMES):`,
    ...(map ? iteration(doses.size > 0) : integration(exportable.space, equations, simulation)),
    ...(isInPieces
      ? inPieces(
          Math.max(Math.min(...lags, to - from), (to - from) / FIXED_STEPS),
          doses.size > 0,
          simulation.before,
        )
      : []),
    '',
    '',
    'if __name__ == "__main__":',
    '    if hasattr(sys.stdout, "reconfigure"):  # A notebook has no real stream.',
    '        sys.stdout.reconfigure(encoding="utf-8")',
    '    writer = csv.writer(sys.stdout, lineterminator="\\n", quoting=csv.QUOTE_NONNUMERIC)',
    '    writer.writerow(HEADER)',
    ...(map ? PRINT_STEPS : PRINT_SOLUTION),
    '',
  ].join('\n');
}

/** Each dose begins a piece. No piece is longer than `stretch`, the shortest lag, so each reads only a past that is already known. */
function inPieces(stretch: number, hasDoses: boolean, before: Simulation['before']): string[] {
  return [
    '',
    '',
    `STRETCH = ${stretch}`,
    'BEGINS = []',
    'PIECES = []  # The start, and then the solution from each of those times to the next.',
    ...(before
      ? [
          'BEFORE = np.array([  # The measured past: a time since the start, and the state then.',
          ...before.times.map((time, k) => `    [${[time, ...before.states[k]].join(', ')}],`),
          '])',
        ]
      : []),
    '',
    '',
    'def past(t):',
    ...(before
      ? [
          '    """The state at an earlier time."""',
          '    if t < 0:',
          '        return [np.interp(t, BEFORE[:, 0], column) for column in BEFORE.T[1:]]',
        ]
      : ['    """The state at an earlier time. Before the start, each variable holds its first value."""']),
    `    if ${before ? '' : 't < 0 or '}len(PIECES) == 1:`,
    '        return PIECES[0]',
    '    return PIECES[min(np.searchsorted(BEGINS, t, side="right"), len(PIECES) - 1)](t)',
    '',
    '',
    'def simulate(start=START, times=TIMES):',
    '    state = np.array(start, dtype=float)',
    '    PIECES[:] = [state]',
    `    BEGINS[:] = sorted({*np.arange(0, times[-1], STRETCH)${hasDoses ? ', *(time for time in DOSES if time <= times[-1])' : ''}})`,
    '    for begin, end in zip(BEGINS, [*BEGINS[1:], times[-1]]):',
    `        solution = integrate(state${hasDoses ? ' + DOSES.get(begin, 0)' : ''}, [begin, end])`,
    '        PIECES.append(solution.sol)',
    '        state = solution.y[:, -1]',
    '        if not solution.success:',
    '            break',
    '    solution.sol = past',
    '    return solution',
  ];
}

function integration(space: ModelSpace, equations: Equation[], simulation: Simulation): string[] {
  const {
    start,
    from,
    to,
    scale = Math.min(...start.map((value) => Math.abs(value) || 1)),
    inputs = [],
  } = simulation;
  const jumps = (node: Expression): boolean =>
    node.kind === 'call' && node.name === 'sign'
      ? space.variables.some((variable) => mentions(node, variable))
      : 'operand' in node
        ? jumps(node.operand)
        : node.kind === 'binary' && (jumps(node.left) || jumps(node.right));
  const method = isStiff(space, equations, simulation) ? 'Radau' : 'DOP853';
  const canStick = method !== 'Radau' && equations.some(({ terms }) => terms.some(({ term }) => jumps(term)));
  // A long step could pass over a short pulse of an input.
  const steps = Math.max(canStick ? FIXED_STEPS : 0, ...inputs.map((curve) => curve?.cubics.length ?? 0));
  // A curve through an input has a corner at each row, which a finer tolerance would spend its time on.
  const tolerance = steps > 1 ? 1e-7 : 1e-10;
  return [
    '    return solve_ivp(',
    '        rates, (times[0], times[-1]), start, dense_output=True,',
    canStick
      ? '        method="RK23", atol=np.inf,  # Fixed steps: adaptive ones stall where the state sticks at a jump.'
      : `        method="${method}", rtol=${tolerance.toExponential()}, atol=${(tolerance * scale).toPrecision(1)},`,
    ...(steps > 1 ? [`        max_step=${((to - from) / steps).toPrecision(3)},`] : []),
    '    )',
  ];
}

const NUMPY_NAMES: Record<string, string> = { min: 'minimum', max: 'maximum', atan2: 'arctan2' };

/** As in the fit, a root of a negative number is zero: an empty tank is often a hair below empty. */
export function pythonNotation(name: Notation['name']): Notation {
  const atLeastZero = (text: string) => (Number(text) >= 0 ? text : `np.maximum(${text}, 0)`);
  const isWhole = (text: string) => /^\(?-?\d+\)?$/.test(text);
  return {
    name,
    number: String,
    call: (called, operand) =>
      `np.${NUMPY_NAMES[called] ?? called}(${called === 'sqrt' ? atLeastZero(operand) : operand})`,
    power: (base, exponent) => `${isWhole(exponent) ? base : atLeastZero(base)}**${exponent}`,
    times: ' * ',
    space: ' ',
  };
}

/** A plain name stands for itself. Any other is replaced, so that no text of the user's is ever code. */
export function identifiers(names: string[], reserved: string[] = []): string[] {
  const taken = new Set([...RESERVED, ...reserved]);
  return names.map((name, i) => {
    const plain = name.replace(/'+$/, ({ length }) => `_${'d'.repeat(length)}ot`).replaceAll(' ', '_');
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
