import type { FitterOptions } from '../fit/types.ts';
import type { Settings } from '../settings/types.ts';

export type LearnerOptions = FitterOptions & Pick<Settings, 'sampler' | 'pool' | 'radius'>;

/** Copies out what a learner may know, so that it cannot reach the system or the noise even by accident. */
export function learnerOptions(settings: Settings): LearnerOptions {
  const { method, seed, members, threshold, inclusion, solver, rows, sampler, pool, radius } = settings;
  return { method, seed, members, threshold, inclusion, solver, rows, sampler, pool, radius };
}
