import type { ModelSpace } from '../../library/model.ts';
import { log } from '../../numerics/math.ts';
import { challengers, sameTerms, supportOf } from '../selection/search.ts';
import { searchStretched } from '../selection/stretch.ts';
import { SetFit } from '../selection/setFit.ts';
import type { ScoredSet, TermPrior } from '../selection/types.ts';
import { type Guess, guessAt, type Linearisation, linearise, type ShootingProblem } from './linearise.ts';
import { refine, type Refined } from './refine.ts';
import { type ResidualSummary, summariseResiduals } from './residuals.ts';
import type { Segment } from './segmentRows.ts';
import { EVEN_COST } from './verdict.ts';

const MOST_PASSES = 12;

/** How many of the sets that the quadratic model prefers are really fitted, in one pass. */
const MOST_TRIALS = 3;

/** A model that leads by this much in χ² may be about to settle, so its challengers are audited. */
const CLEAR_LEAD = 5;

/** Challengers that the quadratic model puts further behind than this are left alone. */
const WORTH_AUDITING = 40;

/** The weights are updated again if the noise's estimate has moved by more than this factor. */
const NOISE_CHANGE = 1.5;

/** What stays fixed while terms and noise are sought. */
export interface Evidence {
  space: ModelSpace;
  segments: Segment[];
  prior: TermPrior;
  floors: Float64Array;
}

export interface Summit {
  /** Over the whole library, about the best model found. */
  linearisation: Linearisation;
  /** The probable sets of terms, that model's first. */
  sets: ScoredSet[];
  /** The prior that they were scored by: the evidence's, perhaps stretched. */
  prior: TermPrior;
  /** Its `noise` is what the linearisation is weighted by. */
  residuals: ResidualSummary;
  /** −2 log posterior, comparable between fits that estimate the noise differently. */
  deviance: number;
}

/**
 * From a guess, repeats three steps until the terms hold: fit the coefficients, estimate the noise, and
 * search the term sets on the quadratic model. Undefined if the guess blows up.
 */
export function climb(evidence: Evidence, guess: Guess, noise: Float64Array): Summit | undefined {
  const { space, segments, floors } = evidence;
  let current = refine({ space, segments, noise }, priorAround(evidence.prior, guess), guess);
  let summit: Summit | undefined;
  for (let pass = 0; current && pass < MOST_PASSES; pass++) {
    const residuals = summariseResiduals(segments, current.linearisation, floors);
    const reweighted = residuals.noise.some((sd, v) => Math.max(sd / noise[v], noise[v] / sd) > NOISE_CHANGE);
    noise = residuals.noise;
    const problem = { space, segments, noise };
    const linearisation = linearise(problem, current.linearisation.guess);
    if (!linearisation) break;

    const terms = supportOf(linearisation.centre);
    const { prior, sets: found } = searchStretched(linearisation, evidence.prior, terms, { challenge: true });
    const fit = new SetFit(linearisation, prior, terms);
    const held = { terms, score: fit.score };
    const others = found.filter((set) => !sameTerms(set.terms, terms));
    const stall = current.converged ? 0 : Math.max(0, linearisation.chiSquared - fit.misfit);
    let next: Refined | undefined;
    for (const set of others.slice(0, MOST_TRIALS)) {
      if (set.score >= held.score) break;
      const trial = fitSet(problem, prior, linearisation, set.terms);
      if (trial && trial.score < held.score + stall) {
        next = trial;
        break;
      }
      // The quadratic model misled here, so the set keeps the score that it really earned.
      set.score = trial?.score ?? Infinity;
    }
    if (!next && others.every(({ score }) => score > held.score + CLEAR_LEAD)) {
      for (const [rival, trial] of audit(problem, prior, linearisation)) {
        const known = others.find((set) => sameTerms(set.terms, rival));
        if (known) known.score = Math.min(known.score, trial.score);
        else others.push({ terms: rival, score: trial.score });
        if (trial.score < (next?.score ?? held.score)) next = trial;
      }
    }
    // A set that promised more and was not tried is at best a tie.
    const rest = others
      .map((set) => ({ ...set, score: Math.max(set.score, held.score) }))
      .sort((a, b) => a.score - b.score);
    const deviance = noise.reduce(
      (total, sd, v) => total + 2 * residuals.counts[v] * log(sd),
      held.score + stall,
    );
    summit = {
      linearisation,
      prior,
      sets: [held, ...rest.filter(({ score }) => score < Infinity)],
      residuals,
      deviance,
    };
    current = next ?? (reweighted ? refine(problem, prior, linearisation.guess) : undefined);
  }
  return summit;
}

/**
 * Really fits the best model without each chosen term, since the quadratic model can misjudge a distant
 * one. They are picked with no preference for low degrees, as the verdict will judge them.
 */
function audit(
  problem: ShootingProblem,
  prior: TermPrior,
  linearisation: Linearisation,
): [number[], Refined][] {
  const terms = supportOf(linearisation.centre);
  const even = { ...prior, costs: prior.costs.map((cost) => (cost < Infinity ? EVEN_COST : cost)) };
  const limit = new SetFit(linearisation, even, terms).score + WORTH_AUDITING;
  return challengers(linearisation, even, terms)
    .filter(
      (rival, i, all) =>
        rival.score < limit && all.findIndex((other) => sameTerms(other.terms, rival.terms)) === i,
    )
    .flatMap((rival) => {
      const trial = fitSet(problem, prior, linearisation, rival.terms);
      return trial ? [[rival.terms, trial]] : [];
    });
}

/** The prior, widened where needed so that it does not fight the guess before the stretch is known. */
export function priorAround({ costs, widths }: TermPrior, { coefficients }: Guess): TermPrior {
  return { costs, widths: widths.map((width, j) => Math.max(width, Math.abs(coefficients[j]))) };
}

/** Fits another set of terms from where the quadratic model puts it, or else from the present model. */
function fitSet(
  problem: ShootingProblem,
  prior: TermPrior,
  linearisation: Linearisation,
  terms: number[],
): Refined | undefined {
  const { coefficients, starts } = linearisation.guess;
  const predicted = new SetFit(linearisation, prior, terms).coefficients();
  const leap = refine(problem, prior, guessAt(linearisation, predicted));
  if (leap?.converged) return leap;
  const nearby = predicted.map((value, j) => value && (coefficients[j] || 1e-6 * value));
  const walk = refine(problem, prior, { coefficients: nearby, starts });
  return leap && (!walk || leap.score < walk.score) ? leap : walk;
}
