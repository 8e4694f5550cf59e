import type { ModelSpace } from '../library/model.ts';
import type { Settings } from '../settings/types.ts';
import { fieldEnsemble } from './ensemble/fields.ts';
import { trajectoryEnsemble } from './ensemble/trajectories.ts';
import { fieldLikelihood } from './likelihood/fields.ts';
import { trajectoryLikelihood } from './likelihood/trajectories.ts';
import type { FieldReading, Fitter, Trajectory } from './types.ts';

/** The settings that a fitter may see: not the system, and not its noise. */
export type FitterOptions = Pick<
  Settings,
  'method' | 'seed' | 'members' | 'threshold' | 'inclusion' | 'solver' | 'rows'
>;

export function trajectoryFitter(space: ModelSpace, options: FitterOptions): Fitter<Trajectory> {
  return options.method === 'e-sindy' ? trajectoryEnsemble(space, options) : trajectoryLikelihood(space);
}

/** `readHeldOut` reads u_t at many places without paying points, and is counted if it is called. */
export function fieldFitter(
  space: ModelSpace,
  scales: Float64Array,
  readHeldOut: () => FieldReading[],
  options: FitterOptions,
): Fitter<FieldReading> {
  return options.method === 'e-sindy'
    ? fieldEnsemble(scales, readHeldOut(), options)
    : fieldLikelihood(space);
}
