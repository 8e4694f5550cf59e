// The defaults here and in the presets are what a link means by a key that it leaves out.
// Changing one needs a new link version.
import { valueUnder } from '../byName.ts';
import { SIGNAL_POOL } from '../design/setup.ts';
import { InputError, quoted } from '../errors.ts';
import { automaticOptions, polynomialLibrary } from '../law/library.ts';
import type { ModelSpace } from '../law/model.ts';
import { LIMITS } from '../limits.ts';
import type { Range } from '../numerics/box.ts';
import { CUSTOM_SYSTEM, SYSTEMS } from '../systems/index.ts';
import { parseSystem, type TypedSystem } from '../systems/typed.ts';
import type { OdePreset, SystemPreset } from '../systems/types.ts';
import { methodLabel, SAMPLER_CHOICES } from './choices.ts';
import { checkField, FEWEST_READINGS, fieldDefaults, fieldPresetOf, fieldSpaceOf } from './fields.ts';
import { checkRecording, recordingDefaults } from './recording.ts';
import {
  isAutomatic,
  isField,
  kebabCase,
  LIBRARY_SETTINGS,
  plansTimes,
  protocolOf,
  samplersFor,
  SETTING_NAMES,
  settingApplies,
  type SettingName,
  specOf,
} from './schema.ts';
import { checkSetup, resolveLimits } from './setup.ts';
import type { Settings, SettingsInput } from './types.ts';
import { checkValue, type ValueType, wholeFrom } from './values.ts';

/** One round of the trajectory protocol measures this many states. */
export const POINTS_PER_TRAJECTORY = 10;

export const DEFAULT_NOISE = 0.05;

const TYPED_RANGE: Range = [-2, 2];

/** Fills in the defaults and checks everything. A mistake throws an InputError that names the setting. */
export function resolveSettings(input: SettingsInput = {}): Settings {
  const settings = withDefaults(input);
  checkCombination(settings);
  return settings;
}

/** Fills in the defaults, whether or not the settings go together. */
export function withDefaults(input: SettingsInput): Settings {
  const given = checkedInput(input);
  const system = chooseSystem(given);
  const method = given.method ?? 'likelihood';
  const kind = { ...given, system, method };
  const preset = SYSTEMS[system] ?? typedPreset(given);
  const ofField = preset.kind === 'field' ? fieldDefaults(preset, kind) : {};
  const range = preset.kind === 'ode' ? resolveRange(preset, given.range) : (ofField.range ?? {});
  const recorded = preset.kind === 'ode' && method === 'frank-wolfe';

  const settings: Settings = {
    system,
    method,
    sampler: samplersFor(kind)[0],
    ...(preset.kind === 'ode' && { dt: preset.dt }),
    timing: settingApplies('timing', kind) && given.dt === undefined ? 'planned' : 'fixed',
    ...(!recorded && { noise: DEFAULT_NOISE, budget: preset.budget }),
    reads: 'rate',
    pool: preset.pool,
    seed: 1,
    members: preset.kind === 'ode' ? 100 : 20,
    ...preset.library,
    automatic:
      preset.kind === 'ode' && preset.automatic === true && !LIBRARY_SETTINGS.some((name) => name in given),
    threshold: preset.threshold,
    inclusion: 0.6,
    radius: preset.radius,
    solver: 'stlsq',
    rows: 'derivative',
    published: false,
    polish: true,
    ...(recorded && recordingDefaults(given.base ?? system, preset, given)),
    ...ofField,
    ...given,
    ...(preset.kind === 'ode' && resolveLimits(preset, given)),
    range,
  };
  const isSpacingUnknown = system === CUSTOM_SYSTEM && given.base === undefined && given.dt === undefined;
  if (preset.kind === 'field' || (isSpacingUnknown && plansTimes(settings))) delete settings.dt;
  return settings;
}

/** The budgets that these settings allow. It takes 3 points to show a trajectory moving. */
export function budgetType(settings: Settings): ValueType<number> {
  const protocol = protocolOf(settings);
  if (protocol === 'patches') return wholeFrom(FEWEST_READINGS, LIMITS.readings);
  return wholeFrom(protocol === 'trajectories' ? 3 : 1, LIMITS.budget);
}

/** The equations of a run: typed, or the preset's. */
export function equationsOf({ system, equations }: Pick<Settings, 'system' | 'equations'>): string {
  return equations ?? SYSTEMS[system].equations;
}

/** The true system of a run, with its inputs. */
export function systemOf(settings: Pick<Settings, 'system' | 'equations' | 'input'>): TypedSystem {
  return parseSystem(equationsOf(settings), settings.input);
}

/** The variables and the library that the settings ask for. */
export function spaceOf(settings: Settings): ModelSpace {
  if (isField(settings)) return fieldSpaceOf(settings);
  const variables = Object.keys(settings.range);
  const symbols = [...variables, ...Object.keys(settings.input ?? {})];
  return {
    variables,
    library: polynomialLibrary(symbols, isAutomatic(settings) ? automaticOptions(symbols.length) : settings),
  };
}

function checkedInput(input: SettingsInput): SettingsInput {
  const entries = Object.entries(input).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (!SETTING_NAMES.includes(name as SettingName))
      throw new InputError(`${quoted(name)} is not a setting.`);
    checkValue(kebabCase(name), specOf(name as SettingName).type, value);
  }
  return Object.fromEntries(entries);
}

function chooseSystem({ system, equations, base }: SettingsInput): string {
  if (equations === undefined) {
    if (system === CUSTOM_SYSTEM) throw new InputError('The custom system needs equations.');
    if (base !== undefined) throw new InputError('"Defaults from" (base) works only with typed equations.');
    return system ?? 'lorenz';
  }
  if (system === undefined || system === CUSTOM_SYSTEM) return CUSTOM_SYSTEM;
  throw new InputError('Give either system or equations, not both.');
}

/** A typed system's defaults depend on its base or its box alone: its terms would tell the learner the answer. */
function typedPreset(given: SettingsInput): SystemPreset {
  const { equations = '', base, range } = given;
  const preset = base === undefined ? undefined : (SYSTEMS[base] as OdePreset);
  const offered = { ...preset?.input, ...given.input };
  const { variables, inputs } = parseSystem(equations, offered);
  if (base !== undefined && isField({ system: base }) !== isField(given))
    throw new InputError('"Defaults from" (base) and the equations must both be fields, or both be ODEs.');
  if (isField(given)) return fieldPresetOf(given);
  const input = Object.fromEntries(inputs.map((name) => [name, offered[name]]));
  const start = Object.fromEntries(
    Object.entries(preset?.start ?? {}).filter(([name]) => variables.includes(name)),
  );
  const known = { ...(preset && resolveRange(preset)), ...range };
  const box = variables.map((name) => valueUnder(known, name) ?? TYPED_RANGE);
  if (preset) return { ...preset, equations, box, input, start };
  return {
    kind: 'ode',
    label: 'Your own',
    description: 'Typed equations.',
    equations,
    box,
    input,
    dt: 0.1,
    automatic: true,
    library: { degree: 2, constant: true, trig: false },
    budget: 100,
    pool: inputs.length > 0 ? SIGNAL_POOL : 100,
    threshold: 0.1,
    radius: Math.min(...box.map(([low, high]) => high - low)) / 20,
  };
}

function resolveRange(preset: OdePreset, given: Record<string, Range> = {}): Record<string, Range> {
  const { variables } = parseSystem(preset.equations, preset.input);
  const stranger = Object.keys(given).find((name) => !variables.includes(name));
  if (stranger !== undefined) {
    throw new InputError(
      `The box has a range for ${quoted(stranger)}, but the variables are ${variables.join(', ')}.`,
    );
  }
  return { ...Object.fromEntries(variables.map((name, i) => [name, preset.box[i]])), ...given };
}

/** As the control shows it, and also as it is typed if that is another word. */
function samplerName(name: string): string {
  const { label } = SAMPLER_CHOICES[name];
  return label.toLowerCase() === name ? label : `${label} (${name})`;
}

function checkCombination(settings: Settings): void {
  const { system, method, sampler, budget } = settings;
  const protocol = protocolOf(settings);
  const samplers = samplersFor(settings);
  checkField(settings);
  checkSetup(settings, settings.input ? systemOf(settings).inputs : []);
  if (samplers.length === 0) {
    throw new InputError(
      `${methodLabel(method)} needs a recording of an ODE, and ${SYSTEMS[system]?.label ?? 'this'} is a field.`,
    );
  }
  if (!samplers.includes(sampler)) {
    const isLimited = protocol === 'trajectories' && sampler === 'attractor';
    const data = isLimited
      ? 'a lab with an input or a fixed start'
      : protocol === 'recording'
        ? 'a recording'
        : protocol;
    throw new InputError(
      `${methodLabel(method)} cannot use the ${SAMPLER_CHOICES[sampler].label} sampler on ${data}. Choose one of ${samplers.map(samplerName).join(', ')}.`,
    );
  }
  if (settings.published && method !== 'frank-wolfe') {
    throw new InputError('"As published" works only with the Frank–Wolfe method.');
  }
  if (settings.noiseSd !== undefined && protocol !== 'recording') {
    throw new InputError(
      'Absolute noise (noise-sd) works only with the Frank–Wolfe method. Use Noise instead.',
    );
  }
  if (budget !== undefined) checkValue('budget', budgetType(settings), budget);
  if (protocol === 'recording') checkRecording(settings);
  spaceOf(settings);
}
