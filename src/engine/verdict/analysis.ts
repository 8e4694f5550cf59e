// The verdict on a fit to trajectories.
import type { Analysis } from '../likelihood/stateSpace/analyse.ts';
import { posteriorOf } from '../likelihood/stateSpace/posterior.ts';
import { isShape } from '../likelihood/stateSpace/searched.ts';
import { Posterior } from '../likelihood/quadratic/posterior.ts';
import { sameTerms } from '../likelihood/quadratic/search.ts';
import { describeColumn } from '../dataset/columns.ts';
import { isConfounded } from './confounding.ts';
import { judge, marginOf } from './judge.ts';
import { firstObjection, lastObjection } from './objections/index.ts';
import { otherLaw } from './objections/otherLaws.ts';
import { rivalLaw } from './objections/rivalLaw.ts';
import type { Judgement } from './types.ts';

export function judgeAnalysis(analysis: Analysis): Judgement {
  const { prepared, problem, searched, found, posterior, replay, outside, offer } = analysis;
  const columns = prepared.dataset.variables
    .slice(0, offer.model?.columns.length)
    .map((_, m) => describeColumn(prepared.segments.map((segment) => segment.columns[m])));
  const isPlain = (term: number) => !isShape(searched, term);
  const { terms } = posterior.best;
  // Shapes are too many for an even prior to mean anything. `otherLaw` weighs them.
  const plainSets = posterior.sets.filter(
    (set) =>
      set.terms.every((term) => isPlain(term) || terms.includes(term)) &&
      terms.every((term) => isPlain(term) || set.terms.includes(term)),
  );
  const { process, wander } = found.fit.noise;
  const judgement = judge({
    ...marginOf(posterior),
    evenLead: marginOf({ prior: posterior.prior, sets: plainSets }).evenLead,
    freedom: posterior.freedom,
    explained: replay.explained.slice(0, columns.length),
    patterned: found.patterned,
    cause: found.fit.redundancy > 1 ? undefined : wander ? 'wandering' : process && 'disturbed',
    signal: columns.every(({ spread }) => spread === 0)
      ? 'none'
      : columns.some(({ roughness }) => roughness < 1) || prepared.map
        ? 'smooth'
        : 'rough',
    outside,
    isConfounded: () => isConfounded(problem.space, posterior, isPlain),
    firstObjection: () => firstObjection(analysis),
    lastObjection: () => lastObjection(analysis),
  });
  if (judgement.reason !== 'rival') return judgement;
  // Where the catalogue has been searched, a law of another shape says more than one more small term.
  const other = offer.automatic ? otherLaw(analysis) : undefined;
  const [, next] = posterior.rivals();
  if (other || !next) return { ...judgement, ...other };
  return {
    ...judgement,
    rival: rivalLaw(analysis, {
      space: problem.space,
      terms: posterior.sets[1].terms,
      parameters: next.coefficients,
    }),
  };
}

/** The analysis as the next measurement should see it: with the rival that stands in the way of settling level with the best. */
export function aimedAtDoubt(analysis: Analysis, { verdict, rival, reason }: Judgement): Analysis {
  if (verdict === 'open' && reason === 'outside' && !analysis.offer.model) {
    const { problem, posterior } = analysis.wider();
    if (posterior) return { ...analysis, problem, part: problem, posterior };
  }
  if (!rival || reason === 'rival' || reason === 'mirror') return analysis;
  const searched = rival.space === analysis.problem.space ? undefined : analysis.beyond();
  if (searched && rival.space !== searched.problem.space) return analysis;
  const { model, prior, sets, freedom } = searched ? posteriorOf(searched) : analysis.posterior;
  const [best, ...rest] = sets;
  const level = { terms: rival.terms, score: best.score, parameters: Float64Array.from(rival.parameters) };
  const posterior = new Posterior(
    model,
    prior,
    [best, level, ...rest.filter(({ terms }) => !sameTerms(terms, rival.terms))],
    freedom,
  );
  return {
    ...analysis,
    posterior,
    ...(searched && { problem: searched.problem, part: searched.problem, found: searched.found }),
  };
}
