// Where a record starts. Only its first rows say so, and the rest are left to test the model.
import { pickRanges, type RowRange } from '../dataset/measurements.ts';
import { rowAt } from '../dataset/past.ts';
import { InputError } from '../errors.ts';
import { variableLags } from '../law/delays.ts';
import { indexOfConstant } from '../law/law.ts';
import { fitLaw } from '../likelihood/stateSpace/fit.ts';
import { wholeVariances } from '../likelihood/stateSpace/noise.ts';
import { startingPath } from '../likelihood/stateSpace/typedProblem.ts';
import type { Fit, Problem } from '../likelihood/stateSpace/types.ts';
import { rowOf } from '../numerics/arrays.ts';
import { clamp } from '../numerics/math.ts';
import type { Analysis } from '../search/analysis.ts';
import { constantsOfStarts } from './statedStart.ts';

/** This share of the rows is used, but no more than `most`, and at least `each` for each variable. */
const FIRST_ROWS = { share: 0.1, most: 50, each: 2 };

/** Hidden variables are tried from so many of the states that the fit passed through. */
const TRIES = 6;

/** The row from which a segment can be simulated, and the law's path through the first rows from there. */
export function fitFirstRows(
  { fit, specification: { model } }: Analysis,
  problem: Problem,
  [from, to]: RowRange,
): { first: number; origin: Fit } {
  const { data, scales, pace } = problem;
  // A delayed variable needs a measured past.
  const lag = Math.max(0, ...variableLags(fit.law));
  const first = lag > 0 ? rowAt(data.times, data.times[from] + lag, from, to) + 1 : from;
  if (first + 1 >= to) throw new InputError("It is shorter than the model's delay.");
  const count = clamp(
    Math.ceil(FIRST_ROWS.share * (to - first)),
    FIRST_ROWS.each * scales.length + 1,
    FIRST_ROWS.most,
  );
  const rows = pickRanges(data, [[first, Math.min(to, first + count)]]);

  const law = { ...fit.law, noise: { measurement: wholeVariances(fit.problem, fit.law.noise, pace) } };
  const free = model ? constantsOfStarts(model).map((name) => indexOfConstant(law, name)) : [];
  const held = Array.from(law.values.keys()).filter((index) => !free.includes(index));
  const fits = Array.from({ length: model ? TRIES : 1 }, (_, n) => {
    const state = rowOf(fit.path, scales.length, Math.floor((n / TRIES) * fit.problem.data.times.length));
    const path = startingPath(problem, law, rows, () => state);
    return (
      fitLaw({ problem: { ...problem, data: rows, isStrict: true }, law, path }, { held, care: 3 }) ?? []
    );
  }).flat();
  if (fits.length === 0)
    throw new InputError('The model cannot be simulated through its first rows.', 'no-fit');
  // Of starts that suit the rows about equally, the one nearest to the fit's own is kept.
  return { first, origin: fits.reduce((best, each) => (each.deviance < best.deviance - 1 ? each : best)) };
}
