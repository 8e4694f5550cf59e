import type { ModelSpace } from '../../library/model.ts';
import { Posterior } from '../selection/posterior.ts';
import { supportOf } from '../selection/search.ts';
import { searchStretched } from '../selection/stretch.ts';
import type { SegmentFit } from './fitSegments.ts';
import { linearise } from './linearise.ts';
import { type Shortfall, shortfallOf, widen, widenCosts } from './probes.ts';
import { segmentPrior } from './sizes.ts';

/** Whether the segments would be better explained with the further terms of `wide`, from `widenSpace`. */
export function segmentShortfall(
  { evidence, linearisation, residuals }: SegmentFit,
  wide: ModelSpace,
): Shortfall {
  const { space, segments } = evidence;
  const coefficients = widen(linearisation.guess.coefficients, wide, () => 0);
  const model = linearise(
    { space: wide, segments, noise: residuals.noise },
    { ...linearisation.guess, coefficients },
  );
  if (!model) return { probability: 0.5, wanted: [] };
  const stated = {
    ...segmentPrior(wide, segments, evidence.floors),
    costs: widenCosts(evidence.prior.costs, wide),
  };
  const { prior, sets } = searchStretched(model, stated, supportOf(coefficients), {
    afresh: false,
    breadth: 2,
  });
  return shortfallOf(new Posterior(model, prior, sets).sets, wide, space.library.terms.length);
}
