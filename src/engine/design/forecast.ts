import type { Analysis } from '../likelihood/stateSpace/analyse.ts';
import { driftsOf } from '../likelihood/stateSpace/problem.ts';
import { SetFit } from '../likelihood/quadratic/setFit.ts';
import { argmax } from '../numerics/statistics.ts';
import { CLEAR_LEAD, FADED, MOST_RIVALS } from '../thresholds.ts';
import { informer, type Plan, type Reach } from './plans.ts';

/** What a plan is expected to resolve. */
export interface Forecast {
  /** The rival that it would test best, by its place among the posterior's, and whether it should decide. */
  tests?: { rival: number; decides: boolean };
  /** The parameter whose interval it would narrow most, and by what share. */
  narrows?: { parameter: number; share: number };
}

export function forecast(analysis: Analysis, reach: Reach, plan: Plan): Forecast {
  const { model, prior, sets, best: before } = analysis.posterior;
  const rivals = sets.slice(1, MOST_RIVALS).filter(({ probability }) => probability >= FADED / 2);
  const columns = [...new Set([...before.columns, ...rivals.flatMap(({ terms }) => terms)])];
  const added = informer(analysis, reach, columns)(plan);
  if (!added) return {};
  // A run that follows the model adds information, and no pull away from it.
  const later = { ...model, information: model.information.slice() };
  columns.forEach((i, a) => {
    columns.forEach(
      (j, b) =>
        (later.information[i * model.size + j] += added[Math.max(a, b) * columns.length + Math.min(a, b)]),
    );
  });
  const after = new SetFit(later, prior, before.terms);

  const shifts = rivals.map(({ terms }) => {
    const [now, then] = [model, later].map((each) => new SetFit(each, prior, terms).score);
    return Math.abs(then - after.score - (now - before.score));
  });
  const tested = argmax(
    shifts.map((shift, r) => (shift < 1 ? -Infinity : Math.min(shift, CLEAR_LEAD) * rivals[r].probability)),
  );
  // A sensor's drift is no part of the law, so it is not what a plan is said to resolve.
  const drifts = driftsOf(analysis.problem);
  const diagonal = before.columns.length + 1;
  const shares = before.columns.map((column, a) =>
    drifts.includes(column)
      ? 0
      : 1 - Math.sqrt(after.covariance[a * diagonal] / before.covariance[a * diagonal]),
  );
  const narrowed = argmax(shares);
  return {
    ...(tested >= 0 && { tests: { rival: tested + 1, decides: shifts[tested] >= CLEAR_LEAD } }),
    ...(shares[narrowed] > 0.01 && {
      narrows: { parameter: before.columns[narrowed], share: shares[narrowed] },
    }),
  };
}
