// A library is tested by offering the fit some terms from beyond it, and seeing whether it takes any.
import { type Term, termDegree, termName } from '../../library/library.ts';
import type { ModelSpace } from '../../library/model.ts';
import { termCosts } from '../selection/prior.ts';
import type { Posterior } from '../selection/posterior.ts';

/** Beyond this many coefficients of further terms, only the constant and pure powers are offered. */
const MOST_PROBES = 160;

export interface Shortfall {
  /** The probability that some term from beyond the library belongs. */
  probability: number;
  /** Those in the most probable model. */
  wanted: Term[];
}

/**
 * The space with further terms after its own: the constant, the next degree and, since symmetry often skips
 * a degree, the pure powers of the one after that (all of it, for a linear library).
 */
export function widenSpace(space: ModelSpace): ModelSpace {
  const { variables, library } = space;
  const { symbols, terms } = library;
  const known = new Set(terms.map((term) => termName(term, symbols)));
  const isNew = (term: Term) => known.size < known.add(termName(term, symbols)).size;
  const raise = (lower: Term[]): Term[] =>
    lower.flatMap((term) =>
      term.kind === 'power'
        ? variables.map((_, v): Term => ({
            kind: 'power',
            powers: term.powers.map((power, i) => power + Number(i === v)),
          }))
        : [],
    );
  const constant: Term = { kind: 'power', powers: symbols.map(() => 0) };
  const further = [constant, ...raise(terms)].filter(isNew);
  const isPure = (term: Term) => term.kind === 'power' && term.powers.filter(Boolean).length <= 1;
  const isLinear = further.every((term) => termDegree(term) <= 2);
  further.push(...raise(further).filter((term) => (isLinear || isPure(term)) && isNew(term)));
  const offered = further.length * variables.length > MOST_PROBES ? further.filter(isPure) : further;
  return { variables, library: { symbols, terms: [...terms, ...offered] } };
}

/** Values for the library's coefficients, laid out for the wide space with `fill` for the further terms. */
export function widen(values: Float64Array, wide: ModelSpace, fill: (index: number) => number): Float64Array {
  const count = values.length / wide.variables.length;
  const wideCount = wide.library.terms.length;
  return new Float64Array(wide.variables.length * wideCount).map((_, i) =>
    i % wideCount < count ? values[Math.floor(i / wideCount) * count + (i % wideCount)] : fill(i),
  );
}

/** The library's terms keep their costs, and the further ones take theirs from the same prior. */
export function widenCosts(costs: Float64Array, wide: ModelSpace): Float64Array {
  const wideCosts = termCosts(wide);
  return widen(costs, wide, (i) => wideCosts[i]);
}

/** Reads a posterior over the wide space, whose first `termCount` terms are the library's. */
export function shortfallOf(sets: Posterior['sets'], { library }: ModelSpace, termCount: number): Shortfall {
  const count = library.terms.length;
  const isFurther = (index: number) => index % count >= termCount;
  return {
    probability: sets.reduce((total, set) => total + (set.terms.some(isFurther) ? set.probability : 0), 0),
    wanted: [...new Set(sets[0].terms.filter(isFurther).map((index) => library.terms[index % count]))],
  };
}
