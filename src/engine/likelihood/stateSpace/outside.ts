// A library is tested by offering the fit some terms from beyond it, and seeing whether it takes any.
import { powersOf } from '../../law/library.ts';
import { equationOf, type ModelSpace, withValues } from '../../law/model.ts';
import { widerIndex, widerSpace } from '../../prior/widen.ts';
import { square } from '../../numerics/math.ts';
import { sum } from '../../numerics/statistics.ts';
import type { Prepared } from '../../dataset/prepare.ts';
import {
  CLOSE,
  CONVICTION,
  FAR_BETTER,
  LEAST_FREEDOM,
  MOST_RIVALS,
  SHAPE_COST,
  SWAMPED,
  WINDOW,
  WORKING_ROWS,
} from '../../thresholds.ts';
import type { Outside } from '../../verdict/types.ts';
import { Posterior } from '../quadratic/posterior.ts';
import { termCosts } from '../../prior/costs.ts';
import { allowedTerms, searchTerms } from '../quadratic/search.ts';
import { type Identified, identify } from './identify.ts';
import { repeatsSwitch, widened } from './problem.ts';
import { quadraticAbout } from './refine.ts';
import { replay, type Replay, unexplained } from './replay.ts';
import type { Searched } from './searched.ts';
import type { Offer } from './searchLaws.ts';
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

/** Reads a posterior over a wider space. `costs` are those of the library's own. */
export function outsideOf(
  space: ModelSpace,
  costs: Float64Array,
  { sets, best }: Posterior,
  wider = widerSpace(space),
): Outside {
  const count = wider.library.terms.length;
  const allowed = new Set(
    allowedTerms({ costs, widths: costs }).map((index) => widerIndex(space, wider, index)),
  );
  const weight = (a: number) => square(best.values[a]) / best.covariance[a * (best.columns.length + 1)];
  const wanted = Array.from(best.terms.keys())
    .filter((a) => !allowed.has(best.terms[a]))
    .sort((a, b) => weight(b) - weight(a));
  const parameters = best.coefficients();
  return {
    probability: sum(
      sets.map(({ terms, probability }) => (terms.every((term) => allowed.has(term)) ? 0 : probability)),
    ),
    terms: [...new Set(wanted.map((a) => best.terms[a] % count))].map((j) =>
      withValues(wider, parameters, wider.library.terms[j]),
    ),
    fits: true,
  };
}

interface Fitted {
  prepared: Prepared;
  offer: Offer;
  searched: Searched;
  replay: Replay;
  posterior: Posterior;
  beyond(): Searched;
  wider(): Widened;
}

/** The fit in a library with the next degrees and the waves, as the quadratic about it weighs them. */
export interface Widened {
  problem: Problem;
  guess: Guess;
  /** Undefined if the further terms cannot be integrated. */
  posterior?: Posterior;
}

export function widen({ prepared, offer, searched }: Fitted): Widened {
  const { problem: part, found } = searched;
  const { space, prior } = part;
  const wider = widerSpace(space);
  const { terms } = wider.library;
  const further = widerCosts(space, prior.costs, termCosts(wider));
  const own = space.library.terms.length;
  const isKnown = (e: number) => part.known.subarray(e * own, (e + 1) * own).some(Boolean);
  function costOf(e: number, j: number): number {
    const isTyped =
      j < own &&
      (searched.forms[j].constants.length > 0 || (offer.model && !powersOf(terms[j], space.library.symbols)));
    if (isTyped || repeatsSwitch(prepared, terms[j])) return Infinity;
    // An equation that the user wrote in full is doubted only for a term that clearly gains.
    return further[e * terms.length + j] + (!isKnown(e) ? 0 : offer.model ? WINDOW : Infinity);
  }
  const problem = widened(part, wider, found.fit.path, costOf);
  // Terms that the user switched off are outside too.
  problem.prior.costs.forEach((cost, index) => {
    if (cost === Infinity && index < further.length && problem.known[index] === 0)
      problem.prior.costs[index] = costOf(equationOf(wider, index), index % terms.length);
  });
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
  const likely = new Set(found.sets.slice(0, MOST_RIVALS).flatMap((set) => set.terms));
  const dismissed = new Set(
    allowedTerms(prior).flatMap((index) => (likely.has(index) ? [] : widerIndex(space, wider, index))),
  );
  const costs = problem.prior.costs.map((cost, index) => (dismissed.has(index) ? Infinity : cost));
  const quadratic = quadraticAbout({ ...problem, prior: { ...problem.prior, costs } }, guess);
  if (!quadratic) return { problem, guess };
  const sets = searchTerms(quadratic.model, quadratic.prior, {
    starts: [guess.terms],
    afresh: false,
    breadth: 2,
  });
  return { problem, guess, posterior: new Posterior(quadratic.model, quadratic.prior, sets) };
}

/** What terms from beyond the offer would do: first the next degrees and the waves, and if need be the catalogue. */
export function lookOutside({
  prepared,
  offer,
  searched,
  replay: replayed,
  posterior,
  beyond,
  wider,
}: Fitted): Outside {
  if (offer.automatic) return { probability: 0, terms: [], fits: false };
  const { problem: part, found } = searched;
  const { space, prior } = part;
  const { problem, guess, posterior: weighed } = wider();
  if (!weighed) return { probability: 0.5, terms: [], fits: false };
  const hint = outsideOf(space, prior.costs, weighed);
  if (offer.model || (hint.probability < CONVICTION && !found.patterned)) return hint;

  // The library is not blamed on the word of a quadratic.
  function confirmed(wide: Problem, best: Identified | undefined): Outside {
    if (!best) return { ...hint, terms: [], fits: false };
    const outside = outsideOf(
      space,
      prior.costs,
      new Posterior(best.model, best.prior, best.sets),
      wide.space,
    );
    const theirs = replay(wide, wide, best.fit, prepared.segments);
    // Residuals can look like noise merely because a model explains next to nothing. Real ones always keep some pattern.
    const fits = !best.patterned && theirs.explained.every((share) => share > SWAMPED);
    return fits || FAR_BETTER * unexplained(theirs) < unexplained(replayed)
      ? { ...outside, fits }
      : { ...outside, terms: [], fits };
  }
  const plain = confirmed(problem, identify(problem, guess));
  if (
    (plain.fits && plain.terms.length <= 2 * space.variables.length) ||
    posterior.freedom < 2 * LEAST_FREEDOM ||
    // A long table that is reproduced closely has some small effect missing, and is not worth the whole search.
    (part.data.times.length > WORKING_ROWS / 2 && replayed.explained.every((share) => share > CLOSE)) ||
    searched.forms.some(({ constants }) => constants.length > 0)
  )
    return plain;
  const shaped = confirmed(beyond().problem, beyond().found);
  const isShorter =
    shaped.terms.length > 0 &&
    (plain.terms.length === 0 || (shaped.fits && (!plain.fits || shaped.terms.length < plain.terms.length)));
  return isShorter ? shaped : plain;
}
