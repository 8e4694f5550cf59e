import type { ModelSpace } from '../../library/model.ts';
import type { Posterior } from '../selection/posterior.ts';
import type { Estimate } from '../types.ts';
import { type Checks, judge } from './verdict.ts';

export interface LikelihoodEstimate extends Estimate {
  noise: number[];
  /** What the `information` sampler scores candidates by. */
  posterior: Posterior;
}

export function likelihoodEstimate(
  space: ModelSpace,
  posterior: Posterior,
  noise: ArrayLike<number>,
  checks: Checks,
): LikelihoodEstimate {
  return {
    coefficients: posterior.coefficients,
    ...posterior.intervals(),
    inclusion: posterior.inclusion,
    rivals: posterior.rivals(),
    ...judge(space, posterior, checks),
    noise: Array.from(noise),
    spread: () => posterior.spread(space.library.terms.length),
    members: () => posterior.members(),
    posterior,
  };
}
