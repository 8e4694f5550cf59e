import type { Link } from '../../engine/link/types.ts';
import { samplersFor, settingApplies } from '../../engine/settings/schema.ts';
import type { MethodName, SettingsInput } from '../../engine/settings/types.ts';
import { type Factor, FACTOR_LISTS, FACTORS, type StudyInput } from '../../engine/study/types.ts';
import { kindOf } from '../settings/reconcile.ts';

/** Clears a link of one study's lists, to make room for another's. */
export const NO_LISTS: Partial<Link> = Object.fromEntries(
  Object.values(FACTOR_LISTS).map((list) => [list, undefined]),
);

/** A study as the controls hold it: the methods always listed, and no factor left in `settings`. */
export interface Draft extends StudyInput {
  settings: SettingsInput;
  methods: MethodName[];
}

export function draftOf(study: StudyInput): Draft {
  const { settings = {} } = study;
  const lists = FACTORS.map((factor) => {
    const single = settings[factor];
    return [
      FACTOR_LISTS[factor],
      study[FACTOR_LISTS[factor]] ?? (single === undefined ? undefined : [single]),
    ];
  });
  const draft = {
    ...Object.fromEntries(lists),
    repeats: study.repeats,
    settings: Object.fromEntries(
      Object.entries(settings).filter(([name]) => !FACTORS.includes(name as Factor)),
    ),
  };
  return { ...draft, methods: draft.methods ?? ['likelihood'] };
}

/** Only then can the noise be absolute. */
export const isRecordingOnly = ({ methods }: Draft): boolean =>
  methods.every((method) => method === 'frank-wolfe');

export const samplersOf = (draft: Draft, method: MethodName): string[] =>
  samplersFor({ ...kindOf(draft.settings), method });

export function applies(draft: Draft, factor: Factor): boolean {
  return draft.methods.some((method) => settingApplies(factor, { ...kindOf(draft.settings), method }));
}

/** Applies a change, and mends the lists so that every entry still belongs to a valid mix. */
export function editStudy(before: Draft, patch: Partial<Draft>): Draft {
  const next = { ...before, ...patch };
  const methods = next.methods.filter((method) => samplersOf(next, method).length > 0);
  next.methods = methods.length > 0 ? methods : [next.settings.reads === 'field' ? 'likelihood' : 'e-sindy'];
  if (next.samplers) next.samplers = mendSamplers(before, next, next.samplers);
  if (patch.noises || (!isRecordingOnly(next) && next.methods.join() !== before.methods.join()))
    next.settings = { ...next.settings, noiseSd: undefined };
  else if (patch.settings?.noiseSd !== undefined) next.noises = undefined;
  if (!next.methods.includes('frank-wolfe')) next.settings = { ...next.settings, published: undefined };
  // One level that has no effect does no harm, and is still there when it has one again.
  for (const factor of ['solver', 'rows', 'pool', 'timing'] as const) {
    if (!applies(next, factor) && next[FACTOR_LISTS[factor]]?.length !== 1)
      next[FACTOR_LISTS[factor]] = undefined;
  }
  return next;
}

/** A method that is new, or newly on this kind of system, brings its default sampler. */
function mendSamplers(before: Draft, next: Draft, wanted: string[]): string[] {
  const defaultsOf = (draft: Draft) => draft.methods.map((method) => samplersOf(draft, method)[0]);
  const [oldDefaults, newDefaults] = [defaultsOf(before), defaultsOf(next)];
  const offered = next.methods.map((method) => samplersOf(next, method));
  const isRetired = (name: string) => oldDefaults.includes(name) && !newDefaults.includes(name);
  const kept = wanted.filter((name) => offered.flat().includes(name) && !isRetired(name));
  const added = newDefaults.filter(
    (name, i) => !oldDefaults.includes(name) || !offered[i].some((sampler) => kept.includes(sampler)),
  );
  return [...new Set([...added, ...kept])];
}
