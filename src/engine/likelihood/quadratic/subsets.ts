import { WINDOW } from '../evidence.ts';
import { prune } from './prune.ts';
import type { QuadraticModel, ScoredSet, TermPrior } from './quadratic.ts';
import { SetFit } from './setFit.ts';

/** Scores this close are equal. Sets that the data cannot tell apart tie in their millions. */
const TIE = 1e-3;

/** How many false winners, made by rounding, are refitted before the search gives up on them. */
const MOST_RECHECKS = 200;

/** Pruning the whole library costs the cube of its size, so larger ones are searched only from below. */
const MOST_PRUNED = 200;

export interface SearchOptions {
  /** Sets to climb from, such as the last answer. */
  starts?: number[][];
  /** Whether also to climb from no terms, and from the pruned whole library. The default is true. */
  afresh?: boolean;
  /** How many runners-up have their own neighbours scored. More finds more distant rivals. */
  breadth?: number;
}

interface Entry {
  score: number;
  from: number[];
  drop: number;
  add: number;
  expanded: boolean;
}

/** The most probable sets of terms, best first, found by adding, dropping and swapping one term at a time. */
export function searchTerms(
  model: QuadraticModel,
  prior: TermPrior,
  options: SearchOptions = {},
): ScoredSet[] {
  return search(model, prior, WINDOW, options);
}

/** The most probable set alone, which is several times quicker to find. */
export function bestTerms(
  model: QuadraticModel,
  prior: TermPrior,
  starts: number[][],
  afresh = false,
): ScoredSet {
  return search(model, prior, 0, { starts, afresh, breadth: 0 })[0];
}

/** The best set of each size up to `most`, shortest first, by floating search (Pudil, Novovičová and Kittler 1994). */
export function bestOfEachSize(
  model: QuadraticModel,
  prior: TermPrior,
  start: number[],
  most: number,
): SetFit[] {
  const best: SetFit[] = [];
  const beats = (size: number, score: number) =>
    size <= most && score < (best[size]?.score ?? Infinity) - TIE;
  for (const queue = [[], start]; queue.length > 0;) {
    const fit = new SetFit(model, prior, queue.pop()!);
    const { terms: from } = fit;
    if (!beats(from.length, fit.score)) continue;
    best[from.length] = fit;
    const steps = new Map<number, { score: number; from: number[]; drop: number; add: number }>();
    fit.visitNeighbours(Infinity, (drop, add, score) => {
      const size = from.length + Number(add >= 0) - Number(drop >= 0);
      if (beats(size, score) && score < (steps.get(size)?.score ?? Infinity))
        steps.set(size, { score, from, drop, add });
    });
    queue.push(...Array.from(steps.values(), termsOf));
  }
  return best.filter(Boolean);
}

/** For each of the terms, the best set that does without it. */
export function challengers(model: QuadraticModel, prior: TermPrior, terms: number[]): ScoredSet[] {
  return terms.map((term) =>
    bestTerms(model, { ...prior, costs: prior.costs.slice().fill(Infinity, term, term + 1) }, [terms]),
  );
}

function search(
  model: QuadraticModel,
  prior: TermPrior,
  margin: number,
  { starts = [], afresh = true, breadth = 6 }: SearchOptions,
): ScoredSet[] {
  const entries = new Map<number, Entry>();
  let best = Infinity;

  /** Scores a set's neighbours, and returns the best of them if both it and this set were improvements. */
  function expand(terms: number[], key: number, toBeat: number): number[] | undefined {
    if (entries.get(key)?.expanded) return undefined;
    const fit = new SetFit(model, prior, terms);
    const score = Number.isNaN(fit.score) ? Infinity : fit.score;
    entries.set(key, { score, from: terms, drop: -1, add: -1, expanded: true });
    if (score === Infinity) return undefined;
    best = Math.min(best, score);
    const step = { score, from: terms, drop: -1, add: -1 };
    fit.visitNeighbours(Math.max(score, best + margin), (drop, add, found) => {
      if (found < step.score) {
        step.score = found;
        step.drop = drop;
        step.add = add;
      }
      if (found > Math.min(best, step.score) + margin) return;
      const neighbour = key - termKey(drop) + termKey(add);
      if (!entries.has(neighbour))
        entries.set(neighbour, { score: found, from: terms, drop, add, expanded: false });
    });
    return score < toBeat && step.score < score - TIE ? termsOf(step) : undefined;
  }

  function climb(start: number[]): void {
    let toBeat = Infinity;
    for (let terms: number[] | undefined = start; terms;) {
      const key = keyOf(terms);
      terms = expand(terms, key, toBeat);
      toBeat = entries.get(key)!.score;
    }
  }

  for (const start of starts) climb(start.filter((term) => prior.costs[term] < Infinity));
  if (afresh || best === Infinity) climb([]);
  // Pruning finds terms that help only together, which adding one at a time does not.
  const allowed = afresh ? allowedTerms(prior) : [];
  if (afresh && allowed.length <= MOST_PRUNED) climb(prune(model, prior, allowed).terms);
  for (let left = breadth; left > -MOST_RECHECKS; left--) {
    let next: Entry | undefined;
    for (const entry of entries.values()) {
      if (!entry.expanded && entry.score < (next?.score ?? best + margin)) next = entry;
    }
    // A score got by update can be lost to rounding, so the winner is always one that was fitted itself.
    if (!next || (left <= 0 && next.score > best - TIE)) break;
    const before = best;
    climb(termsOf(next));
    next.expanded = true;
    if (best < before - TIE) left = breadth + 1;
  }
  return [...entries.values()]
    .filter(({ score }) => score <= best + margin && score >= best - TIE)
    .sort((a, b) => a.score - b.score)
    .map((entry) => ({ terms: termsOf(entry), score: entry.score }));
}

/** The indices of the coefficients that are not zero. */
export function supportOf(coefficients: ArrayLike<number>): number[] {
  const terms: number[] = [];
  for (let j = 0; j < coefficients.length; j++) if (coefficients[j] !== 0) terms.push(j);
  return terms;
}

export function sameTerms(a: number[], b: number[]): boolean {
  return a.length === b.length && a.every((term, i) => term === b[i]);
}

export const distinctSets = (sets: number[][]) => [...new Map(sets.map((set) => [set.join(), set])).values()];

export function allowedTerms({ costs }: TermPrior): number[] {
  return supportOf(costs.map((cost) => Number(cost < Infinity)));
}

function termsOf({ from, drop, add }: Pick<Entry, 'from' | 'drop' | 'add'>): number[] {
  const terms: number[] = [];
  let waiting = add >= 0;
  for (const term of from) {
    if (waiting && add < term) {
      terms.push(add);
      waiting = false;
    }
    if (term !== drop) terms.push(term);
  }
  if (waiting) terms.push(add);
  return terms;
}

/** A set's key is the sum of its terms' 42-bit hashes, so that a neighbour's key takes one step. */
function keyOf(terms: number[]): number {
  return terms.reduce((key, term) => key + termKey(term), 0);
}

function termKey(term: number): number {
  if (term < 0) return 0;
  let hash = Math.imul(term + 1, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash ^= hash >>> 13;
  return (hash >>> 0) * 1024 + (Math.imul(hash, 0xc2b2ae35) >>> 22);
}
