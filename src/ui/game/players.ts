import type { StageState } from '../run/useStage.ts';

/** The three players, each with its round at the points that the student has spent. */
export function playersOf({ main, companions: [random, algorithm] }: StageState) {
  const points = main.rounds.at(-1)?.points;
  return (
    [
      ['You', main],
      ['Algorithm', algorithm],
      ['Random', random],
    ] as const
  ).map(([name, { lane, rounds, failure }]) => ({
    name,
    sampler: lane.settings.sampler!,
    round: rounds.find((round) => round.points === points),
    failure,
  }));
}
