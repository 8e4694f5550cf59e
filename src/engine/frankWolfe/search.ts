// The search on a recording. Frank–Wolfe's path over α proposes sets of terms, and the usual move polishes the best.
import { type Law, lawOf } from '../law/law.ts';
import { lawOfSet } from '../likelihood/quadratic/neighbourhood.ts';
import { prune } from '../likelihood/quadratic/prune.ts';
import { fitRegression, LAST_RESORT, type RegressionFit } from '../likelihood/quadratic/regression.ts';
import { SetFit } from '../likelihood/quadratic/setFit.ts';
import { distinctSets, supportOf } from '../likelihood/quadratic/subsets.ts';
import { concatenate } from '../numerics/arrays.ts';
import { once } from '../numerics/memo.ts';
import type { Posterior } from '../posterior/posterior.ts';
import { fittedTo, type JointFit, moveOn, searchFrom } from '../search/byEquation.ts';
import { type ProposedSet, proposeSets } from '../search/proposeSets.ts';
import type { RecordingRegression } from './regression.ts';
import { inUserUnits, type ScaledProblem } from './scaling.ts';
import { type PathPoint, solveInBall, sweepAlpha } from './sweep.ts';

export interface SweepOptions {
  /** Solves in this one ball instead of sweeping. */
  alpha?: number;
  polish: boolean;
}

export interface Sweep {
  /** One for each equation. */
  paths: PathPoint[][];
  posterior: Posterior<JointFit>;
}

export function sweepRecording(
  regression: RecordingRegression,
  chosen: number[][],
  problems: ScaledProblem[],
  { alpha, polish }: SweepOptions,
): Sweep {
  const paths = problems.map((each) => (alpha === undefined ? sweepAlpha(each) : [solveInBall(each, alpha)]));
  const ends = concatenate(paths.map((path, e) => inUserUnits(problems[e], path.at(-1)!.scaled)));
  return { paths, posterior: searchRows(regression, chosen, lawOf(regression.space, ends), polish, paths) };
}

/** Searches each equation's chosen rows, from a law and along any path. Without `polish`, other laws are only rivals. */
export function searchRows(
  regression: RecordingRegression,
  chosen: number[][],
  start: Law,
  polish: boolean,
  paths: PathPoint[][] = [],
): Posterior<JointFit> {
  const equations = chosen.map((rows, e) => regression.on(e, rows));
  const moves = equations.flatMap((rows, e) => [
    moveOn<RegressionFit>(e, (from) => fittedTo(rows, prunedSets(from, paths[e] ?? []))),
    moveOn<RegressionFit>(e, ({ near }) => {
      // With fewer rows than terms, nearly any long set fits exactly and traps the search.
      const sets = proposeSets(near, chosen[e].length < near.model.size);
      return polish ? fittedTo(rows, sets) : sets;
    }),
  ]);
  const parts = equations.map((rows) => fitRegression(rows, start));
  return searchFrom(parts, moves).posterior();
}

/** What is left of each set on the path, once it has lost the terms that do not pay. */
function prunedSets({ near }: RegressionFit, path: PathPoint[]): ProposedSet[] {
  const { law, model, prior, own } = near;
  const level = Math.min(new SetFit(model, prior, own).score, LAST_RESORT);
  const pruned = distinctSets(path.map(({ scaled }) => supportOf(scaled))).map(
    (set) => prune(model, prior, set).terms,
  );
  return distinctSets(pruned).map((set) => ({
    terms: set.map((j) => law.terms[j]),
    excess: new SetFit(model, prior, set).score - level,
    solve: once(() => lawOfSet(near, set)),
  }));
}
