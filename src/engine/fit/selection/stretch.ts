import { bestTerms, sameTerms, type SearchOptions, searchTerms } from './search.ts';
import type { QuadraticModel, ScoredSet, TermPrior } from './types.ts';

/** The factors by which the prior's widths may be stretched. */
const STRETCHES = [1, 3, 10, 30, 100];

/**
 * Terms that nearly cancel are each far larger than the rate that they add up to. So the widths share an
 * unknown factor, and this searches under the factor that makes the data most probable.
 */
export function searchStretched(
  model: QuadraticModel,
  { costs, widths }: TermPrior,
  start: number[],
  { afresh = true, breadth, challenge }: Omit<SearchOptions, 'starts'> = {},
): { prior: TermPrior; sets: ScoredSet[] } {
  let best: { prior: TermPrior; top: ScoredSet } | undefined;
  for (const stretch of STRETCHES) {
    const prior = { costs, widths: widths.map((width) => stretch * width) };
    const top = bestTerms(model, prior, [best?.top.terms ?? start], afresh && !best);
    if (best && top.score >= best.top.score) break;
    best = { prior, top };
  }
  const { prior, top } = best!;
  // A set that differs from the start will be refitted and searched again, so its challenge can wait.
  return {
    prior,
    sets: searchTerms(model, prior, {
      starts: [top.terms, start],
      afresh: false,
      breadth,
      challenge: challenge && sameTerms(top.terms, start),
    }),
  };
}
