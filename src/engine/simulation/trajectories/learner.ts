import type { Estimate, Method, Trajectory } from '../../fit/types.ts';
import type { ModelSpace } from '../../library/model.ts';
import type { Box } from '../../numerics/box.ts';
import { Random } from '../../numerics/random.ts';
import { SAMPLERS } from '../../design/index.ts';
import { drawStartPool } from '../../design/startPool.ts';
import type { TrajectoryContext } from '../../design/types.ts';
import type { LearnerOptions } from '../learnerOptions.ts';

export interface StartProposal {
  /** The candidate starts, one after another. */
  starts: Float64Array;
  /** One for each start. The highest is the learner's choice. */
  scores: Float64Array;
}

/** Sees measurements and nothing else, so it serves a simulated lab and a real one alike. */
export interface TrajectoryLearner {
  observe(trajectory: Trajectory): Estimate;
  /** Scores starts for a trajectory that will be measured at `times`. Call `observe` first. */
  propose(times: Float64Array): StartProposal;
}

export function trajectoryLearner(
  method: Method,
  space: ModelSpace,
  box: Box,
  options: LearnerOptions,
  statesOnAttractor: TrajectoryContext['statesOnAttractor'],
): TrajectoryLearner {
  const fitter = method.trajectories(space, options);
  const sampler = SAMPLERS[options.sampler].trajectories!;
  const measured: Trajectory[] = [];
  let estimate: Estimate;

  return {
    observe(trajectory) {
      measured.push(trajectory);
      return (estimate = fitter.observe([trajectory]));
    },
    propose(times) {
      const random = new Random(options.seed, 'pool', measured.length);
      const context = { space, estimate, random, box, times, measured, statesOnAttractor };
      const starts = drawStartPool(sampler, options.pool, options.radius, context);
      return { starts, scores: sampler.score(starts, context) };
    },
  };
}
