// The quadratics of separate rows add up. That lets a long table be read a batch at a time, and a lab add a run
// without going over the earlier ones.
import { rms } from '../../numerics/statistics.ts';
import { type Measurements, pickRanges, rangesOf, type RowRange } from '../../dataset/measurements.ts';
import { MOST_EVIDENCE, MOST_TRIALS, SIGNIFICANT, WORKING_ROWS } from '../../thresholds.ts';
import { joined, type QuadraticModel } from '../quadratic/quadratic.ts';
import { sameTerms, searchTerms } from '../quadratic/search.ts';
import { guessAt, type Ranking } from './climb.ts';
import { cutRanges } from './parts.ts';
import { findPath, quadraticAbout } from './refine.ts';
import type { Guess, Problem } from './types.ts';

/** What other rows say about a model. Undefined if the model cannot follow them. */
function quadraticOver(
  problem: Problem,
  data: Measurements,
  guess: Guess,
  terms?: number[],
): QuadraticModel | undefined {
  const over = { ...problem, data };
  const found = findPath(over, { ...guess, path: data.curve });
  if (!found || rms(found.innovations) > SIGNIFICANT) return undefined;
  return quadraticAbout(over, { ...guess, path: found.path }, terms)?.model;
}

/** The ranking with further rows. Undefined if they call for other terms, or the model does not foresee them. */
export function withMoreRows<Found extends Ranking>(
  problem: Problem,
  found: Found,
  data: Measurements,
): Found | undefined {
  const added = quadraticOver(problem, data, found.fit);
  if (!added) return undefined;
  const model = joined(found.model, added);
  const sets = searchTerms(model, found.prior, { starts: [found.fit.terms], afresh: false, challenge: true });
  return sameTerms(sets[0].terms, found.fit.terms) ? { ...found, model, sets } : undefined;
}

/** Weighs again, on every row of a long table, the terms that were probable on a part of it. */
export function onEveryRow<Found extends Ranking>(
  problem: Problem,
  found: Found,
  onShare?: (share: number) => void,
): Found {
  const { data } = problem;
  const likely = [...new Set(found.sets.flatMap(({ terms }) => terms))].sort((a, b) => a - b);
  const prior = {
    ...found.prior,
    costs: found.prior.costs.map((cost, index) => (likely.includes(index) ? cost : Infinity)),
  };
  const { redundancy: own, innovations } = found.fit;
  // More rows of the same smooth errors are no more evidence.
  const redundancy =
    own > 1
      ? (own * data.values.length) / innovations.length
      : Math.max(1, data.values.length / MOST_EVIDENCE);
  const batches: RowRange[][] = [[]];
  let rows = 0;
  for (const range of cutRanges(rangesOf(data), () => WORKING_ROWS)) {
    if (rows >= WORKING_ROWS / 2) {
      batches.push([]);
      rows = 0;
    }
    batches.at(-1)!.push(range);
    rows += range[1] - range[0];
  }

  let guess: Guess = { ...found.fit, redundancy };
  for (let pass = 0; pass < MOST_TRIALS; pass++) {
    let model: QuadraticModel | undefined;
    for (const [b, batch] of batches.entries()) {
      if (pass === 0) onShare?.(b / batches.length);
      // A batch on which the path was lost would swamp the rest. The simulation still has to answer for it.
      const added = quadraticOver(problem, pickRanges(data, batch), guess, likely);
      if (added) model = model ? joined(model, added) : added;
    }
    if (!model) break;
    const sets = searchTerms(model, prior, { starts: [guess.terms], afresh: false });
    const holds = sameTerms(sets[0].terms, guess.terms);
    guess = guessAt(guess, { model, prior }, sets[0].terms);
    found = {
      ...found,
      model,
      prior,
      sets,
      fit: { ...found.fit, terms: guess.terms, parameters: guess.parameters },
    };
    if (holds) break;
  }
  return found;
}
