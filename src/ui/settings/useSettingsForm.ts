import { useMemo } from 'react';
import { isInputError } from '../../engine/errors.ts';
import { resolveSettings } from '../../engine/settings/resolve.ts';
import type { Settings, SettingsInput } from '../../engine/settings/types.ts';
import { useLink } from '../../state/link.ts';
import { reconcile } from './reconcile.ts';

export interface SettingsForm {
  input: SettingsInput;
  /** What the controls show. If the input cannot run, this is as much of it as can. */
  settings: Settings;
  /** Why the input cannot run. */
  error?: string;
  change: (patch: SettingsInput) => void;
}

function resolveLeniently(input: SettingsInput): Pick<SettingsForm, 'settings' | 'error'> {
  const { system, equations, method } = input;
  const attempts = [
    input,
    { ...input, degree: 1, sampler: undefined },
    { system, equations, method },
    { method },
  ];
  let error: string | undefined;
  for (const attempt of attempts) {
    try {
      return { settings: resolveSettings(attempt), error };
    } catch (thrown) {
      if (!isInputError(thrown)) throw thrown;
      error ??= thrown.message;
    }
  }
  return { settings: resolveSettings(), error };
}

export function useSettingsForm(
  input: SettingsInput,
  onChange: (input: SettingsInput) => void,
): SettingsForm {
  const resolved = useMemo(() => resolveLeniently(input), [input]);
  function change(patch: SettingsInput) {
    const { hide = [], lock = [] } = useLink.getState().link;
    onChange(reconcile(input, patch, [...hide, ...lock]));
  }
  return { input, ...resolved, change };
}
