// How far the verdict, the intervals and the bands can be trusted.
import { mean } from '../../src/engine/numerics/statistics.ts';
import { formatPercent } from '../../src/engine/report/percent.ts';
import { KINDS, type Outcome } from './battery.ts';
import { MODEL_CASES, modelTrial } from './models.ts';
import { type Part, seeds, table } from './part.ts';

const tally = (outcomes: Outcome[]) => [
  outcomes.length,
  outcomes.filter(({ settled }) => settled).length,
  outcomes.filter(({ wrong }) => wrong).length,
];

export const verdict: Part = ({ repeats }) => {
  const outcomes = KINDS.map(({ count, trial }) => seeds(repeats(count)).map((seed) => trial(seed)));
  const rows = KINDS.map(({ group, name }, k) => [
    group === KINDS[k - 1]?.group ? '' : group,
    name,
    ...tally(outcomes[k]),
  ]);
  return {
    verdict: table(
      ['Group', 'Kind', 'Fits', 'Settled', 'Wrongly settled'],
      [...rows, ['**All**', '', ...tally(outcomes.flat())]],
    ),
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
