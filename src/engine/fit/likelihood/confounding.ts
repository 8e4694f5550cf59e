import { termDegree } from '../../library/library.ts';
import type { ModelSpace } from '../../library/model.ts';
import type { Posterior } from '../selection/posterior.ts';
import { SetFit } from '../selection/setFit.ts';

/** A term is confounded if the data leave this share of its prior variance. */
const UNMOVED = 0.12;

/** Stand-ins are sought among terms up to this many degrees above the chosen ones. */
const FURTHER_DEGREES = 2;

/**
 * Whether some mixture of other terms does just what a chosen term does on all the data, as x³ + xy² does
 * for x on the unit circle. The prior would then be choosing the model, and not the measurements.
 */
export function isConfounded({ variables, library }: ModelSpace, { model, prior, best }: Posterior): boolean {
  const degrees = library.terms.map(termDegree);
  const highest = Math.max(0, ...best.terms.map((term) => degrees[term % degrees.length])) + FURTHER_DEGREES;
  return variables.some((_, e) => {
    const freed = degrees.flatMap((degree, j) => (degree <= highest ? [e * degrees.length + j] : []));
    const { covariance } = new SetFit(model, prior, freed);
    return freed.some((term, a) => {
      const share = covariance[a * freed.length + a] / (prior.widths[term] * prior.widths[term]);
      // A variance of zero marks a column that repeats others to the last digit.
      return share === 0 || (share > UNMOVED && best.terms.includes(term));
    });
  });
}
