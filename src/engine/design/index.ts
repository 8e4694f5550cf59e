import { attractor } from './attractor.ts';
import { committee } from './committee.ts';
import { dOptimal } from './dOptimal.ts';
import { information } from './information.ts';
import { random } from './random.ts';
import { residual } from './residual.ts';
import { sensor } from './sensor.ts';
import type { Sampler } from './types.ts';

/** The round-by-round samplers. `settings/choices.ts` describes them and pairs them with methods. */
export const SAMPLERS: Record<string, Sampler> = {
  information,
  committee,
  residual,
  'd-optimal': dOptimal,
  attractor,
  sensor,
  random,
};
