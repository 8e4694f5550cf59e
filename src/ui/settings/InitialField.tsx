import { useState } from 'react';
import { attempt } from '../../engine/errors.ts';
import { resolveSettings } from '../../engine/settings/resolve.ts';
import type { Labelled } from '../kit/Field.tsx';
import { TextField } from '../kit/TextField.tsx';
import type { SettingsForm } from './useSettingsForm.ts';

/** Text with a mistake stays in the box, and the last good start keeps running. */
export function InitialField({ form, ...labels }: Labelled & { form: SettingsForm }) {
  const { equations, initial: running = '' } = form.settings;
  const [draft, setDraft] = useState<{ text: string; over: string; problem: string }>();
  const { text = running, problem } = draft?.over === running ? draft : {};

  function edit(initial: string) {
    const found = attempt(() => resolveSettings({ equations, initial }));
    setDraft(typeof found === 'string' ? { text: initial, over: running, problem: found } : undefined);
    if (typeof found !== 'string') form.change({ initial });
  }

  return (
    <div>
      <TextField {...labels} value={text} onChange={edit} />
      <p className="field-problem" aria-live="polite">
        {problem}
      </p>
    </div>
  );
}
