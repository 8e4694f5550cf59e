// The prior, the same for every system. docs/likelihood.md gives the reasons for it.
import { type Term, termDegree } from '../../library/library.ts';
import type { ModelSpace } from '../../library/model.ts';
import { log, pow } from '../../numerics/math.ts';

/** The odds that the terms of one degree share between them: constant, linear, quadratic. */
const ODDS_BY_DEGREE = [0.75, 1.5, 0.75];

/** Each degree above those has this share of the odds of the one below. */
const DECAY = 0.5;

/** Growth or decay in proportion to the variable itself is the commonest term of all. */
const OWN_TERM_ODDS = 3;

/** −2 log of each coefficient's prior odds. Where `allowed` is 0 the cost is infinite. */
export function termCosts({ variables, library }: ModelSpace, allowed?: ArrayLike<number>): Float64Array {
  const degrees = library.terms.map(termDegree);
  const shared = degrees.map((degree) => {
    const listed = Math.min(degree, ODDS_BY_DEGREE.length - 1);
    const peers = degrees.filter((other) => other === degree).length;
    return (ODDS_BY_DEGREE[listed] * pow(DECAY, degree - listed)) / peers;
  });
  return Float64Array.from(
    variables.flatMap((_, e) =>
      library.terms.map((term, j) => {
        if (allowed && !allowed[e * degrees.length + j]) return Infinity;
        return -2 * log(isOwnTerm(term, e) ? OWN_TERM_ODDS : shared[j]);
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

function isOwnTerm(term: Term, equation: number): boolean {
  return term.kind === 'power' && termDegree(term) === 1 && term.powers[equation] === 1;
}
