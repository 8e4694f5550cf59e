import type { ReactNode } from 'react';
import type { SettingName } from '../../engine/settings/schema.ts';
import { useControl } from '../../state/link.ts';
import { Disclosure } from '../kit/Disclosure.tsx';
import { Setting } from './Setting.tsx';
import type { SettingsForm } from './useSettingsForm.ts';

interface Props {
  form: SettingsForm;
  names: readonly SettingName[];
  children?: ReactNode;
}

export function Advanced({ form, names, children }: Props) {
  const { hidden, locked } = useControl('advanced');
  if (hidden) return null;
  return (
    <Disclosure title="Advanced">
      <fieldset className="stack advanced" disabled={locked}>
        {names.map((name) => (
          <Setting key={name} form={form} name={name} />
        ))}
        {children}
      </fieldset>
    </Disclosure>
  );
}
