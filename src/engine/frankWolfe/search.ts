// The search on a recording. Frank–Wolfe's path over α proposes sets of terms, and the usual moves polish the best.
import type { Law } from '../law/law.ts';
import { lawOfSet, type Neighbourhood } from '../likelihood/quadratic/neighbourhood.ts';
import { prune } from '../likelihood/quadratic/prune.ts';
import {
  fitRegression,
  type Regression,
  type RegressionFit,
  weighAbout,
} from '../likelihood/quadratic/regression.ts';
import { SetFit } from '../likelihood/quadratic/setFit.ts';
import { supportOf } from '../likelihood/quadratic/subsets.ts';
import { once } from '../numerics/memo.ts';
import type { Posterior } from '../posterior/posterior.ts';
import { fittedTo, type JointFit, moveOn, searchFrom } from '../search/byEquation.ts';
import { type ProposedSet, proposeSets } from '../search/proposeSets.ts';
import type { RecordingRegression } from './regression.ts';
import { inUserUnits, type ScaledProblem } from './scaling.ts';
import { type PathPoint, solveInBall, sweepAlpha } from './sweep.ts';

export type RecordingPosterior = Posterior<JointFit>;

export interface SweepOptions {
  /** Solves in this one ball instead of sweeping. */
  alpha?: number;
  polish: boolean;
}

export interface Sweep {
  /** One for each equation. */
  paths: PathPoint[][];
  posterior: RecordingPosterior;
}

export function sweepRecording(
  regression: RecordingRegression,
  chosen: number[][],
  problems: ScaledProblem[],
  { alpha, polish }: SweepOptions,
): Sweep {
  const paths = problems.map((problem) =>
    alpha === undefined ? sweepAlpha(problem) : [solveInBall(problem, alpha)],
  );
  const equations = paths.map((path, e) => {
    const rows = regression.on(e, chosen[e]);
    const supports = distinct(path.map(({ scaled }) => supportOf(scaled)));
    const { near } = weighAbout(rows, regression.lawOf(e, inUserUnits(problems[e], path.at(-1)!.scaled)));
    const sets = pruned(near, supports);
    return { rows, supports: sets.map(({ terms }) => terms), start: lawOfSet(near, sets[0].terms).law };
  });
  return { paths, posterior: searchRows(equations, polish).posterior() };
}

/** Searches each equation's rows, from a law and any sets of terms. Without `polish`, other sets are only rivals. */
export function searchRows(
  equations: { rows: Regression; start: Law; supports?: number[][] }[],
  polish = true,
) {
  const moves = equations.flatMap(({ rows, supports = [] }, e) => [
    moveOn<RegressionFit>(e, ({ near }) => fittedTo(rows, prunedSets(near, supports))),
    moveOn<RegressionFit>(e, ({ near }) =>
      polish ? fittedTo(rows, proposeSets(near, true)) : proposeSets(near, false),
    ),
  ]);
  return searchFrom(
    equations.map(({ rows, start }) => fitRegression(rows, start)),
    moves,
  );
}

const distinct = (sets: number[][]) => [...new Map(sets.map((set) => [set.join(), set])).values()];

/** What is left of each set, once it has lost the terms that do not pay. The best comes first. */
function pruned({ model, prior }: Neighbourhood, sets: number[][]): SetFit[] {
  const left = new Map(sets.map((set) => prune(model, prior, set)).map((fit) => [fit.terms.join(), fit]));
  return [...left.values()].sort((a, b) => a.score - b.score);
}

function prunedSets(near: Neighbourhood, supports: number[][]): ProposedSet[] {
  const level = new SetFit(near.model, near.prior, near.own).score;
  return pruned(near, supports).map(({ terms, score }) => ({
    terms: terms.map((j) => near.law.terms[j]),
    excess: score - level,
    solve: once(() => lawOfSet(near, terms)),
  }));
}
