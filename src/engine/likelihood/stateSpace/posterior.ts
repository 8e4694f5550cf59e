import { coefficientCount, constantValues } from '../../law/model.ts';
import { sum } from '../../numerics/statistics.ts';
import { SAME_LAW } from '../../thresholds.ts';
import { differenceOf, pointsAround } from '../../verdict/extrapolation.ts';
import { Posterior } from '../quadratic/posterior.ts';
import { columnsOf } from '../quadratic/quadratic.ts';
import { sameTerms } from '../quadratic/search.ts';
import { SetFit } from '../quadratic/setFit.ts';
import type { Identified } from './identify.ts';
import { valueCounts } from './noise.ts';
import { boxOf, isShape, type Searched } from './searched.ts';

/** Belief over laws. A set that only spells the best law with other shapes, or has other drifts, is no rival. */
export function posteriorOf(
  searched: Searched,
  { model, prior, sets, fit }: Identified = searched.found,
): Posterior {
  const { problem } = searched;
  const counts = valueCounts(problem);
  const shapes = fit.terms.filter((index) => isShape(searched, index));
  const points = searched.forms.some(({ shape }) => shape) ? pointsAround(boxOf(searched)) : undefined;
  const keyOf = (terms: number[]) => String(terms.filter((index) => index < coefficientCount(problem.space)));
  const likeliest = new Map(sets.toReversed().map(({ terms }) => [keyOf(terms), terms]));
  const distinct = sets.filter(({ terms, parameters }, s) => {
    if (!sameTerms(likeliest.get(keyOf(terms))!, terms)) return false;
    const isSwap = fit.terms.some((index) => !terms.includes(index));
    const mayRespell =
      (isSwap && terms.some((index) => isShape(searched, index) && !shapes.includes(index))) ||
      shapes.some((index) => !terms.includes(index)) ||
      sameTerms(terms, fit.terms);
    if (s === 0 || !points || !mayRespell) return true;
    const rival = {
      space: problem.space,
      parameters: parameters ?? new SetFit(model, prior, terms).coefficients(),
    };
    return differenceOf({ space: problem.space, parameters: fit.parameters }, rival, points).share > SAME_LAW;
  });
  // The degrees of freedom are those of the column with the fewest values.
  const fitted = columnsOf(prior, fit.terms).length;
  const least = Math.min(...counts.filter((_, m) => !problem.sensors[m].isKnown));
  const posterior = new Posterior(
    model,
    prior,
    distinct,
    ((model.unknownNoise!.count - fitted) * least) / sum(counts) || 0,
  );
  // The quadratic knows nothing of the constants' bounds.
  const values = constantValues(problem.space, posterior.coefficients);
  if (problem.space.library.constants.some(({ low, high }, k) => values[k] < low || values[k] > high))
    posterior.coefficients.set(fit.parameters);
  return posterior;
}
