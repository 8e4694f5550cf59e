// The prior, the same for every system. docs/likelihood.md gives the reasons for it.
import { mentions } from '../expression/build.ts';
import { termDegree } from '../law/library.ts';
import type { ModelSpace } from '../law/model.ts';
import { log, pow } from '../numerics/math.ts';
import { EVEN_COST, PRIOR_ODDS } from '../thresholds.ts';
import type { TermPrior } from '../likelihood/quadratic/quadratic.ts';

/** −2 log of each coefficient's prior odds. Where `allowed` is 0 the cost is infinite. */
export function termCosts({ variables, library }: ModelSpace, allowed?: ArrayLike<number>): Float64Array {
  const degrees = library.terms.map(termDegree);
  const shared = degrees.map((degree) => {
    const listed = Math.min(degree, PRIOR_ODDS.byDegree.length - 1);
    const peers = degrees.filter((other) => other === degree).length;
    return (PRIOR_ODDS.byDegree[listed] * pow(PRIOR_ODDS.decay, degree - listed)) / peers;
  });
  return Float64Array.from(
    variables.flatMap((variable, e) =>
      library.terms.map((term, j) => {
        if (allowed && !allowed[e * degrees.length + j]) return Infinity;
        return -2 * log(degrees[j] === 1 && mentions(term, variable) ? PRIOR_ODDS.own : shared[j]);
      }),
    ),
  );
}

/**
 * Each coefficient's prior standard deviation: twice the size at which its term alone would drive the
 * variable at its typical rate. Both arguments are typical sizes in the data, so units cancel.
 */
export function termWidths(rateSizes: ArrayLike<number>, termSizes: ArrayLike<number>): Float64Array {
  const terms = termSizes.length;
  return new Float64Array(rateSizes.length * terms).map(
    (_, i) => (2 * (rateSizes[Math.floor(i / terms)] || 1)) / (termSizes[i % terms] || 1),
  );
}

/** The prior with no preference for low degrees. */
export function evenPrior(prior: TermPrior): TermPrior {
  return { ...prior, costs: prior.costs.map((cost) => (cost < Infinity ? EVEN_COST : cost)) };
}
