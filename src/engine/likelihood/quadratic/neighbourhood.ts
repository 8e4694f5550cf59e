import {
  constantsOf,
  indexOfConstant,
  type Law,
  limitsAt,
  type Piece,
  piecesOf,
  type Term,
  withPieces,
} from '../../law/law.ts';
import { inverseOf } from '../../numerics/cholesky.ts';
import { clamp } from '../../numerics/math.ts';
import { costBeside } from '../../prior/costs.ts';
import type { FittedLaw } from '../evidence.ts';
import type { QuadraticModel, TermPrior } from './quadratic.ts';
import { SetFit } from './setFit.ts';

/** The misfit about a law as a quadratic, in its own values and in the coefficients of terms that it lacks. */
export interface Neighbourhood {
  /** The law, with those terms after its own at a coefficient of zero. Its values are the quadratic's columns. */
  law: Law;
  /** The places of its own terms. */
  own: number[];
  model: QuadraticModel;
  prior: TermPrior;
}

/** The law with more terms, at a coefficient of zero. Any that it has already are passed over. */
export function withAbsent(law: Law, absent: (Term | Piece)[]): Law {
  const keys = new Set(law.terms.map(({ key }) => key));
  const added = absent.flatMap((each): Piece[] => {
    const { term, constants } = 'term' in each ? each : { term: each, constants: [] };
    const isOwn = term.constants.some(({ name }) => indexOfConstant(law, name) >= 0);
    return keys.size < keys.add(term.key).size
      ? [{ term, coefficient: 0, constants: isOwn ? [] : constants }]
      : [];
  });
  return withPieces(law, [...piecesOf(law), ...added]);
}

/** `model` counts along every value of `wide`, whose first `count` terms are its own. */
export function neighbourhoodOf(
  wide: Law,
  count: number,
  model: QuadraticModel,
  widths: Float64Array,
): Neighbourhood {
  const { terms, values, frame } = wide;
  const costs = values.map((_, j) => (j < terms.length ? costBeside(terms[j], terms, count) : Infinity));
  const placesIn = (term: Term) => term.constants.map(({ name }) => indexOfConstant(wide, name));
  const [always, held] = [frame.given.flatMap(placesIn), terms.map(placesIn)];
  const constantsOf = (set: number[]) =>
    [...new Set([...always, ...set.flatMap((j) => held[j])])].sort((a, b) => a - b);
  return {
    law: wide,
    own: Array.from({ length: count }, (_, j) => j),
    model: { ...model, base: values.map((value, j) => (j < terms.length ? 0 : value)) },
    prior: { costs, widths, constantsOf: wide.constants.length > 0 ? constantsOf : undefined },
  };
}

/** The law with just the terms of a set, as the quadratic places it. */
export function lawOfSet({ law: wide, model, prior }: Neighbourhood, set: number[]): Required<FittedLaw> {
  const fit = new SetFit(model, prior, set);
  const all = fit.coefficients().map((value, index) => {
    const { low, high } = limitsAt(wide, index);
    // A constant that must stay positive goes at most two thirds of the way to zero.
    return clamp(value, low >= 0 ? Math.max(low, wide.values[index] / 3) : low, high);
  });
  const terms = set.map((j) => wide.terms[j]);
  const constants = constantsOf(wide.frame, terms);
  const places = [...set, ...constants.map(({ name }) => indexOfConstant(wide, name))];
  const order = places.map((index) => fit.columns.indexOf(index));
  const count = order.length;
  const covariance = new Float64Array(count * count);
  const variance = fit.noiseVariance();
  for (let a = 0; a < count; a++)
    for (let b = 0; b < count; b++)
      covariance[a * count + b] = variance * fit.covariance[order[a] * count + order[b]];
  return {
    law: {
      frame: wide.frame,
      terms,
      constants,
      values: new Float64Array(places.map((index) => all[index])),
      noise: wide.noise,
    },
    covariance,
  };
}

/** The neighbourhood of a fitted law's own values, from their covariance. */
export function neighbourhoodFrom(
  { law, covariance }: Required<FittedLaw>,
  widths: Float64Array,
): Neighbourhood {
  const size = law.values.length;
  const centre = law.values.map((value, j) => (j < law.terms.length ? value : 0));
  const model = {
    size,
    information: inverseOf(covariance, size),
    gradient: new Float64Array(size),
    misfit: 0,
    centre,
  };
  return neighbourhoodOf(law, law.terms.length, model, widths);
}
