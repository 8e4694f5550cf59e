import { likelihood } from '../likelihood/stateSpace/method.ts';
import type { TrajectoryEstimate } from '../likelihood/stateSpace/trajectories.ts';
import type { Estimate } from '../verdict/estimate.ts';
import { toRows } from '../numerics/arrays.ts';
import { latinHypercube } from '../numerics/box.ts';
import { planScorer } from './plans.ts';
import { canPlan, planTimes, PROBES } from './timing.ts';
import type { LearningMethod } from './types.ts';

const analysisOf = (estimate: Estimate) => (estimate as TrajectoryEstimate).analysis;

/** The planner comes with the method, so that a page which runs only E-SINDy loads neither. */
export const plannedLikelihood: LearningMethod = {
  ...likelihood,
  planner: {
    canPlan: (estimate) => canPlan(analysisOf(estimate)),
    times(estimate, box, count, random, opening) {
      const probes = toRows(latinHypercube(box, PROBES, random), box.length);
      return planTimes(analysisOf(estimate), box, count, probes, opening);
    },
    scorer: (estimate, box) => planScorer(analysisOf(estimate), box),
  },
};
