import { InputError } from '../errors.ts';
import type { Method } from '../fit/types.ts';
import { fieldPresetOf } from '../settings/fields.ts';
import { isField } from '../settings/schema.ts';
import type { Settings } from '../settings/types.ts';
import { fieldExperiment } from './fields/experiment.ts';
import { trajectoryExperiment } from './trajectories/experiment.ts';
import type { Experiment } from './types.ts';

/** Joins a method to the settings' lab. The method is passed in so that a page can load only the one that it needs. */
export function experimentWith(method: Method, settings: Settings, drawing: boolean): Experiment {
  if (settings.method === 'frank-wolfe') {
    throw new InputError(
      'method frank-wolfe fits one recording at once, so it has no rounds to step through.',
    );
  }
  return withinBudget(
    isField(settings)
      ? fieldExperiment(method, fieldPresetOf(settings), settings, drawing)
      : trajectoryExperiment(method, settings, drawing),
  );
}

export function withinBudget(experiment: Experiment): Experiment {
  return {
    ...experiment,
    step(pick) {
      if (!experiment.hasBudget()) throw new InputError('The budget is spent, so there is no further round.');
      return experiment.step(pick);
    },
  };
}
