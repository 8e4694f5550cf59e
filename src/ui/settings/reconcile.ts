import { withDefaults } from '../../engine/settings/resolve.ts';
import { samplersFor, type SettingName } from '../../engine/settings/schema.ts';
import type { SettingsInput } from '../../engine/settings/types.ts';
import { CUSTOM_SYSTEM, SYSTEMS } from '../../engine/simulation/systems/index.ts';
import { PAPER_RECORDINGS } from '../../engine/simulation/systems/recordings.ts';
import { parseSystem } from '../../engine/simulation/systems/typed.ts';
import type { OdePreset } from '../../engine/simulation/systems/types.ts';

/** These are in one system's units, or describe its terms. All others mean the same on any system. */
export const OF_ONE_SYSTEM: SettingName[] = [
  'range',
  'dt',
  'duration',
  'degree',
  'constant',
  'trig',
  'threshold',
  'radius',
  'alpha',
];

export function pairOf({ system, equations, method }: SettingsInput) {
  const defaults = withDefaults({});
  return {
    system: system ?? (equations === undefined ? defaults.system : CUSTOM_SYSTEM),
    method: method ?? defaults.method,
  };
}

/** Applies a change, and drops only what it leaves without meaning. */
export function reconcile(input: SettingsInput, patch: SettingsInput): SettingsInput {
  const next = { ...input };
  // A preset that is opened for editing names itself as the base, and is still the same system.
  if (patch.system && !patch.base)
    for (const name of [...OF_ONE_SYSTEM, 'equations', 'base'] as const) delete next[name];
  Object.assign(next, patch);
  const after = pairOf(next);

  const samplers = samplersFor(after);
  const wasDefault =
    !patch.sampler && next.sampler === samplersFor(pairOf(input))[0] && next.sampler !== samplers[0];
  if (wasDefault || !samplers.includes(next.sampler!)) delete next.sampler;
  if (patch.method) delete next.noiseSd;
  if (patch.method || !PAPER_RECORDINGS[after.system]) delete next.published;
  if (patch.equations && next.range) {
    const { variables } = parseSystem(patch.equations);
    const ranges = Object.entries(next.range).filter(([name]) => variables.includes(name));
    next.range = ranges.length > 0 ? Object.fromEntries(ranges) : undefined;
  }
  return Object.fromEntries(Object.entries(next).filter(([, value]) => value !== undefined));
}

/** Whether typed equations are still an edit of a preset: they keep one of its parameters, or half of its terms. */
export function isEditOf(base: string, equations: string): boolean {
  const [preset, typed] = [(SYSTEMS[base] as OdePreset).equations, equations].map((text) => {
    const { parameters, truth } = parseSystem(text);
    return {
      parameters: parameters.map(({ name, value }) => `${name} ${value}`),
      terms: Object.entries(truth).flatMap(([name, terms]) =>
        Object.keys(terms).map((term) => `${name} ${term}`),
      ),
    };
  });
  const kept = (part: keyof typeof preset) =>
    preset[part].filter((item) => typed[part].includes(item)).length;
  return kept('parameters') > 0 || 2 * kept('terms') >= preset.terms.length;
}
