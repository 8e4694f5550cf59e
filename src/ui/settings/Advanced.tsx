import type { ReactNode } from 'react';
import { ADVANCED_SETTINGS } from '../../engine/classroom/controls.ts';
import { isField, type SettingName } from '../../engine/settings/schema.ts';
import { useControl, useLink } from '../../state/link.ts';
import { Disclosure } from '../kit/Disclosure.tsx';
import { Setting } from './Setting.tsx';
import type { SettingsForm } from './useSettingsForm.ts';

interface Props {
  form: SettingsForm;
  /** Those of the view's advanced settings that have their controls elsewhere. */
  except?: readonly SettingName[];
  children?: ReactNode;
}

export function Advanced({ form, except = [], children }: Props) {
  const view = useLink(({ link }) => link.view);
  // The box and the spacing sit with the equations when those are typed.
  const elsewhere =
    form.input.equations === undefined
      ? except
      : [...except, 'range', 'dt', ...(isField(form.settings) ? ['initial', 'duration'] : [])];
  const names = ADVANCED_SETTINGS[view]!.filter((name) => !elsewhere.includes(name));
  if (useControl('advanced').hidden) return null;
  return (
    <Disclosure title="Advanced">
      <div className="stack advanced">
        {names.map((name) => (
          <Setting key={name} form={form} name={name} />
        ))}
        {children}
      </div>
    </Disclosure>
  );
}
