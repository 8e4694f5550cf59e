import type { Method } from '../verdict/estimate.ts';
import { fieldEnsemble } from './fields.ts';
import { trajectoryEnsemble } from './trajectories.ts';

export const eSindy: Method = {
  trajectories: trajectoryEnsemble,
  field: (_, { scales, readHeldOut }, options) => fieldEnsemble(scales, readHeldOut(), options),
};
