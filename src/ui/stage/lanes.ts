import type { Place } from '../../engine/simulation/types.ts';
import { samplersFor } from '../../engine/settings/schema.ts';
import type { Settings } from '../../engine/settings/types.ts';
import type { Lane } from '../../worker/explore.worker.ts';

/** The random twin and the other method, and the sampler itself wherever hand picks have replaced it. */
export function companionsOf(settings: Settings, picks: Place[] | undefined, byHand: boolean): Lane[] {
  const method = settings.method === 'e-sindy' ? 'likelihood' : 'e-sindy';
  const twin = settings.sampler === 'random' ? samplersFor(settings)[0] : 'random';
  const [sampler] = samplersFor({ ...settings, method });
  const first = { id: 'twin', settings: { ...settings, sampler: twin } };
  if (byHand || picks) return [first, { id: 'sampler', settings }];
  // The paper's method cannot read patches.
  return sampler ? [first, { id: 'other', settings: { ...settings, method, sampler } }] : [first];
}
