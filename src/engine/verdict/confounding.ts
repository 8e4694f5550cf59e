// Whether terms that are absent could stand in for those that were chosen.
import { absentTerms } from '../likelihood/quadratic/absent.ts';
import type { Posterior } from '../likelihood/quadratic/posterior.ts';
import { coefficientCount, equationOf, type ModelSpace } from '../law/model.ts';
import { square } from '../numerics/math.ts';
import { dot } from '../numerics/statistics.ts';
import { CLEAR_LEAD, UNMOVED } from '../thresholds.ts';

/**
 * Whether two other terms together do just what a chosen term does on all the data, as x³ + xy² does for x
 * on the unit circle. The prior would then be choosing the model, and not the measurements.
 */
export function isConfounded(
  space: ModelSpace,
  posterior: Posterior,
  counts: (term: number) => boolean = () => true,
): boolean {
  const { model, prior, best } = posterior;
  const absent = absentTerms(posterior).filter(({ term }) => counts(term));
  return absent.some((first, n) =>
    absent.slice(0, n).some((second) => {
      if (equationOf(space, first.term) !== equationOf(space, second.term)) return false;
      const overlap =
        model.information[first.term * model.size + second.term] - dot(first.shared, second.slopes);
      const determinant = Math.max(
        first.fresh * second.fresh - overlap * overlap,
        1e-12 * first.fresh * second.fresh,
      );
      return best.terms.some((term, a) => {
        if (!counts(term)) return false;
        const [u, v] = [first.slopes[a], second.slopes[a]];
        return (
          (u * u * second.fresh - 2 * u * v * overlap + v * v * first.fresh) / determinant >
          UNMOVED * square(prior.widths[term])
        );
      });
    }),
  );
}

/**
 * A chosen term and an absent one that could take over half of its work, as one of two dampings can. The data
 * must rule that out, helped only by how much less likely the absent term was to begin with.
 */
export function findHalved(
  space: ModelSpace,
  posterior: Posterior,
  counts: (term: number) => boolean,
): { chosen: number; absent: number } | undefined {
  const { prior, best } = posterior;
  let worst: { chosen: number; absent: number; lead: number } | undefined;
  for (const { term, slopes, value, variance } of absentTerms(posterior)) {
    best.terms.forEach((chosen, a) => {
      if (Math.max(term, chosen) >= coefficientCount(space) || !counts(term)) return;
      const own = best.covariance[a * (best.columns.length + 1)] * best.noiseVariance();
      const gap = best.values[a] / 2 - slopes[a] * value;
      const rise = (gap * gap) / (own + square(slopes[a]) * variance) - (value * value) / variance;
      const lead = rise + Math.max(0, prior.costs[term] - prior.costs[chosen]);
      if (lead < (worst?.lead ?? CLEAR_LEAD)) worst = { chosen, absent: term, lead };
    });
  }
  return worst;
}
