// A library is tested by offering the fit some terms from beyond it, and seeing whether it takes any.
import { powersOf } from '../../library/library.ts';
import type { ModelSpace } from '../../library/model.ts';
import { widerIndex, widerSpace } from '../../library/widen.ts';
import { square } from '../../numerics/math.ts';
import { sum } from '../../numerics/statistics.ts';
import type { Prepared } from '../../preprocess/prepare.ts';
import { CONVICTION, FAR_BETTER, SHAPE_COST, SWAMPED } from '../../thresholds.ts';
import type { Outside } from '../../verdict/types.ts';
import { MOST_RIVALS, Posterior } from '../selection/posterior.ts';
import { allowedTerms, searchTerms } from '../selection/search.ts';
import { type Identified, identify } from './identify.ts';
import { problemOf } from './problem.ts';
import { quadraticAbout } from './refine.ts';
import { replay, type Replay, unexplained } from './replay.ts';
import type { Guess, Problem } from './types.ts';

/** The wider space's costs, with the terms that were already allowed keeping their own. */
export function widerCosts(space: ModelSpace, costs: Float64Array, wider: Float64Array): Float64Array {
  const { symbols, terms } = widerSpace(space).library;
  const kept = wider.map((cost, index) =>
    powersOf(terms[index % terms.length], symbols) ? cost : cost + SHAPE_COST,
  );
  costs.forEach((cost, index) => {
    if (cost < Infinity) kept[widerIndex(space, widerSpace(space), index)] = cost;
  });
  return kept;
}

/** Reads a posterior over the wider space. `costs` are those of the library's own. */
export function outsideOf(space: ModelSpace, costs: Float64Array, { sets, best }: Posterior): Outside {
  const wider = widerSpace(space);
  const count = wider.library.terms.length;
  const allowed = new Set(
    Array.from(costs.keys())
      .filter((index) => costs[index] < Infinity)
      .map((index) => widerIndex(space, wider, index)),
  );
  const weight = (a: number) => square(best.values[a]) / best.covariance[a * (best.columns.length + 1)];
  const wanted = Array.from(best.terms.keys())
    .filter((a) => !allowed.has(best.terms[a]))
    .sort((a, b) => weight(b) - weight(a));
  return {
    probability: sum(
      sets.map(({ terms, probability }) => (terms.every((term) => allowed.has(term)) ? 0 : probability)),
    ),
    terms: [...new Set(wanted.map((a) => wider.library.terms[best.terms[a] % count]))],
    fits: true,
  };
}

/** What terms from beyond the library would do for a fit to `part`. */
export function lookOutside(prepared: Prepared, part: Problem, found: Identified, own: Replay): Outside {
  const { space, prior } = part;
  const wider = widerSpace(space);
  const plain = problemOf({ ...prepared, data: part.data }, wider);
  const problem = {
    ...plain,
    prior: { ...plain.prior, costs: widerCosts(space, prior.costs, plain.prior.costs) },
  };
  const relaid = (values: Float64Array, rest: Float64Array) => {
    const all = rest.slice();
    values.forEach((value, index) => (all[widerIndex(space, wider, index)] = value));
    return all;
  };
  const guess: Guess = {
    ...found.fit,
    terms: found.fit.terms.map((index) => widerIndex(space, wider, index)),
    parameters: relaid(found.fit.parameters, problem.known),
    widths: relaid(found.fit.widths, problem.prior.widths),
  };
  // The library's own improbable terms have had their chance, and the quadratic costs the square of its size.
  const likely = new Set(found.sets.slice(0, MOST_RIVALS).flatMap(({ terms }) => terms));
  const dismissed = new Set(
    allowedTerms(prior).flatMap((index) => (likely.has(index) ? [] : widerIndex(space, wider, index))),
  );
  const costs = problem.prior.costs.map((cost, index) => (dismissed.has(index) ? Infinity : cost));
  const quadratic = quadraticAbout({ ...problem, prior: { ...problem.prior, costs } }, guess);
  if (!quadratic) return { probability: 0.5, terms: [], fits: false };
  const sets = searchTerms(quadratic.model, quadratic.prior, {
    starts: [guess.terms],
    afresh: false,
    breadth: 2,
  });
  const hint = outsideOf(space, prior.costs, new Posterior(quadratic.model, quadratic.prior, sets));
  if (hint.probability < CONVICTION && !found.patterned) return hint;

  // The library is not blamed on the word of a quadratic.
  const confirmed = identify(problem, guess);
  if (!confirmed) return { ...hint, terms: [] };
  const outside = outsideOf(
    space,
    prior.costs,
    new Posterior(confirmed.model, confirmed.prior, confirmed.sets),
  );
  const theirs = replay(problem, problem, confirmed.fit, prepared.segments);
  // Residuals can look like noise merely because a model explains next to nothing. Real ones always keep some pattern.
  const fits = !confirmed.patterned && theirs.explained.every((share) => share > SWAMPED);
  return fits || FAR_BETTER * unexplained(theirs) < unexplained(own)
    ? { ...outside, fits }
    : { ...outside, terms: [] };
}
