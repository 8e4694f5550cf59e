import type { ModelSpace } from '../../law/model.ts';
import type { Judgement } from '../../verdict/types.ts';
import type { Posterior } from '../quadratic/posterior.ts';
import type { Estimate } from '../../verdict/estimate.ts';

export interface LikelihoodEstimate extends Estimate {
  noise: number[];
  posterior: Posterior;
}

export function estimateOf(
  space: ModelSpace,
  posterior: Posterior,
  noise: number[],
  judgement: Judgement,
): LikelihoodEstimate {
  return {
    coefficients: posterior.coefficients,
    ...posterior.intervals(),
    inclusion: posterior.inclusion,
    rivals: posterior.rivals(),
    judgement,
    noise,
    spread: () => posterior.spread(space.library.terms.length),
    members: () => posterior.members(),
    posterior,
  };
}
