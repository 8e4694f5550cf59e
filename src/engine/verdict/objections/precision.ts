// Objections that the values are not known well enough.
import type { Analysis } from '../../likelihood/stateSpace/analyse.ts';
import { boxOf, isShape } from '../../likelihood/stateSpace/searched.ts';
import { coefficientCount, constantValues } from '../../law/model.ts';
import { square } from '../../numerics/math.ts';
import { MOST_UNSEEN, MOST_UNSURE } from '../../thresholds.ts';
import { findHalved } from '../confounding.ts';
import { pointsAround, uncertaintyOf } from '../extrapolation.ts';
import { resolutionOf } from '../resolution.ts';
import type { Objection } from '../types.ts';
import { rivalLaw, withTerm } from './rivalLaw.ts';

export function undetermined({ bounds }: Analysis): Objection | undefined {
  const parameters = bounds().undetermined;
  return parameters.length > 0 ? { reason: 'undetermined', parameters } : undefined;
}

/** Quite other values of a typed model's constants fit as well, as when two rates can be swapped. */
export function mirrored(analysis: Analysis): Objection | undefined {
  const { posterior, bounds, problem, inLibrary } = analysis;
  const { space } = problem;
  const { low, high } = bounds();
  const first = coefficientCount(space);
  const own = constantValues(space, posterior.coefficients);
  const mirror = inLibrary.mirrors?.find(({ values }) =>
    values.some((value, k) => Math.abs(value - own[k]) > (high[first + k] - low[first + k]) / 3),
  );
  if (!mirror) return undefined;
  const parameters = posterior.coefficients.slice();
  parameters.set(mirror.values, first);
  return { reason: 'mirror', rival: rivalLaw(analysis, { space, terms: posterior.best.terms, parameters }) };
}

export function unbounded({ posterior, bounds }: Analysis): Objection | undefined {
  const { low, high } = bounds();
  const parameters = posterior.best.columns.filter((index) => !Number.isFinite(high[index] - low[index]));
  return parameters.length > 0 ? { reason: 'unbounded', parameters } : undefined;
}

export function halved(analysis: Analysis): Objection | undefined {
  const { problem, posterior, searched } = analysis;
  const pair = findHalved(problem.space, posterior, (term) => !isShape(searched, term));
  return (
    pair && {
      reason: 'halved',
      parameters: [pair.chosen, pair.absent],
      rival: withTerm(analysis, pair.absent),
    }
  );
}

/** With several variables a run is a thin curve, and a term that is large on it could be anything beside it. */
export function unseen(analysis: Analysis): Objection | undefined {
  const share = analysis.problem.scales.length > 1 ? Math.max(...resolutionOf(analysis)) : 0;
  return share > MOST_UNSEEN ? { reason: 'unseen', share } : undefined;
}

export function imprecise({ searched, problem, posterior, bounds }: Analysis): Objection | undefined {
  const law = { space: problem.space, parameters: posterior.coefficients };
  const { best } = posterior;
  const covariance = best.covariance.map((value) => square(bounds().quantile) * best.noiseVariance() * value);
  const share = uncertaintyOf(law, best.columns, covariance, pointsAround(boxOf(searched)));
  return share < MOST_UNSURE ? undefined : { reason: 'imprecise', share };
}
