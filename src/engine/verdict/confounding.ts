import type { Posterior } from '../fit/selection/posterior.ts';
import { allowedTerms } from '../fit/selection/search.ts';
import type { ModelSpace } from '../library/model.ts';
import { multiply } from '../numerics/arrays.ts';
import { square } from '../numerics/math.ts';
import { dot } from '../numerics/statistics.ts';
import { UNMOVED } from '../thresholds.ts';

/**
 * Whether two other terms together do just what a chosen term does on all the data, as x³ + xy² does for x
 * on the unit circle. The prior would then be choosing the model, and not the measurements.
 */
export function isConfounded({ library }: ModelSpace, { model, prior, best }: Posterior): boolean {
  const { size, information } = model;
  const { terms, columns, covariance } = best;
  const equationOf = (term: number) => Math.floor(term / library.terms.length);
  // Each absent term, as a regression on the chosen ones.
  const absent = allowedTerms(prior)
    .filter((term) => !terms.includes(term))
    .map((term) => {
      const shared = Float64Array.from(columns, (column) => information[term * size + column]);
      const slopes = new Float64Array(columns.length);
      multiply(covariance, 0, shared, 0, slopes, columns.length, 1);
      const whole = information[term * size + term];
      return {
        term,
        shared,
        slopes,
        fresh: Math.max(whole - dot(shared, slopes), 1e-12 * whole) + 1 / square(prior.widths[term]),
      };
    });
  return absent.some((first, n) =>
    absent.slice(0, n).some((second) => {
      if (equationOf(first.term) !== equationOf(second.term)) return false;
      const overlap = information[first.term * size + second.term] - dot(first.shared, second.slopes);
      const determinant = Math.max(
        first.fresh * second.fresh - overlap * overlap,
        1e-12 * first.fresh * second.fresh,
      );
      return terms.some((term, a) => {
        const [u, v] = [first.slopes[a], second.slopes[a]];
        const added = (u * u * second.fresh - 2 * u * v * overlap + v * v * first.fresh) / determinant;
        return added > UNMOVED * square(prior.widths[term]);
      });
    }),
  );
}
