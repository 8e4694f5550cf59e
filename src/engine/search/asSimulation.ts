// Where even process noise leaves smooth errors, no law is exact, and the likelihood only rewards following the next few
// rows. Such a law is wanted for its simulations, so its values are fitted to those: the output-error method (Ljung 1999).
import { fitLaw } from '../likelihood/stateSpace/fit.ts';
import { hasSmoothErrors } from '../likelihood/stateSpace/innovations.ts';
import { withoutProcessNoise } from '../likelihood/stateSpace/noise.ts';
import { withNoise } from '../likelihood/stateSpace/problem.ts';
import { type Replay, windowsOf } from '../likelihood/stateSpace/replay.ts';
import { keepsOrder } from '../likelihood/stateSpace/typedProblem.ts';
import type { Fit } from '../likelihood/stateSpace/types.ts';
import { sum } from '../numerics/statistics.ts';
import { Posterior } from '../posterior/posterior.ts';
import { type Analysis, analysisOf } from './analysis.ts';
import { fitted } from './moves/starts.ts';
import { changeTerms } from './moves/terms.ts';
import { BUDGET, type Move, Search } from './search.ts';

const unexplained = ({ explained }: Replay) => sum(explained.map((share) => 1 - share));

const anyTerms = changeTerms(false);

/** A weak term, such as slight damping, shows only in a simulation. Several that help only together just trace its errors. */
const oneMoreTerm: Move<Fit> = {
  ...anyTerms,
  propose: (from, search) =>
    [...anyTerms.propose(from, search)].filter(({ terms }) => terms.length <= from.law.terms.length + 1),
};

/** The analysis with the law on show fitted as a simulation, if that reproduces the measurements better. */
export function asSimulation(analysis: Analysis): Analysis {
  const { fit, posterior } = analysis;
  const { problem, law } = fit;
  if (!law.noise.process || !hasSmoothErrors(fit)) return analysis;
  const restarts = problem.data.restarts.slice();
  for (const [from] of windowsOf(problem, fit)) restarts[from] = 1;
  const windowed = { ...problem, data: { ...problem.data, restarts } };
  const first = fitLaw(withNoise({ ...fit, problem: windowed }, withoutProcessNoise(problem, law.noise)), {
    care: 2,
  });
  if (!first || !keepsOrder(first)) return analysis;
  const search = new Search([oneMoreTerm], problem.work, BUDGET / 10);
  search.start(fitted(first));
  const simulation = search.run().shown ?? first;
  const { shown, entries } = posterior;
  const { terms } = simulation.law;
  const rivals = entries.filter((entry) => entry !== shown && entry.key !== shown.key);
  const refitted = analysisOf({
    ...analysis,
    posterior: new Posterior(
      { ...shown, terms, fit: simulation, solve: () => simulation },
      rivals,
      simulation.freedom,
    ),
  });
  return unexplained(refitted.replay()) < unexplained(analysis.replay()) ? refitted : analysis;
}
