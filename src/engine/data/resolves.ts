import { SetFit } from '../fit/selection/setFit.ts';
import type { QuadraticModel } from '../fit/selection/types.ts';
import { argmax } from '../numerics/statistics.ts';
import type { Analysis } from './analyse.ts';
import { describeRival, describeTerm, percent } from './wording.ts';

/** Rivals less probable than this are not worth a mention. */
const NOTABLE = 0.01;
const MOST_RIVALS = 5;

/** The gain in score that makes odds of twenty to one, and one that hardly moves them. */
const DECISIVE = 6;
const SLIGHT = 1;

/** What one more run would resolve. `inform` gives the information that it adds about some columns. */
export function describeResolution(
  { problem: { space }, posterior, quadratic, contenders, coefficients }: Analysis,
  inform: (columns: number[]) => Float64Array,
): string {
  const rivals = contenders.filter(
    (_, i) => i > 0 && i <= MOST_RIVALS && posterior.sets[i].probability >= NOTABLE,
  );
  const [{ terms }] = contenders;
  const columns = [...new Set([...terms, ...rivals.flatMap((rival) => rival.terms)])].sort((a, b) => a - b);
  const added = inform(columns);
  const { model, prior } = quadratic;
  // A run that follows the model adds information, and no pull away from it.
  const later: QuadraticModel = { ...model, information: model.information.slice() };
  columns.forEach((i, a) => {
    columns.forEach((j, b) => (later.information[i * model.size + j] += added[a * columns.length + b]));
  });
  const [before, after] = [model, later].map((each) => new SetFit(each, prior, terms));

  const shifts = rivals.map((rival) => {
    const [now, then] = [model, later].map((each) => new SetFit(each, prior, rival.terms).score);
    return Math.abs(then - after.score - (now - before.score));
  });
  const tested = argmax(
    shifts.map((shift, r) =>
      shift < SLIGHT ? -Infinity : Math.min(shift, DECISIVE) * posterior.sets[r + 1].probability,
    ),
  );
  const ratios = terms.map((_, a) =>
    Math.sqrt(after.covariance[a * (terms.length + 1)] / before.covariance[a * (terms.length + 1)]),
  );
  const narrowed = argmax(ratios.map((ratio) => (ratio < 0.99 ? -ratio : -Infinity)));
  const parts: string[] = [];
  if (tested >= 0) {
    const rival = describeRival(space, coefficients, rivals[tested].coefficients);
    parts.push(
      `${shifts[tested] >= DECISIVE ? 'should decide' : 'would help to decide'} between this model and one ${rival}`,
    );
  }
  if (narrowed >= 0) {
    parts.push(
      `would narrow the interval of ${describeTerm(space, quadratic.columns[terms[narrowed]])} by ${percent(1 - ratios[narrowed])}`,
    );
  }
  return parts.length > 0
    ? `It ${parts.join(', and ')}.`
    : 'It would test the model in another place, but is not expected to change it.';
}
