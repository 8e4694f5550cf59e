import { KINDS, type Outcome } from './battery.ts';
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
