import { random } from './random.ts';
import type { Sampler } from './types.ts';

/** Starts only where the system goes by itself, as one long observation would (the paper's Figure 3). */
export const attractor: Sampler = {
  trajectories: {
    staysOnAttractor: true,
    score: random.trajectories!.score,
  },
};
