import type { Noise, Term } from '../../law/law.ts';
import type { FittedLaw } from '../../likelihood/evidence.ts';
import { lawOfSet } from '../../likelihood/quadratic/neighbourhood.ts';
import { bestTerms } from '../../likelihood/quadratic/subsets.ts';
import { around } from '../../likelihood/stateSpace/around.ts';
import { fitLaw } from '../../likelihood/stateSpace/fit.ts';
import { withNoise } from '../../likelihood/stateSpace/problem.ts';
import { keepsOrder } from '../../likelihood/stateSpace/typedProblem.ts';
import type { Fit, Guess, Problem } from '../../likelihood/stateSpace/types.ts';
import { hashText } from '../../numerics/hash.ts';
import { once } from '../../numerics/memo.ts';
import type { Proposal } from '../search.ts';

/** The key of these terms in a problem, with a kind of noise. */
function lawKey({ name }: Problem, terms: Term[], { process, wander }: Noise): number {
  let key = hashText(name) * (process ? 2 : wander ? 3 : 1);
  for (const term of terms) key += term.key;
  return key;
}

/** A proposal to fit these terms from another guess's path and noise. `solve` gives their first values. */
export function proposalFrom(
  { problem, law: { frame, noise }, path }: Guess,
  { terms, excess, solve }: { terms: Term[]; excess?: number; solve(): FittedLaw },
): Proposal<Fit> {
  return {
    key: lawKey(problem, terms, noise),
    frame,
    terms,
    excess,
    isOutside: problem.isOutside || terms.some(({ isOutside }) => isOutside),
    solve,
    fit(limit) {
      const fit = fitLaw(withNoise({ problem, law: solve().law, path }, noise), { limit });
      return fit && keepsOrder(fit) ? fit : undefined;
    },
  };
}

/** A proposal to fit a guess as it stands. */
export function proposalOf(guess: Guess, excess?: number): Proposal<Fit> {
  return proposalFrom(guess, { terms: guess.law.terms, excess, solve: once(() => ({ law: guess.law })) });
}

/** The guess with the terms that suit it best, by the quadratic about it. */
export function reselected(guess: Guess, absent: Term[], temperature = 1): Guess | undefined {
  const near = around(guess, absent, temperature);
  return (
    near && { ...guess, law: lawOfSet(near, bestTerms(near.model, near.prior, [near.own], true).terms).law }
  );
}
