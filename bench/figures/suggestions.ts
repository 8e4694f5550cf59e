// Counts the runs that a lab needs to settle on the true terms, from suggested starts and from random ones.
import type { Dataset } from '../../src/engine/dataset/types.ts';
import { type Box, boxRms, uniformPoint } from '../../src/engine/numerics/box.ts';
import { evenTimes } from '../../src/engine/numerics/ode.ts';
import { Random } from '../../src/engine/numerics/random.ts';
import { mean, standardDeviation } from '../../src/engine/numerics/statistics.ts';
import { parseSystem } from '../../src/engine/systems/typed.ts';
import { engine } from '../engine.ts';
import { countOf, type Part, seeds, table } from './part.ts';
import { cleanRun, hasTermsOf, LORENZ, withNoise } from './tables.ts';

const POINTS = 10;
const NOISE = 0.03;
const MOST_RUNS = 20;

const LABS: { name: string; equations: string; box: Box; step: number; degree: number }[] = [
  {
    name: 'Lorenz',
    equations: LORENZ,
    box: [
      [-25, 25],
      [-25, 25],
      [0, 50],
    ],
    step: 0.02,
    degree: 2,
  },
  {
    name: 'Competition',
    equations: "x' = x*(3 - x - 2*y); y' = y*(2 - x - y)",
    box: [
      [0, 3],
      [0, 3],
    ],
    step: 0.1,
    degree: 2,
  },
  {
    name: 'Duffing',
    equations: "x' = y; y' = x - x^3 - 0.3*y",
    box: [
      [-2, 2],
      [-2, 2],
    ],
    step: 0.1,
    degree: 3,
  },
];

/** Both ways share the first start, and the noise of each run. A loop that never settles counts as the most. */
function runLoop({ equations, box, step, degree }: (typeof LABS)[number], seed: number, suggested: boolean) {
  const { variables, truth } = parseSystem(equations);
  const ranges = Object.fromEntries(variables.map((name, v) => [name, box[v]]));
  const sizes = variables.map(() => NOISE * boxRms(box));
  const random = new Random(seed, 'starts');
  const dataset: Dataset = { variables, inputs: [], runs: [] };
  let start = uniformPoint(box, random);
  let times = evenTimes(POINTS, step);
  for (let runs = 1; ; runs++) {
    dataset.runs.push(withNoise(cleanRun(equations, start, times), sizes, new Random(seed, 'noise', runs)));
    const advised = suggested ? engine.suggestStarts(dataset, { degree }, { ranges, count: 1 }) : undefined;
    const { model, settled } = advised ?? engine.fitData(dataset, { degree });
    if (settled || runs === MOST_RUNS) return { runs, settled, exact: hasTermsOf(model, truth) };
    start = advised ? variables.map((name) => advised.next[0].start[name]) : uniformPoint(box, random);
    if (advised) times = Float64Array.from(advised.next[0].times);
  }
}

export const suggestions: Part = ({ repeats }) => {
  const rows = LABS.flatMap((lab) =>
    [true, false].map((suggested) => {
      const loops = seeds(repeats(20)).map((seed) => runLoop(lab, seed, suggested));
      const runs = loops.map((loop) => loop.runs);
      const error = standardDeviation(runs) / Math.sqrt(runs.length - 1);
      return [
        `${lab.name}, degree ${lab.degree}`,
        suggested ? 'Suggested' : 'Random',
        `${mean(runs).toFixed(1)} ± ${error.toFixed(1)}`,
        countOf(loops, ({ settled }) => settled),
        loops.filter(({ settled, exact }) => settled && !exact).length,
      ];
    }),
  );
  return { suggestions: table(['System', 'Starts', 'Runs needed', 'Settled', 'Settled, not exact'], rows) };
};
