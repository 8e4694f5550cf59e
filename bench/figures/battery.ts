// The calibration battery: kinds of table and of run on which "settled" could be wrong, with controls.
import type { FitOptions } from '../../src/engine/report/types.ts';
import { polynomialLibrary, termNames } from '../../src/engine/law/library.ts';
import { columnOf } from '../../src/engine/numerics/arrays.ts';
import { roundTo } from '../../src/engine/numerics/digits.ts';
import { exp } from '../../src/engine/numerics/math.ts';
import { evenTimes, integrate } from '../../src/engine/numerics/ode.ts';
import { Random } from '../../src/engine/numerics/random.ts';
import { standardDeviation } from '../../src/engine/numerics/statistics.ts';
import type { SettingsInput } from '../../src/engine/settings/types.ts';
import { parseSystem } from '../../src/engine/systems/typed.ts';
import { engine } from '../engine.ts';
import { labOutcomes, type Outcome, tableOutcome } from './outcome.ts';
import { LORENZ, type Table, tableOf } from './tables.ts';

export interface Kind {
  group: string;
  name: string;
  count: number;
  /** The last is the result. A lab gives its earlier rounds too. */
  trial(seed: number): Outcome[];
}

/** Gives a value within a quarter or so of this one, so that no two tables have the same law. */
type Near = (value: number) => number;

/** Equations, starts and the time that the runs last. */
type Law = (near: Near, random: Random) => [equations: string, starts: number[][], duration: number];

const POLYNOMIALS: Record<string, Law> = {
  Decay: (n) => [`x' = -${n(0.5)}*x`, [[n(5)]], 8],
  Logistic: (n) => [`x' = ${n(0.8)}*x - ${n(0.008)}*x^2`, [[n(3)]], 12],
  Cooling: (n) => [`x' = ${n(2)} - ${n(0.1)}*x`, [[n(85)]], 40],
  Spring: (n) => [`x' = v; v' = -${n(4)}*x - ${n(0.3)}*v`, [[n(2), 0]], 15],
  'Lotka–Volterra': (n) => [
    `x' = ${n(1)}*x - ${n(0.5)}*x*y; y' = -${n(1)}*y + ${n(0.4)}*x*y`,
    [[n(6), n(1)]],
    15,
  ],
  'Van der Pol': (n) => [`x' = y; y' = ${n(1.5)}*(1 - x^2)*y - x`, [[n(0.5), 0]], 16],
  Duffing: (n) => [`x' = y; y' = x - x^3 - ${n(0.25)}*y`, [[n(2), 0]], 16],
  Lorenz: (n) => [LORENZ, [[n(-8), n(8), n(27)]], 5],
};

const SHAPES: Record<string, Law> = {
  Gompertz: (n) => [`x' = ${n(0.5)}*x*log(${n(100)}/x)`, [[n(3)]], 12],
  'Draining tank': (n) => [`x' = -${n(0.1)}*sqrt(x)`, [[n(30)]], 65],
  Enzyme: (n) => [`x' = -${n(1)}*x/(${n(1)} + x)`, [[n(2.5)]], 7],
  'Quadratic drag': (n) => [`x' = v; v' = -${n(4)}*x - ${n(0.1)}*v*abs(v)`, [[n(1.2), 0]], 12],
  'Dry friction': (n) => [`x' = v; v' = -${n(4)}*x - ${n(0.1)}*sign(v)`, [[n(1.5), 0]], 12],
};

const FORCED: Record<string, Law> = {
  'Gene switch': (n) => [
    `x' = ${n(0.8)} - ${n(0.5)}*x; y' = ${n(2)}*x^2/(${n(4)} + x^2) - ${n(0.1)}*y`,
    [
      [0, 0],
      [n(6), 1],
    ],
    20,
  ],
  'Fading source': (n) => [`x' = ${n(3)}*exp(-${n(0.4)}*t) - ${n(1.1)}*x`, [[0]], 10],
  Pendulum: (n) => [`x' = v; v' = -${n(9)}*sin(x) - ${n(0.2)}*v`, [[n(1.5), 0]], 10],
};

const UNLISTED: Record<string, Law> = {
  Bump: (n) => [`x' = ${n(0.4)} + exp(-${n(1)}*(x - 2)^2)`, [[0]], 8],
  Stiffening: (n) => [`x' = v; v' = -${n(2)}*x*sqrt(1 + x^2) - ${n(0.2)}*v`, [[n(2), 0]], 12],
};

const logistic = POLYNOMIALS.Logistic;
const sdOf = ({ clean }: Table) => standardDeviation(clean[0].columns[0]);

interface Variant {
  noise?: number;
  rows?: number;
  options?: Partial<FitOptions>;
  /** Spoils the table after it has been measured. */
  spoil?(table: Table, random: Random, near: Near): void;
}

function tables(
  group: string,
  name: string,
  count: number,
  laws: Law[],
  { noise, rows = 100, options, spoil }: Variant = {},
): Kind {
  return {
    group,
    name,
    count,
    trial(seed) {
      const random = new Random(seed, name);
      const near = (value: number) => roundTo(value * (0.8 + 0.45 * random.uniform()), 3);
      const [equations, starts, duration] = laws[seed % laws.length](near, random);
      const length = starts[0].length > 1 ? 2 * rows : rows;
      const table = tableOf(
        equations,
        starts,
        evenTimes(length, duration / (length - 1)),
        noise ?? [0.005, 0.01, 0.02][seed % 3],
        random,
      );
      spoil?.(table, random, near);
      return [tableOutcome(table, options)];
    },
  };
}

/** A run stops when it first settles. */
function runs(group: string, name: string, count: number, settings: SettingsInput): Kind {
  return { group, name, count, trial: (seed) => labOutcomes({ ...settings, seed }) };
}

/** A stable system of two or three variables, with a few terms of degree two or less drawn at random. */
function randomLaw(random: Random): ReturnType<Law> {
  const names = ['x', 'y', 'z'].slice(0, 2 + random.below(2));
  const terms = termNames(polynomialLibrary(names, { degree: 2, constant: true, trig: false }));
  const signed = () => roundTo((random.below(2) ? 1 : -1) * exp(random.normal() / 2), 3);
  for (;;) {
    const equations = names
      .map(
        (name) =>
          `${name}' = ${Array.from(random.distinct(1 + random.below(3), terms.length), (j) => `(${signed()})*${terms[j]}`).join(' + ')}`,
      )
      .join('; ');
    const starts = [0, 1].map(() => names.map(signed));
    const paths = starts.map((start) =>
      integrate(parseSystem(equations).field, start, evenTimes(50, 0.1), { bound: 10 }),
    );
    const moves = (v: number) =>
      paths.some(({ states }) => standardDeviation(columnOf(states, names.length, v)) > 0.2);
    if (paths.every(({ count }) => count === 50) && names.every((_, v) => moves(v)))
      return [equations, starts, 4.9];
  }
}

const ROSSLER: SettingsInput = {
  equations: "x'=-y-z; y'=x+0.2*y; z'=0.2+z*(x-5.7)",
  range: { x: [-10, 10], y: [-10, 10], z: [0, 10] },
  noise: 0.03,
  budget: 80,
  degree: 2,
};
const each = (group: string, laws: Record<string, Law>, count: number, variant?: Variant) =>
  Object.entries(laws).map(([name, law]) => tables(group, name, count, [law], variant));

export const BATTERY: Kind[] = [
  ...each('Polynomial controls, 3% noise', POLYNOMIALS, 20, { noise: 0.03 }),
  ...each('Other laws', SHAPES, 30),
  ...each('Other laws', FORCED, 20),
  tables('Other laws', 'The first five, with `--degree 2`', 50, Object.values(SHAPES), {
    options: { degree: 2 },
  }),
  tables('Other laws', 'The first five, with `--degree 3`', 50, Object.values(SHAPES), {
    options: { degree: 3 },
  }),
  tables('Other laws', 'Laws in no family', 30, Object.values(UNLISTED)),
  tables(
    'Awkward tables',
    'A rate faster than the rows',
    40,
    [
      (n) => [`k = ${n(1000)}; a' = -k*(a - 0.5*b); b' = k*(a - 0.5*b) - ${n(0.5)}*b`, [[1, 0]], 10],
      (n) => [`k = ${n(30)}; g' = -k*g; c' = k*g - ${n(0.2)}*c`, [[100, 0]], 24],
    ],
    { rows: 25 },
  ),
  tables('Awkward tables', 'A sensor that drifts', 60, [logistic], {
    spoil(table, random) {
      const { times, columns } = table.dataset.runs[0];
      const rate = (sdOf(table) * 0.15 * random.uniform()) / times.at(-1)!;
      times.forEach((time, k) => (columns[0][k] += rate * time));
    },
  }),
  tables('Awkward tables', 'A sensor that wanders', 60, [logistic, POLYNOMIALS.Cooling], {
    spoil(table, random, near) {
      const [values] = table.dataset.runs[0].columns;
      const [size, memory] = [near(0.02) * sdOf(table), 1 - near(0.08)];
      let error = size * random.normal();
      values.forEach(
        (_, k) =>
          (values[k] += error = memory * error + size * Math.sqrt(1 - memory * memory) * random.normal()),
      );
    },
  }),
  tables('Awkward tables', 'Random disturbances', 40, [POLYNOMIALS.Spring], {
    spoil({ equations, dataset }, random) {
      const { field } = parseSystem(equations);
      const { times, columns } = dataset.runs[0];
      const [offset, rate] = [new Float64Array(2), new Float64Array(2)];
      const h = times[1] / 50;
      // The law is linear, so the kicks' effect adds to the undisturbed path.
      times.forEach((_, k) => {
        offset.forEach((value, v) => (columns[v][k] += value));
        for (let step = 0; step < 50; step++) {
          field(offset, rate, 0);
          offset[1] += h * rate[1] + 0.15 * Math.sqrt(h) * random.normal();
          offset[0] += h * offset[1];
        }
      });
    },
  }),
  tables('Awkward tables', '300 added to a variable', 40, [
    (n) => [`x' = ${n(0.1)}*(${n(20)} + 273 - x)`, [[n(60) + 273]], 40],
    (n) => [
      `x' = (x - 300)*(${n(1)} - ${n(0.5)}*y); y' = y*(${n(0.4)}*(x - 300) - ${n(1)})`,
      [[300 + n(6), n(1)]],
      15,
    ],
  ]),
  tables(
    'Awkward tables',
    'One variable of an epidemic, with `--order 2`',
    20,
    [(n) => [`S' = -${n(5e-4)}*S*I; I' = ${5e-4}*S*I - ${n(0.15)}*I`, [[995, 5]], 50]],
    {
      rows: 25,
      options: { order: 2 },
      spoil({ dataset }) {
        dataset.variables.shift();
        dataset.runs[0].columns.shift();
      },
    },
  ),
  tables('Laws drawn at random', 'Two runs of 20 rows, 5% noise', 100, [(_, random) => randomLaw(random)], {
    rows: 10,
    noise: 0.05,
  }),
  tables('Laws drawn at random', 'Two runs of 100 rows', 100, [(_, random) => randomLaw(random)], {
    rows: 50,
  }),
  runs('Other labs', 'Rössler in a wide box, `--dt 0.15`', 40, { ...ROSSLER, dt: 0.15 }),
  runs('Other labs', 'The same, planned', 20, ROSSLER),
  runs('Other labs', 'Recording of logistic, `--sampler information --noise-sd 0.1`', 20, {
    method: 'frank-wolfe',
    system: 'logistic',
    sampler: 'information',
    noiseSd: 0.1,
  }),
];

export const PRESETS: Kind[] = Object.entries(engine.SYSTEMS).flatMap(([system, { kind }]) =>
  kind === 'ode' ? runs('Presets', `\`${system}\``, 50, { system }) : [],
);
