import type { Model } from '../model/model.ts';
import { equationsOf } from '../settings/resolve.ts';
import type { Settings } from '../settings/types.ts';
import { SYSTEMS } from '../systems/index.ts';
import { fieldTruth } from '../systems/solveField.ts';
import { parseSystem } from '../systems/typed/system.ts';

export function truthOf(settings: Settings): Model {
  const preset = SYSTEMS[settings.system];
  return preset?.kind === 'field' ? fieldTruth(preset) : parseSystem(equationsOf(settings)).truth;
}
