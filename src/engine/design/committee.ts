import { TermEvaluator } from '../law/evaluate.ts';
import { quadraticForm } from '../numerics/arrays.ts';
import type { Sampler } from './types.ts';

/** Query by committee: the variance of the members' predicted rates (the paper's equation 7). */
export const committee: Sampler = {
  trajectories: {
    score(starts, { space, estimate }) {
      const evaluator = new TermEvaluator((estimate.law?.space ?? space).library);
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
