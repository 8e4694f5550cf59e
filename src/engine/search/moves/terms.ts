// Adds, drops and swaps plain terms.
import type { Term } from '../../law/law.ts';
import type { Neighbourhood } from '../../likelihood/quadratic/neighbourhood.ts';
import { around } from '../../likelihood/stateSpace/around.ts';
import { fitLaw } from '../../likelihood/stateSpace/fit.ts';
import { hasPattern } from '../../likelihood/stateSpace/innovations.ts';
import type { Fit, Guess } from '../../likelihood/stateSpace/types.ts';
import { sharedWith } from '../../prior/shapes.ts';
import { proposeSets } from '../proposeSets.ts';
import type { Move, Search } from '../search.ts';
import { proposalFrom, proposalOf } from './proposal.ts';

/** The neighbourhood from which a fit's rivals in the library were proposed. */
export const neighbourhoods = new WeakMap<Fit, Neighbourhood>();

/** The terms that a law could take at once: the library's, and any that another of its equations has paid for. */
export function nearbyTerms({ problem: { prior }, law }: Guess): Term[] {
  const open = [...new Set(prior.library.map(({ equation }) => equation))].filter(
    (e) => e < law.frame.variables.length,
  );
  const shared = law.terms.flatMap((term) =>
    term.form ? open.map((equation) => sharedWith(term, equation)) : [],
  );
  const isOutside = law.terms.some((term) => term.isOutside && !term.form);
  // A sensor that drifts is one more kind of noise, and a law has only one.
  const { process, wander } = law.noise;
  const library = prior.library.filter(({ equation }) => !(process ?? wander) || open.includes(equation));
  return [...library, ...shared, ...(isOutside ? prior.further() : [])];
}

function proposeAmong(from: Fit, absent: Term[], search: Search<Fit>, isThorough: boolean) {
  const near = around(from, absent, Math.max(search.temperature, from.temperature));
  return { near, proposals: near ? proposeSets(near, isThorough).map((set) => proposalFrom(from, set)) : [] };
}

/** On fewer rows than this very many sets fit, and no search can do them justice. */
const FEW_ROWS = 12;

export function changeTerms(isThorough: boolean, termsFor = nearbyTerms): Move<Fit> {
  return {
    stage: 'Choosing terms',
    isCheap: true,
    propose(from, search) {
      const { near, proposals } = proposeAmong(
        from,
        termsFor(from),
        search,
        isThorough && from.problem.data.times.length > FEW_ROWS,
      );
      if (near) neighbourhoods.set(from, near);
      return proposals;
    },
  };
}

/** The same with the next degrees, and whatever else the stated library lacks. */
export const widenLibrary: Move<Fit> = {
  stage: 'Trying terms outside the library',
  propose(from, search) {
    const further = from.problem.prior.further().filter(({ isOutside }) => isOutside);
    // The library's own improbable terms have had their chance, and a quadratic costs the square of its size.
    const likely = search
      .posterior()
      .leaders()
      .flatMap(({ law }) => law.terms.filter(({ constants }) => constants.length === 0));
    const own = hasPattern(from) ? from.problem.prior.library : likely;
    return further.length > 0 ? proposeAmong(from, [...own, ...further], search, false).proposals : [];
  },
};

/** Carries on with a fit that had not converged. */
export const converge: Move<Fit> = {
  stage: 'Choosing terms',
  isWanted: ({ isConverged }) => !isConverged,
  propose: (from) => [{ ...proposalOf(from), fit: () => fitLaw(from, { care: 3 }) }],
};
