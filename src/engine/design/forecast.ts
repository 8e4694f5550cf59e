import type { Law } from '../law/law.ts';
import { SetFit } from '../likelihood/quadratic/setFit.ts';
import { argmax } from '../numerics/statistics.ts';
import { MOST_RIVALS } from '../posterior/posterior.ts';
import type { Analysis } from '../search/analysis.ts';
import { contestOf } from './informationGain.ts';
import { informer, type Plan, type Reach } from './plans.ts';

/** A shift in score of this much is odds of 20 to 1. */
const DECISIVE = 6;

/** A rival less probable than this is not worth naming. */
const LEAST_NAMED = 0.01;

/** What a plan is expected to resolve about a law. */
export interface Forecast {
  law: Law;
  /** The rival that it would test best, and whether it should decide. */
  tests?: { rival: Law; decides: boolean };
  /** The place of the value whose interval it would narrow most, and by what share. */
  narrows?: { index: number; share: number };
}

export function forecast(analysis: Analysis, reach: Reach, plan: Plan): Forecast {
  const { law } = analysis.fit;
  const { near, rivals: all } = contestOf(analysis);
  const { model, prior, own } = near;
  const before = new SetFit(model, prior, own);
  const rivals = all.slice(0, MOST_RIVALS - 1).filter(({ probability }) => probability >= LEAST_NAMED);
  const columns = [...new Set([...before.columns, ...rivals.flatMap(({ set }) => set)])];
  const added = informer(analysis.fit, near.law, reach, columns)(plan);
  if (!added) return { law };
  // A run that follows the law adds information, and no pull away from it.
  const later = { ...model, information: model.information.slice() };
  columns.forEach((i, a) => {
    columns.forEach(
      (j, b) =>
        (later.information[i * model.size + j] += added[Math.max(a, b) * columns.length + Math.min(a, b)]),
    );
  });
  const after = new SetFit(later, prior, own);

  const shifts = rivals.map(({ set }) => {
    const [now, then] = [model, later].map((each) => new SetFit(each, prior, set).score);
    return Math.abs(then - after.score - (now - before.score));
  });
  const tested = argmax(
    shifts.map((shift, r) => (shift >= 1 ? Math.min(shift, DECISIVE) * rivals[r].probability : -Infinity)),
  );
  const diagonal = before.columns.length + 1;
  // A sensor's drift is no part of the law's rates, so it is not what a plan is said to resolve.
  const shares = before.columns.map((_, a) =>
    law.terms[a]?.equation >= law.frame.variables.length
      ? 0
      : 1 - Math.sqrt(after.covariance[a * diagonal] / before.covariance[a * diagonal]),
  );
  const index = argmax(shares);
  return {
    law,
    ...(tested >= 0 && { tests: { rival: rivals[tested].law, decides: shifts[tested] >= DECISIVE } }),
    ...(shares[index] > 0.01 && { narrows: { index, share: shares[index] } }),
  };
}
