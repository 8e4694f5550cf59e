import { equationOf, type ModelSpace } from '../../law/model.ts';
import { MOST_SEEDS } from '../../thresholds.ts';
import type { QuadraticModel, ScoredSet, TermPrior } from '../quadratic/quadratic.ts';
import { allowedTerms, bestTerms } from '../quadratic/search.ts';

/**
 * The best set of terms that a thorough search finds. On one trajectory many terms look alike, and single swaps
 * get stuck among them, so each equation is restarted from nothing, from each of its plainest terms alone, and
 * from more and more of them together.
 */
export function searchEachEquation(
  space: ModelSpace,
  model: QuadraticModel,
  prior: TermPrior,
  start: ScoredSet,
): ScoredSet {
  const plainestFirst = allowedTerms(prior).sort((a, b) => prior.costs[a] - prior.costs[b]);
  const starts = space.variables.flatMap((_, e) => {
    const others = start.terms.filter((term) => equationOf(space, term) !== e);
    // A long model is no law, and restarting it would cost the cube of its length each time.
    const seeds =
      others.length > 2 * MOST_SEEDS
        ? []
        : plainestFirst.filter((term) => equationOf(space, term) === e).slice(0, MOST_SEEDS);
    const owns = seeds.flatMap((seed, n) => (n % 2 ? [[seed], seeds.slice(0, n + 1)] : [[seed]]));
    return [[], ...owns].map((own) => [...others, ...own].sort((a, b) => a - b));
  });
  const best = bestTerms(model, prior, starts);
  return best.score < start.score - 1 ? searchEachEquation(space, model, prior, best) : best;
}
