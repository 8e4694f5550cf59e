import type { Model } from '../law/model.ts';
import { equationsOf } from '../settings/resolve.ts';
import type { Settings } from '../settings/types.ts';
import { parseSystem } from '../systems/typed.ts';

export function truthOf(settings: Settings): Model {
  return parseSystem(equationsOf(settings)).truth;
}
