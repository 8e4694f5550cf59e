import { Posterior } from '../selection/posterior.ts';
import { sameTerms, searchTerms, supportOf } from '../selection/search.ts';
import type { QuadraticModel, ScoredSet, TermPrior } from '../selection/types.ts';
import type { Estimate } from '../types.ts';
import { type Evidence, looksLikeNoise } from './evidence.ts';
import { prune } from './prune.ts';
import { pickRows } from './recording.ts';
import { inUserUnits, type ScaledProblem, scaleProblem } from './scaling.ts';
import { type PathPoint, sweepAlpha } from './sweep.ts';

const MOST_PASSES = 6;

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
  /** Each solution, with what was left of its terms after pruning. */
  path: (PathPoint & { pruned: ScoredSet })[];
}

/** Frank–Wolfe proposes term sets along the path over α. Each is pruned and refitted, and the best wins. */
export function sweepEquation(
  evidence: Evidence,
  equation: number,
  chosen: number[],
  { alpha, polish }: SweepOptions,
): EquationFit {
  const problem = scaleProblem(pickRows(evidence.rows, equation, chosen));
  const points = sweepAlpha(problem, alpha === undefined ? undefined : [alpha]);
  const supports = new Map(points.map(({ scaled }) => [supportOf(scaled).join(), supportOf(scaled)]));
  let pruned = new Map<string, ScoredSet>();

  const start = inUserUnits(problem, points.at(-1)!.scaled);
  const { posterior } = reweigh(evidence, equation, chosen, start, (model, prior) => {
    pruned = new Map([...supports].map(([key, terms]) => [key, prune(model, prior, terms)]));
    const distinct = new Map([...pruned.values()].map((set) => [set.terms.join(), set]));
    const ranked = [...distinct.values()].sort((a, b) => a.score - b.score);
    if (!polish) return ranked;
    return searchTerms(model, prior, { starts: ranked.slice(0, 3).map(({ terms }) => terms) });
  });
  const path = points.map((point) => ({ ...point, pruned: pruned.get(supportOf(point.scaled).join())! }));
  const { coefficients, inclusion } = posterior;
  return { problem, path, coefficients, inclusion, rivals: posterior.rivals(), ...posterior.intervals() };
}

/**
 * The rows' errors depend on the model, so terms are chosen again under each new model's errors until
 * they hold. If the residuals stay too large for noise, the errors are inflated to match them.
 */
export function reweigh(
  evidence: Evidence,
  equation: number,
  chosen: number[],
  start: Float64Array,
  choose: (model: QuadraticModel, prior: TermPrior) => ScoredSet[],
): { posterior: Posterior; explained: boolean } {
  const prior = evidence.prior(equation);
  const weigh = (centre: Float64Array, inflation?: number) => {
    const model = evidence.model(equation, chosen, centre, inflation);
    return new Posterior(model, prior, choose(model, prior));
  };

  let posterior = weigh(start);
  for (let pass = 1, held = false; !held && pass < MOST_PASSES; pass++) {
    const before = posterior;
    posterior = weigh(before.coefficients);
    held = sameTerms(before.best.terms, posterior.best.terms);
  }
  const { misfit } = evidence.model(equation, chosen, posterior.coefficients);
  const freedom = chosen.length - posterior.best.terms.length;
  if (looksLikeNoise(misfit, freedom)) return { posterior, explained: true };
  return { posterior: weigh(posterior.coefficients, misfit / freedom), explained: false };
}
