// How far the verdict, the intervals and the bands can be trusted.
import { mean } from '../../src/engine/numerics/statistics.ts';
import { formatPercent } from '../../src/engine/report/percent.ts';
import { BATTERY, PRESETS } from './battery.ts';
import { flowKinds } from './flows.ts';
import { MODEL_CASES, modelTrial } from './models.ts';
import type { Outcome } from './outcome.ts';
import { type Part, type Row, seeds, table } from './part.ts';

type Rounds = Outcome[];

const count = (outcomes: Outcome[], key: 'exact' | 'right' | 'settled' | 'wronglySettled') =>
  outcomes.filter((outcome) => outcome[key]).length;

function tally(trials: Rounds[]): Row {
  const last = trials.map((rounds) => rounds.at(-1)!);
  const exact = last.filter((outcome) => outcome.exact);
  return [
    last.length,
    exact.length,
    count(last, 'right'),
    count(last, 'settled'),
    count(exact, 'settled'),
    count(last, 'wronglySettled'),
  ];
}

const BINS = [0, 0.2, 0.5, 0.7, 0.9, 0.95];

/** How often the laws that were given about the same probability were right. */
function calibration(trials: Rounds[]): string {
  const sets = [trials.map((rounds) => rounds.at(-1)!), trials.flatMap((rounds) => rounds.slice(0, -1))];
  const rows = BINS.map((low, b) => [
    `${formatPercent(low)} to ${formatPercent(BINS[b + 1] ?? 1)}`,
    ...sets.flatMap((outcomes) => {
      const within = outcomes.filter(
        ({ probability }) => probability >= low && !(probability >= BINS[b + 1]),
      );
      const meanOf = (values: number[]) => formatPercent(mean(values));
      return [
        within.length,
        meanOf(within.map(({ probability }) => probability)),
        meanOf(within.map(({ right }) => Number(right))),
      ];
    }),
  ]);
  return table(
    ['Probability given', 'Results', 'Mean given', 'Right', 'Earlier rounds', 'Mean given', 'Right'],
    rows,
  );
}

/** The flows are no part of the project, so without their folder they are left out. */
export const verdict: Part = ({ repeats, data }) => {
  const kinds = [...BATTERY, ...PRESETS, ...(data ? flowKinds(data) : [])];
  const trials = kinds.map(({ count, trial }) => seeds(repeats(count)).map((seed) => trial(seed)));
  const rows = kinds.map(({ group, name }, k) => [
    group === kinds[k - 1]?.group ? '' : group,
    name,
    ...tally(trials[k]),
  ]);
  return {
    verdict: table(
      ['Group', 'Kind', 'Results', 'Exact', 'Right', 'Settled', 'Exact and settled', 'Wrongly settled'],
      [...rows, ['**All**', '', ...tally(trials.flat())]],
    ),
    calibration: calibration(trials.flat()),
  };
};

export const models: Part = ({ repeats }) => {
  const rows = MODEL_CASES.map((modelCase) => {
    const trials = seeds(repeats(100)).map((seed) => modelTrial(modelCase, seed));
    const held = (kind: 'intervals' | 'bands') => formatPercent(mean(trials.map((trial) => trial[kind])));
    return [modelCase.name, trials.length, held('intervals'), held('bands')];
  });
  return { models: table(['Model', 'Tables', 'Intervals that hold', 'Times within the band'], rows) };
};
