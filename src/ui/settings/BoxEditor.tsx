import './settings.css';
import type { Range } from '../../engine/numerics/box.ts';
import { SETTINGS } from '../../engine/settings/schema.ts';
import { numberFrom } from '../../engine/settings/values.ts';
import { Field } from '../kit/Field.tsx';
import { NumberField } from '../kit/NumberField.tsx';
import { Term } from '../model/Term.tsx';
import type { SettingsForm } from './useSettingsForm.ts';

function endType(side: 'below' | 'above', other: number) {
  const type = numberFrom(-1e15, 1e15, `a number ${side} ${other}`);
  const inOrder = (value: number) => (side === 'below' ? value < other : value > other);
  return { ...type, accepts: (value: unknown) => type.accepts(value) && inOrder(value as number) };
}

export function BoxEditor({ form, disabled }: { form: SettingsForm; disabled?: boolean }) {
  const { range } = form.settings;
  const set = (name: string, ends: Range) => form.change({ range: { ...range, [name]: ends } });
  return (
    <Field label={SETTINGS.range.label} help={SETTINGS.range.help}>
      <fieldset className="box-editor" aria-label={SETTINGS.range.label} disabled={disabled}>
        {Object.entries(range).map(([name, [low, high]]) => (
          <div key={name}>
            <Term name={name} />
            <NumberField
              compact
              label={`Lowest ${name}`}
              value={low}
              type={endType('below', high)}
              onChange={(end) => set(name, [end, high])}
            />
            <span className="muted small">to</span>
            <NumberField
              compact
              label={`Highest ${name}`}
              value={high}
              type={endType('above', low)}
              onChange={(end) => set(name, [low, end])}
            />
          </div>
        ))}
      </fieldset>
    </Field>
  );
}
