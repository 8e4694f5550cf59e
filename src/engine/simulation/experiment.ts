import { InputError } from '../errors.ts';
import type { Method } from '../fit/types.ts';
import type { Settings } from '../settings/types.ts';
import { fieldExperiment } from './fields/experiment.ts';
import { SYSTEMS } from './systems/index.ts';
import { trajectoryExperiment } from './trajectories/experiment.ts';
import type { Experiment } from './types.ts';

/** Joins a method to the settings' lab. The method is passed in so that a page can load only the one that it needs. */
export function experimentWith(method: Method, settings: Settings, drawing: boolean): Experiment {
  if (settings.method === 'frank-wolfe') {
    throw new InputError(
      'method frank-wolfe fits one recording at once, so it has no rounds to step through.',
    );
  }
  const preset = SYSTEMS[settings.system];
  const experiment =
    preset?.kind === 'field'
      ? fieldExperiment(method, preset, settings, drawing)
      : trajectoryExperiment(method, settings, drawing);
  return {
    ...experiment,
    step(pick) {
      if (!experiment.hasBudget()) throw new InputError('The budget is spent, so there is no further round.');
      return experiment.step(pick);
    },
  };
}
