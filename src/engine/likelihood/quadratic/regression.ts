// Fits one equation whose rows are linear in its coefficients, as a recording's and a field's are. The rows' errors
// depend on the law, so the two are found in turn: iteratively reweighted least squares (Green 1984).
import { indexOfConstant, type Law, type Piece, piecesOf, withPieces } from '../../law/law.ts';
import { quadraticForm } from '../../numerics/arrays.ts';
import { sum } from '../../numerics/statistics.ts';
import { costOf } from '../../prior/costs.ts';
import type { Evidence, FittedLaw } from '../evidence.ts';
import { lawOfSet, type Neighbourhood, neighbourhoodOf } from './neighbourhood.ts';
import { devianceOf, type QuadraticModel } from './quadratic.ts';
import { SetFit } from './setFit.ts';

const MOST_WEIGHTINGS = 6;

/** A step of its constants changes a term by at most this share of its size. */
const LONGEST_STEP = 0.5;

/** The penalty of a law whose terms repeat each other. It is finite, since a search may have no other law to start from. */
export const LAST_RESORT = 1e9;

/** What the rows say of a law's values, when they are weighed for the errors that it implies. */
export interface Weighing {
  model: QuadraticModel;
  widths: Float64Array;
  /** How many rows the size of the noise was judged from. */
  rowCount: number;
  /** Of the rows' covariance. With it, deviances under different weights can be compared. */
  logDeterminant?: number;
}

/** One equation's rows. */
export interface Regression<Own extends Weighing = Weighing> {
  /** The terms that it may have. */
  offered: Piece[];
  /** `wide` has all of those terms, most with a coefficient of zero. `centre` is its values with zero for any constants. */
  weigh(centre: Float64Array, wide: Law): Own;
}

/** The quadratic about a law, and the weighing that it came from. */
export interface Weighed<Own extends Weighing = Weighing> {
  near: Neighbourhood;
  weighing: Own;
}

export interface RegressionFit<Own extends Weighing = Weighing> extends Evidence, Weighed<Own> {}

/** Any terms of the law that are not on offer, such as another equation's, are left out. */
export function weighAbout<Own extends Weighing>(
  { offered, weigh }: Regression<Own>,
  law: Law,
): Weighed<Own> {
  const held = new Map(piecesOf(law).map((piece) => [piece.term.key, piece]));
  const wide = withPieces(
    law,
    offered.map(({ term, constants }) => ({
      term,
      coefficient: held.get(term.key)?.coefficient ?? 0,
      constants: held.get(term.key)?.constants ?? constants,
    })),
  );
  const weighing = weigh(wide.values.slice().fill(0, offered.length), wide);
  const { model, prior } = neighbourhoodOf(wide, 0, weighing.model, weighing.widths);
  const own = offered.flatMap(({ term }, j) => (held.has(term.key) ? j : []));
  return { near: { law: wide, own, model, prior }, weighing };
}

/** The law of a set, with any step of a term's constants cut short where the term is far from linear in them. */
export function stepTo(near: Neighbourhood, set: number[]): Required<FittedLaw> {
  const { law: wide, model } = near;
  const fitted = lawOfSet(near, set);
  const { law } = fitted;
  const sizeOf = (j: number) => Math.sqrt(model.information[j * (model.size + 1)]);
  law.terms.forEach(({ constants }, a) => {
    const places = constants.map(({ name }) => [indexOfConstant(law, name), indexOfConstant(wide, name)]);
    const change = sum(places.map(([own, j]) => Math.abs(law.values[own] - wide.values[j]) * sizeOf(j)));
    const share = Math.min(1, (LONGEST_STEP * Math.abs(law.values[a]) * sizeOf(set[a])) / change) || 0;
    for (const [own, j] of places)
      law.values[own] = wide.values[j] + share * (law.values[own] - wide.values[j]);
  });
  return fitted;
}

/** Fits the terms of `start`, until a new weighting moves their values by less than a standard error, or is good enough. */
export function fitRegression<Own extends Weighing>(
  regression: Regression<Own>,
  start: Law,
  isGoodEnough?: (weighing: Own) => boolean,
): RegressionFit<Own> {
  for (let weightings = 1, before = start; ; weightings++) {
    const { near, weighing } = weighAbout(regression, before);
    const { model, prior, own } = near;
    const fit = new SetFit(model, prior, own);
    const { law, covariance } = stepTo(near, own);
    const step = new Float64Array(model.size);
    fit.columns.forEach((j, a) => (step[j] = law.values[a] - near.law.values[j]));
    const isConverged = quadraticForm(model.information, model.size, step, 0) < fit.noiseVariance();
    if (
      isConverged ||
      weightings === MOST_WEIGHTINGS ||
      (weightings > 1 && isGoodEnough?.(weighing)) ||
      !Number.isFinite(fit.score)
    )
      return {
        law,
        covariance,
        deviance: devianceOf(model, fit.misfit) + (weighing.logDeterminant ?? 0),
        occam: Math.min(fit.penalty, LAST_RESORT) - sum(own.map((j) => prior.costs[j])),
        cost: costOf(law.terms),
        temperature: 1,
        freedom: weighing.rowCount - law.values.length,
        isConverged,
        near,
        weighing,
      };
    before = law;
  }
}
