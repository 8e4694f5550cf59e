import { prune } from '../likelihood/quadratic/prune.ts';
import type { QuadraticModel, ScoredSet, Selection, TermPrior } from '../likelihood/quadratic/quadratic.ts';
import { SetFit } from '../likelihood/quadratic/setFit.ts';
import { allowedTerms, sameTerms, searchTerms, supportOf } from '../likelihood/quadratic/subsets.ts';
import { bestOf, reweighted } from '../search/regression.ts';
import { pickRows } from './recording.ts';
import { looksLikeNoise, type RecordingRegression } from './regression.ts';
import { inUserUnits, type ScaledProblem, scaleProblem } from './scaling.ts';
import { type PathPoint, solveInBall, sweepAlpha } from './sweep.ts';

/** How many of the polished sets are kept. */
const MOST_SETS = 64;

export interface SweepOptions {
  /** Solves in this one ball instead of sweeping. */
  alpha?: number;
  polish: boolean;
}

/** The search restarts from this many of the sweep's best sets. */
const MOST_STARTS = 3;

export interface EquationFit {
  problem: ScaledProblem;
  /** One for each term. */
  coefficients: Float64Array;
  /** The chosen set first, and then its rivals. */
  selection: Selection;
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
  const { selection } = reweigh(regression, equation, chosen, start, (model, prior) => {
    pruned = new Map([...supports].map(([key, terms]) => [key, prune(model, prior, terms)]));
    const distinct = new Map([...pruned.values()].map((set) => [set.terms.join(), set]));
    const ranked = [...distinct.values()].sort((a, b) => a.score - b.score);
    if (!polish) return ranked;
    const starts = ranked.slice(0, MOST_STARTS).map(({ terms }) => terms);
    // With fewer rows than terms, nearly any long set fits exactly and traps the search, so it also starts from each term.
    return polished(
      model,
      prior,
      chosen.length < model.size ? [...starts, ...allowedTerms(prior).map((term) => [term])] : starts,
    );
  });
  const path = points.map((point) => ({ ...point, pruned: pruned.get(supportOf(point.scaled).join())! }));
  return {
    problem,
    path,
    selection: polish ? selection : withRivals(selection),
    coefficients: bestOf(selection).coefficients(),
  };
}

/** The selection with the probable sets that it never visited. Its own first set stays first. */
export function withRivals({ model, prior, sets }: Selection): Selection {
  const others = polished(model, prior, [sets[0].terms]).filter(
    ({ terms }) => !sets.some((set) => sameTerms(set.terms, terms)),
  );
  return { model, prior, sets: [...sets, ...others] };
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
): { selection: Selection; explained: boolean } {
  const prior = regression.prior(equation);
  const select = (centre: Float64Array, inflation?: number): Selection => {
    const model = regression.model(equation, chosen, centre, inflation);
    return { model, prior, sets: choose(model, prior) };
  };
  const selection = reweighted(start, (centre) => select(centre));
  const coefficients = bestOf(selection).coefficients();
  const { misfit } = regression.model(equation, chosen, coefficients);
  const freedom = chosen.length - selection.sets[0].terms.length;
  const explained = looksLikeNoise(misfit, freedom);
  return { selection: explained ? selection : select(coefficients, misfit / freedom), explained };
}
