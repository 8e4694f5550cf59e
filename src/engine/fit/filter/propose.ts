import { searchTerms } from '../selection/search.ts';
import type { ScoredSet } from '../selection/types.ts';
import type { Quadratic } from './quadratic.ts';
import type { Problem } from './types.ts';

/** Every coefficient that may be fitted. */
export function allowedColumns({ prior }: Problem): number[] {
  return Array.from(prior.costs.keys()).filter((index) => prior.costs[index] < Infinity);
}

/**
 * The most probable sets of the quadratic's columns, best first. On one trajectory many terms look alike, and
 * single swaps get stuck among them, so the search also restarts each equation from nothing, from each of its
 * terms alone, and from each degree in full.
 */
export function proposeSets({ space }: Problem, quadratic: Quadratic, present: number[]): ScoredSet[] {
  const { columns, model, prior } = quadratic;
  const termCount = space.library.terms.length;
  const equationOf = (column: number) => Math.floor(columns[column] / termCount);
  let sets = searchTerms(model, prior, { starts: [present], breadth: 0 });
  for (let round = 0; round < 3; round++) {
    const [best] = sets;
    const starts = [best.terms, present];
    for (let e = 0; e < space.variables.length; e++) {
      const others = best.terms.filter((column) => equationOf(column) !== e);
      const own = Array.from(columns.keys()).filter((column) => equationOf(column) === e);
      const seeds = own.sort((a, b) => prior.costs[a] - prior.costs[b]).slice(0, MOST_SEEDS);
      const withOwn = (terms: number[]) => [...others, ...terms].sort((a, b) => a - b);
      starts.push(others);
      if (best.terms.length > MOST_TERMS) continue;
      starts.push(...seeds.map((seed) => withOwn([seed])));
      for (let count = 2; count <= seeds.length; count += 2) starts.push(withOwn(seeds.slice(0, count)));
    }
    sets = searchTerms(model, prior, { starts, afresh: false, challenge: best.terms.length <= MOST_TERMS });
    if (!(sets[0].score < best.score - 1e-6)) break;
  }
  return sets;
}

const MOST_SEEDS = 12;
const MOST_TERMS = 24;
