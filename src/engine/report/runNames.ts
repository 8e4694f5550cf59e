import type { FitResult } from '../data/types.ts';
import { listed } from '../limits.ts';

/**
 * A fit knows its runs by number, and the user knows them by table and label. A run that disagrees with the rest
 * is the likelier cause of a poor fit, so it leads, and the library's shortfall becomes a note.
 */
export function withRunNames<Result extends FitResult>(result: Result, names: string[]): Result {
  const notes = result.notes.map((note) =>
    note.replace(
      /( of )run (\d+)|^Run (\d+)(?= )/g,
      (_, of = '', inside, first) => of + names[(inside ?? first) - 1],
    ),
  );
  const odd = result.disagreeingRuns?.map((run) => names[run]);
  if (!odd) return { ...result, notes };
  const summary = `Not settled: ${listed(odd)} ${odd.length > 1 ? 'disagree' : 'disagrees'} with the other runs, which one model fits. Check that all are of the same system, under the same conditions.`;
  return {
    ...result,
    summary,
    notes: [summary, ...notes.filter((note) => !note.includes(' disagrees with the rest'))],
  };
}
