// Looks for a delayed variable in a table that began in mid-swing. Its first rows then have an unknown past. A fit
// allows for that but the screen cannot, so here the screen reads only rows whose past was measured.
import { pickRanges, rangesOf, type RowRange } from '../../dataset/measurements.ts';
import { rowAt } from '../../dataset/past.ts';
import { delaysIn, isTimed } from '../../law/delays.ts';
import { hasPattern } from '../../likelihood/stateSpace/innovations.ts';
import type { Fit, Guess } from '../../likelihood/stateSpace/types.ts';
import { LONGEST_LAG } from '../../prior/catalogue.ts';
import type { Move } from '../search.ts';
import { partsFor } from './offers.ts';
import { onFewerRows, reshape } from './shapes.ts';

function onLaterRows(from: Fit): Guess | undefined {
  const guess = onFewerRows(from);
  if (!guess) return undefined;
  const { data, prepared } = guess.problem;
  const later = rangesOf(data).flatMap(([first, end]): RowRange[] => {
    const { times } = prepared.segments[data.segments[first]];
    const start = rowAt(data.times, times[0] + LONGEST_LAG * (times.at(-1)! - times[0]), first, end);
    return end - start > 1 ? [[start, end]] : [];
  });
  const part = pickRanges({ ...data, curve: guess.path }, later);
  return later.length > 0
    ? { problem: { ...guess.problem, data: part }, law: guess.law, path: part.curve }
    : undefined;
}

const delayedFor = (from: Fit) =>
  partsFor(from).filter(({ expression }) =>
    delaysIn(expression).some(({ name }) => from.law.frame.variables.includes(name)),
  );

/** A wave in time is what a law without its delay turns to. */
export const addDelay: Move<Fit> = {
  ...reshape(delayedFor, false, onLaterRows),
  stage: 'Trying delays',
  isWanted: (from) => !from.problem.reach && (hasPattern(from) || isTimed(from.law)),
};
