// The law that an objection names.
import type { Analysis } from '../../likelihood/stateSpace/analyse.ts';
import { boxOf } from '../../likelihood/stateSpace/searched.ts';
import { SetFit } from '../../likelihood/quadratic/setFit.ts';
import { rowOf } from '../../numerics/arrays.ts';
import { differenceOf, pointsAround, type Spelled } from '../extrapolation.ts';
import type { RivalLaw } from '../types.ts';

/** A rival, with the place within reach, or else near the data, where it parts most from the best law. */
export function rivalLaw(
  { searched, problem, posterior, offer }: Analysis,
  rival: Spelled & { terms: number[] },
): RivalLaw {
  const seen = boxOf(searched);
  const points = offer.reach ? pointsAround([...offer.reach, seen.at(-1)!], 1) : pointsAround(seen, 2);
  const { point } = differenceOf({ space: problem.space, parameters: posterior.coefficients }, rival, points);
  return {
    ...rival,
    place: Array.from(rowOf(points, problem.space.library.symbols.length + 1, point)).slice(0, -1),
  };
}

export function withTerm(analysis: Analysis, term: number): RivalLaw {
  const { model, prior, best } = analysis.posterior;
  const terms = [...best.terms, term].sort((a, b) => a - b);
  return rivalLaw(analysis, {
    space: analysis.problem.space,
    terms,
    parameters: new SetFit(model, prior, terms).coefficients(),
  });
}
