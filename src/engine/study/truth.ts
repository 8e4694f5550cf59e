import type { Model } from '../library/model.ts';
import { equationsOf } from '../settings/resolve.ts';
import type { Settings } from '../settings/types.ts';
import { SYSTEMS } from '../simulation/systems/index.ts';
import { fieldTruth } from '../simulation/systems/solveField.ts';
import { parseSystem } from '../simulation/systems/typed.ts';

export function truthOf(settings: Settings): Model {
  const preset = SYSTEMS[settings.system];
  return preset?.kind === 'field' ? fieldTruth(preset) : parseSystem(equationsOf(settings)).truth;
}
