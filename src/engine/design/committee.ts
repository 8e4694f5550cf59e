import { TermEvaluator } from '../law/evaluate.ts';
import type { Law } from '../law/law.ts';
import { ratesAt, TermValues } from '../law/termValues.ts';
import { quadraticForm } from '../numerics/arrays.ts';
import { square } from '../numerics/math.ts';
import type { Sampler } from './types.ts';

/** Query by committee: the variance of the members' predicted rates (the paper's equation 7). */
export const committee: Sampler = {
  trajectories: {
    score(starts, { space, estimate }) {
      if (estimate.analysis) return disagreement(estimate.analysis.fit.law, estimate.members(space), starts);
      const evaluator = new TermEvaluator(space.library);
      const { termCount, symbolCount } = evaluator;
      const spread = estimate.spread();
      const terms = new Float64Array(termCount);
      return new Float64Array(starts.length / symbolCount).map((_, i) => {
        evaluator.values(starts, i * symbolCount, terms, 0);
        return quadraticForm(spread, termCount, terms, 0);
      });
    },
  },
  fields: {
    score(sites, { grid, scales, estimate }) {
      const spread = estimate.spread();
      const size = scales.length;
      return Float64Array.from(sites).map((site) => quadraticForm(spread, size, grid.terms, site * size));
    },
  },
};

/** The same for members whose terms are not all the library's. */
function disagreement(law: Law, members: Law[], starts: Float64Array): Float64Array {
  const points = new TermValues(law.frame.symbols, starts);
  const own = ratesAt(law, points).rates;
  const scores = new Float64Array(points.count);
  for (const member of members)
    ratesAt(member, points).rates.forEach((rates, e) =>
      rates.forEach((rate, k) => (scores[k] += square(rate - own[e][k]) / members.length || 0)),
    );
  return scores;
}
