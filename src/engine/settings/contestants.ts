import { attempt } from '../errors.ts';
import { METHODS, SAMPLER_CHOICES, TIMING_CHOICES } from './choices.ts';
import { resolveSettings } from './resolve.ts';
import { samplersFor, settingApplies } from './schema.ts';
import type { Settings } from './types.ts';

const CHOICES = { sampler: SAMPLER_CHOICES, method: METHODS, timing: TIMING_CHOICES };

/** A run that differs from the main one in one setting. */
export interface Contestant {
  /** Its value of that setting, which is its name in a link. */
  name: string;
  /** The main run's label, and its own. */
  labels: [string, string];
  settings: Settings;
}

/** All that a run can race against. Chance comes first, if it can. */
export function contestantsOf(settings: Settings): Contestant[] {
  const method = settings.method === 'e-sindy' ? 'likelihood' : 'e-sindy';
  const samplers = samplersFor(settings).toSorted((a, b) => +(b === 'random') - +(a === 'random'));
  const timings = settingApplies('timing', settings) ? Object.keys(TIMING_CHOICES) : [];
  const offered = { sampler: samplers, method: [method], timing: timings };
  return (['sampler', 'method', 'timing'] as const).flatMap((key) =>
    offered[key].flatMap((name) => {
      // Another method brings its own sampler.
      const other = attempt(() =>
        resolveSettings({ ...settings, ...(key === 'method' && { sampler: undefined }), [key]: name }),
      );
      if (name === settings[key] || typeof other === 'string') return [];
      const choices: Record<string, { label: string }> = CHOICES[key];
      return { name, labels: [choices[settings[key]].label, choices[name].label], settings: other };
    }),
  );
}

/** The one that a link's `race` names. If that does not suit the run, the first that does. */
export function rivalOf(settings: Settings, race: string | undefined): Contestant | undefined {
  const offered = race ? contestantsOf(settings) : [];
  return offered.find(({ name }) => name === race) ?? offered.at(0);
}
