import { exp } from '../numerics/math.ts';
import { sum } from '../numerics/statistics.ts';
import { MOST_STEPS, MOST_TRIALS } from '../thresholds.ts';
import { Posterior } from '../likelihood/quadratic/posterior.ts';
import { allowedTerms, sameTerms, searchTerms, supportOf } from '../likelihood/quadratic/search.ts';
import { SetFit } from '../likelihood/quadratic/setFit.ts';
import type { QuadraticModel, ScoredSet, TermPrior } from '../likelihood/quadratic/quadratic.ts';
import type { Estimate } from '../verdict/estimate.ts';
import { type RecordingRegression, looksLikeNoise } from './regression.ts';
import { prune } from '../likelihood/quadratic/prune.ts';
import { pickRows } from './recording.ts';
import { inUserUnits, type ScaledProblem, scaleProblem } from './scaling.ts';
import { type PathPoint, solveInBall, sweepAlpha } from './sweep.ts';

/** How many of the polished sets are kept. */
const MOST_SETS = 64;

export interface SweepOptions {
  /** Solves in this one ball instead of sweeping. */
  alpha?: number;
  polish: boolean;
}

/** What is believed of one equation. The arrays have an entry for each term. */
export interface EquationFit extends Pick<
  Estimate,
  'coefficients' | 'low' | 'high' | 'inclusion' | 'rivals'
> {
  problem: ScaledProblem;
  /** Absent for the published recipe, which weighs no rivals. */
  posterior?: Posterior;
  /** Each solution, with what was left of its terms after pruning. */
  path: (PathPoint & { pruned: ScoredSet })[];
}

/** Frank–Wolfe proposes term sets along the path over α. Each is pruned and refitted, and the best wins. */
export function sweepEquation(
  regression: RecordingRegression,
  equation: number,
  chosen: number[],
  { alpha, polish }: SweepOptions,
): EquationFit {
  const problem = scaleProblem(pickRows(regression.rows, equation, chosen));
  const points = alpha === undefined ? sweepAlpha(problem) : [solveInBall(problem, alpha)];
  const supports = new Map(points.map(({ scaled }) => [supportOf(scaled).join(), supportOf(scaled)]));
  let pruned = new Map<string, ScoredSet>();

  const start = inUserUnits(problem, points.at(-1)!.scaled);
  const { posterior } = reweigh(regression, equation, chosen, start, (model, prior) => {
    pruned = new Map([...supports].map(([key, terms]) => [key, prune(model, prior, terms)]));
    const distinct = new Map([...pruned.values()].map((set) => [set.terms.join(), set]));
    const ranked = [...distinct.values()].sort((a, b) => a.score - b.score);
    if (!polish) return ranked;
    const starts = ranked.slice(0, MOST_TRIALS).map(({ terms }) => terms);
    // With fewer rows than terms, nearly any long set fits exactly and traps the search, so it also starts from each term.
    return polished(
      model,
      prior,
      chosen.length < model.size ? [...starts, ...allowedTerms(prior).map((term) => [term])] : starts,
    );
  });
  const path = points.map((point) => ({ ...point, pruned: pruned.get(supportOf(point.scaled).join())! }));
  const { coefficients, inclusion } = posterior;
  const share = polish ? 1 : shareOfBelief(posterior);
  const rivals = posterior.rivals().map((rival) => ({ ...rival, probability: share * rival.probability }));
  return { problem, path, posterior, coefficients, inclusion, rivals, ...posterior.intervals() };
}

/** The probability that the sweep's few sets hold between them, beside those that it never visited. */
function shareOfBelief({ model, prior, sets }: Posterior): number {
  const wider = polished(model, prior, [sets[0].terms]);
  const least = Math.min(sets[0].score, wider[0].score);
  const weight = (scored: ScoredSet[]) => sum(scored.map(({ score }) => exp((least - score) / 2)));
  return weight(sets) / Math.max(weight(sets), weight(wider));
}

/**
 * Adds, drops and swaps single terms. The search scores a neighbour by an update, which loses all its
 * digits when it starts from a χ² of 1e13, so the leading sets are scored again from scratch.
 */
export function polished(model: QuadraticModel, prior: TermPrior, starts: number[][]): ScoredSet[] {
  return searchTerms(model, prior, { starts })
    .slice(0, MOST_SETS)
    .map(({ terms }) => new SetFit(model, prior, terms))
    .sort((a, b) => a.score - b.score);
}

/**
 * The rows' errors depend on the model, so terms are chosen again under each new model's errors until
 * they hold. If the residuals stay too large for noise, the errors are inflated to match them.
 */
export function reweigh(
  regression: RecordingRegression,
  equation: number,
  chosen: number[],
  start: Float64Array,
  choose: (model: QuadraticModel, prior: TermPrior) => ScoredSet[],
): { posterior: Posterior; explained: boolean } {
  const prior = regression.prior(equation);
  const weigh = (centre: Float64Array, inflation?: number) => {
    const model = regression.model(equation, chosen, centre, inflation);
    return new Posterior(model, prior, choose(model, prior));
  };

  let posterior = weigh(start);
  for (let pass = 1, held = false; !held && pass < MOST_STEPS; pass++) {
    const before = posterior;
    posterior = weigh(before.coefficients);
    held = sameTerms(before.best.terms, posterior.best.terms);
  }
  const { misfit } = regression.model(equation, chosen, posterior.coefficients);
  const freedom = chosen.length - posterior.best.terms.length;
  if (looksLikeNoise(misfit, freedom)) return { posterior, explained: true };
  return { posterior: weigh(posterior.coefficients, misfit / freedom), explained: false };
}
