import { resolveSettings } from '../../engine/settings/resolve.ts';
import { samplersFor, SETTING_NAMES, settingApplies } from '../../engine/settings/schema.ts';
import type { SettingsInput } from '../../engine/settings/types.ts';
import { CUSTOM_SYSTEM } from '../../engine/simulation/systems/index.ts';
import { parseSystem } from '../../engine/simulation/systems/typed.ts';

/** The settings that mean the same on any system. The others go back to the new system's defaults. */
const PORTABLE = ['method', 'sampler', 'noise', 'seed', 'solver', 'rows', 'published', 'polish'];

function pairOf({ system, equations, method }: SettingsInput) {
  return {
    system: system ?? (equations === undefined ? 'lorenz' : CUSTOM_SYSTEM),
    method: method ?? resolveSettings().method,
  };
}

/** Applies a change, and drops whatever it leaves without meaning. `fixed` names what the user cannot set again. */
export function reconcile(input: SettingsInput, patch: SettingsInput, fixed: string[] = []): SettingsInput {
  const before = pairOf(input);
  const newSystem = patch.system !== undefined && patch.system !== before.system;
  const portable = [...PORTABLE, ...fixed.filter((name) => name !== 'equations' && name !== 'range')];
  const kept = Object.entries(input).filter(([name]) => !newSystem || portable.includes(name));
  const next: SettingsInput = { ...Object.fromEntries(kept), ...patch };
  const after = pairOf(next);

  const samplers = samplersFor(after);
  const wasDefault =
    !patch.sampler && next.sampler === samplersFor(before)[0] && next.sampler !== samplers[0];
  if (wasDefault || !samplers.includes(next.sampler!)) delete next.sampler;
  if (patch.equations && next.range) {
    const { variables } = parseSystem(patch.equations);
    next.range = Object.fromEntries(Object.entries(next.range).filter(([name]) => variables.includes(name)));
  }
  for (const name of SETTING_NAMES) {
    if (next[name] === undefined || !settingApplies(name, after)) delete next[name];
  }
  return next;
}
