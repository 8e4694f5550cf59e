// The weak form's rows are moment conditions with noisy terms, and have no likelihood that holds across weightings. So two
// laws are compared under one weighting at a time, as in the distance test of the method of moments (Newey and West 1987).
import { quadraticForm } from '../../numerics/arrays.ts';
import { mean, sum } from '../../numerics/statistics.ts';
import { costOf } from '../../prior/costs.ts';
import { WINDOW } from '../evidence.ts';
import { prune } from '../quadratic/prune.ts';
import type { ScoredSet } from '../quadratic/quadratic.ts';
import { LAST_RESORT } from '../quadratic/regression.ts';
import { SetFit } from '../quadratic/setFit.ts';
import { allowedTerms, challengers, distinctSets, searchTerms } from '../quadratic/subsets.ts';
import type { WeakFit, WeakWeighed } from './field.ts';

/** Two laws look alike unless they differ by this many times what their terms' noise could cause, which is known only roughly. */
const LOOK_ALIKE = 3;

/** A difference as large as that noise could cause counts for this much in score, which is odds of 20 to 1. */
const NOISE_WORTH = 6;

/** What it costs a law to leave a pattern, where another leaves only noise. */
export const REFUTED = 2 * WINDOW;

interface Compared extends ScoredSet {
  /** Whether it has other terms, is not implausible beforehand, and may differ only by noise. */
  looksAlike: boolean;
}

/** Compares any fit with that of `held`. The data's preference counts only as far as the two differ by more than their terms' noise. */
function comparer({ near: { law, model, prior }, weighing }: WeakWeighed, held: number[]) {
  const costIn = (set: number[]) => costOf(set.map((j) => law.terms[j]));
  const occamOf = ({ penalty, terms }: SetFit) => penalty - sum(terms.map((j) => prior.costs[j]));
  const leader = new SetFit(model, prior, held);
  const leading = leader.coefficients();
  return (fit: SetFit): Compared => {
    const { terms } = fit;
    const change = fit.coefficients().map((value, j) => value - leading[j]);
    const distance = quadraticForm(model.information, model.size, change, 0);
    const doubt = weighing.falseDistance(change);
    const real = distance > doubt ? 1 - doubt / distance : 0;
    // Beyond that, a law with other terms is judged in units of their noise, whose size is itself uncertain.
    const isOther = terms.some((j) => !held.includes(j)) && held.some((j) => !terms.includes(j));
    const unit = isOther ? 1 + (doubt - 1) / NOISE_WORTH : 1;
    // Nor does it gain from leaving its values in more doubt.
    const least = isOther && fit.columns.length >= leader.columns.length ? 0 : -Infinity;
    const cost = costIn(terms) - costIn(held);
    return {
      terms,
      score:
        (real * (fit.misfit - leader.misfit)) / unit + Math.max(least, occamOf(fit) - occamOf(leader)) + cost,
      looksAlike:
        isOther &&
        distance < LOOK_ALIKE * doubt &&
        fit.columns.length <= leader.columns.length + 1 &&
        cost < WINDOW,
    };
  };
}

/** The sets that the prior allows, best first, with scores less that of the law's own. `closest` is the best if noise is not allowed for. */
export function rankedSets(weighed: WeakWeighed): { sets: Compared[]; closest: number[] } {
  const { model, prior, own } = weighed.near;
  const found = searchTerms(model, prior, { starts: [own] }).map(({ terms }) => terms);
  const [closest] = found;
  // A noisy term looks far worse than it is, so each that could stand in for a chosen one is weighed, whatever its score.
  const swaps = allowedTerms(prior).flatMap((added) =>
    closest.includes(added) ? [] : closest.map((_, a) => closest.with(a, added).sort((a, b) => a - b)),
  );
  const others = [...found, ...challengers(model, prior, closest).map(({ terms }) => terms)];
  // So is each set without one of its terms, which may only be making up for another's noise.
  const all = [...others, ...others.flatMap((set) => set.map((_, a) => set.toSpliced(a, 1))), ...swaps, []];
  const compare = comparer(weighed, closest);
  const sets = distinctSets(all)
    .map((terms) => new SetFit(model, prior, terms))
    .filter((fit) => fit.score < Infinity && weighed.weighing.isPossible(fit.coefficients()))
    .map(compare)
    .sort((a, b) => a.score - b.score);
  const level = Math.min(compare(new SetFit(model, prior, own)).score, LAST_RESORT);
  for (const set of sets) set.score -= level;
  return { sets, closest };
}

/** How much worse one fit scores than another. Each weighting that has the terms of both has an equal say. */
export function excessOver(leader: WeakFit, fit: WeakFit): number {
  const views = [fit, leader].flatMap((weighed) => {
    const { law, model, prior } = weighed.near;
    const [held, set] = [leader, fit].map(({ law: { terms } }) =>
      law.terms.flatMap(({ key }, j) => (terms.some((term) => term.key === key) ? j : [])),
    );
    return set.length < fit.law.terms.length ? [] : comparer(weighed, held)(new SetFit(model, prior, set));
  });
  const excess = mean(views.map(({ score }) => score));
  // Against a look-alike that needs all of its terms, the data have nothing to say.
  const { model, prior, own } = fit.near;
  const isMute =
    views.every(({ looksAlike }) => looksAlike) &&
    fit.law.constants.length === 0 &&
    prune(model, prior, own).terms.length === own.length;
  const refuted = Number(fit.weighing.patterned) - Number(leader.weighing.patterned);
  return Math.min(excess, isMute ? Math.max(0, fit.cost - leader.cost) : Infinity) + REFUTED * refuted;
}
