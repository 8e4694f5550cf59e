import { constantAt, equationOf } from '../../law/model.ts';
import { mean, rms, sum } from '../../numerics/statistics.ts';
import {
  AUDIT_WINDOW,
  CLEAR_LEAD,
  MOST_SEEDS,
  MOST_SMOOTH_EVIDENCE,
  MOST_STEPS,
  MOST_TRIALS,
  NOISE_EXCESS,
  WINDOW,
} from '../../thresholds.ts';
import { evenPrior } from '../../prior/costs.ts';
import type { QuadraticModel, ScoredSet, TermPrior } from '../quadratic/quadratic.ts';
import { bestTerms, challengers, sameTerms, searchTerms } from '../quadratic/search.ts';
import { SetFit } from '../quadratic/setFit.ts';
import { autocorrelationTimes, valueCounts, withoutProcessNoise, withProcessNoise } from './noise.ts';
import { widthOf } from './problem.ts';
import { searchEachEquation } from './propose.ts';
import { quadraticAbout, refine } from './refine.ts';
import type { Fit, Guess, Problem } from './types.ts';

/** A model that no nearby one beats, the quadratic about it, and the probable sets of terms, its own first. */
export interface Ranking {
  fit: Fit;
  model: QuadraticModel;
  prior: TermPrior;
  sets: ScoredSet[];
}

interface ClimbOptions {
  /** Whether to restart each equation's search many times, and to try process noise on the faintest sign of it. */
  thorough?: boolean;
  /** Whether to keep to the start's kind of noise. */
  keepsNoise?: boolean;
  onStep?(): void;
}

/** Changes the terms, or whether there is process noise, for as long as that makes the measurements more probable. */
export function climb(
  problem: Problem,
  start: Fit,
  { thorough = false, keepsNoise, onStep }: ClimbOptions = {},
): Ranking | undefined {
  const visited = new Set<string>();
  const keyOf = ({ terms, noise }: Guess) => `${terms} ${!noise.process} ${!noise.wander}`;
  let ranking: Ranking | undefined;
  for (let fit: Fit | undefined = start; fit && !visited.has(keyOf(fit)) && visited.size < MOST_STEPS;) {
    onStep?.();
    visited.add(keyOf(fit));
    const ranked = rank(problem, fit, thorough);
    if (!ranked) break;
    ranking = ranked;
    fit = ranked.winner
      ? fitWithNoise(problem, ranked.winner)
      : keepsNoise
        ? undefined
        : switchNoise(problem, fit, thorough);
  }
  return ranking;
}

/**
 * Fits a guess together with its noise. Smooth errors repeat themselves from row to row and would vouch for
 * terms that mimic them, so where the innovations are autocorrelated, the values count for less.
 */
export function fitWithNoise(problem: Problem, guess: Guess, hopeless = Infinity): Fit | undefined {
  const fit = refine(problem, { ...guess, widths: widthsFor(problem, guess) }, { fitsNoise: true, hopeless });
  if (!fit || fit.evidence > hopeless) return fit;
  const time = mean(autocorrelationTimes(problem, fit).filter((_, m) => !problem.sensors[m].isKnown));
  const redundancy =
    time < NOISE_EXCESS && !(fit.noise.process && problem.hasSmoothErrors)
      ? 1
      : Math.max(time, sum(valueCounts(problem)) / MOST_SMOOTH_EVIDENCE);
  return redundancy === fit.redundancy
    ? fit
    : refine(problem, { ...fit, redundancy }, { fitsNoise: redundancy === 1 });
}

/** Whether one fit is more probable than another, with the values counting for as much as either allows. */
export function isBetter(a: Fit, b: Fit, allowance = 0): boolean {
  const least = Math.min(a.redundancy, b.redundancy);
  const evidenceOf = ({ evidence, penalty, redundancy }: Fit) =>
    penalty + ((evidence - penalty) * redundancy) / least;
  return evidenceOf(a) < evidenceOf(b) + allowance;
}

/** The guess with the terms and values of a set, as a quadratic about it places them. */
export function guessAt(
  guess: Guess,
  { model, prior }: Pick<Ranking, 'model' | 'prior'>,
  terms: number[],
): Guess {
  return { ...guess, terms, parameters: new SetFit(model, prior, terms).coefficients() };
}

/** Proposes sets of terms on the quadratic about a fit, and really fits those that matter. */
function rank(problem: Problem, fit: Fit, thorough: boolean): (Ranking & { winner?: Fit }) | undefined {
  const quadratic = quadraticAbout(problem, fit);
  if (!quadratic) return undefined;
  const { model, prior } = quadratic;
  const held = new SetFit(model, prior, fit.terms);
  let top = bestTerms(model, prior, [fit.terms], true);
  // On a handful of rows very many sets fit, and no search can do them justice.
  if (thorough && fit.innovations.length > problem.scales.length * MOST_SEEDS)
    top = searchEachEquation(problem.space, model, prior, top);
  const found = searchTerms(model, prior, {
    starts: [top.terms, fit.terms],
    afresh: false,
    breadth: sameTerms(top.terms, fit.terms) ? undefined : 1,
  });
  const rivals = found.filter(({ terms }) => !sameTerms(terms, fit.terms));
  let winner: Fit | undefined;

  function tryOut(terms: number[]): void {
    let rival = rivals.find((set) => sameTerms(set.terms, terms));
    if (rival?.parameters) return;
    if (!rival) rivals.push((rival = { terms, score: 0 }));
    const guess = guessAt(fit, { model, prior }, terms);
    const trial = refine(
      problem,
      { ...guess, widths: widthsFor(problem, guess) },
      { hopeless: fit.evidence + WINDOW },
    );
    rival.score = trial ? held.score + trial.score - fit.score : Infinity;
    rival.parameters = trial?.parameters;
    if (trial && trial.score < (winner ?? fit).score) winner = trial;
  }

  // A distant set may be an illusion of the quadratic, so the best single move is tried as well.
  const promising = rivals.filter(({ score }) => score < held.score).slice(0, MOST_TRIALS);
  for (const terms of [...promising.map((set) => set.terms), ...bestMove(held)]) if (!winner) tryOut(terms);
  // The quadratic can also overlook one. Before a clear lead is believed, each chosen term meets its best challenger.
  if (
    !winner &&
    !fit.noise.process &&
    fit.redundancy === 1 &&
    rivals.every(({ score }) => score > held.score + CLEAR_LEAD)
  ) {
    const even = evenPrior(prior);
    const limit = new SetFit(model, even, fit.terms).score + AUDIT_WINDOW;
    for (const { terms, score } of challengers(model, even, fit.terms)) if (score < limit) tryOut(terms);
  }
  // A set that promised more and was not adopted is at best a tie.
  const rest = rivals
    .map((set) => ({ ...set, score: Math.max(set.score, held.score) }))
    .filter(({ score }) => score < held.score + WINDOW)
    .sort((a, b) => a.score - b.score);
  return { fit, model, prior, sets: [{ terms: fit.terms, score: held.score }, ...rest], winner };
}

/** The best set that is one addition, drop or swap away, if any promises to be better. */
function bestMove(held: SetFit): number[][] {
  let best: ScoredSet | undefined;
  held.visitNeighbours(held.score, (drop, add, score) => {
    if (score >= (best?.score ?? Infinity)) return;
    best = {
      score,
      terms: [...held.terms, add].filter((term) => term !== drop && term >= 0).sort((a, b) => a - b),
    };
  });
  return best ? [best.terms] : [];
}

/** The fit with process noise if it has none, or without if it has, where that is more probable. */
function switchNoise(problem: Problem, fit: Fit, thorough: boolean): Fit | undefined {
  let guess: Guess | undefined;
  if (fit.noise.process || fit.noise.wander) {
    // Process noise can hide a weak term, which shows once the model is held to be exact.
    const exact = { ...fit, noise: withoutProcessNoise(problem, fit.noise) };
    const quadratic = quadraticAbout(problem, exact);
    const best = quadratic && bestTerms(quadratic.model, quadratic.prior, [fit.terms], true);
    if (best) guess = guessAt(exact, quadratic, best.terms);
  } else if (fit.pressure > (thorough ? 1 : NOISE_EXCESS))
    guess = { ...fit, noise: withProcessNoise(problem, fit.noise) };
  const other = guess && fitWithNoise(problem, guess, fit.evidence);
  return other && isBetter(other, fit) ? other : undefined;
}

/** Widens the prior of an equation whose terms nearly cancel, as in a stiff system or one far from zero. */
export function widthsFor(
  { prior, space }: Problem,
  { terms, parameters }: Pick<Guess, 'terms' | 'parameters'>,
): Float64Array {
  const factors = space.variables.map((_, e) => {
    const own = terms.filter((index) => equationOf(space, index) === e);
    return Math.max(1, rms(own.map((index) => parameters[index] / prior.widths[index])) || 1);
  });
  return prior.widths.map((width, index) => {
    const constant = constantAt(space, index);
    if (!constant) return width * factors[equationOf(space, index)];
    return prior.costs[index] < Infinity || !constant.value
      ? width
      : widthOf({ ...constant, value: parameters[index] });
  });
}
