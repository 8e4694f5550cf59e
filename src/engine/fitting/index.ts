import { InputError } from '../errors.ts';
import type { ModelSpace } from '../model/model.ts';
import type { Settings } from '../settings/types.ts';
import { fieldEnsemble } from './ensemble/fields.ts';
import { trajectoryEnsemble } from './ensemble/trajectories.ts';
import type { FieldReading, Fitter, Trajectory } from './types.ts';

/** The settings that a fitter may see: not the system, and not its noise. */
export type FitterOptions = Pick<
  Settings,
  'method' | 'seed' | 'members' | 'threshold' | 'inclusion' | 'solver' | 'rows'
>;

export function trajectoryFitter(space: ModelSpace, options: FitterOptions): Fitter<Trajectory> {
  if (options.method !== 'e-sindy') throw new InputError(`method ${options.method} is not available.`);
  return trajectoryEnsemble(space, options);
}

/** `readHeldOut` reads u_t at many places without paying points, and is counted if it is called. */
export function fieldFitter(
  space: ModelSpace,
  scales: Float64Array,
  readHeldOut: () => FieldReading[],
  options: FitterOptions,
): Fitter<FieldReading> {
  if (options.method !== 'e-sindy')
    throw new InputError(`method ${options.method} is not available for ${space.variables}.`);
  return fieldEnsemble(scales, readHeldOut(), options);
}
