// What a lab cannot set, and what it cannot read.
import './settings.css';
import { valueUnder } from '../../engine/byName.ts';
import { withDefaults } from '../../engine/settings/resolve.ts';
import { Chips } from '../kit/Chips.tsx';
import { Field, type Labelled } from '../kit/Field.tsx';
import { NumberField } from '../kit/NumberField.tsx';
import { Term } from '../model/Term.tsx';
import { symbolText } from '../model/termParts.ts';
import type { SettingsForm } from './useSettingsForm.ts';

interface Props extends Labelled {
  form: SettingsForm;
}

/** An empty field leaves that variable's start to the sampler, unless the system fixes it. */
export function StartField({ form: { input, settings, change }, ...labels }: Props) {
  const { system, equations, base, start = {} } = settings;
  const own = withDefaults({ system, equations, base, input: settings.input }).start ?? {};
  function set(name: string, value?: number) {
    const fixed = Object.entries({ ...input.start, [name]: value }).filter(([, each]) => each !== undefined);
    change({ start: fixed.length > 0 ? (Object.fromEntries(fixed) as typeof start) : undefined });
  }
  return (
    <Field {...labels}>
      <fieldset className="start-editor" aria-label={labels.label} disabled={labels.disabled}>
        {Object.keys(settings.range).map((name) => (
          <div key={name}>
            <Term name={name} />
            <NumberField
              compact
              label={`Start of ${name}`}
              value={valueUnder(start, name)}
              placeholder="any"
              onChange={(value) => set(name, value)}
              onClear={Object.hasOwn(own, name) ? undefined : () => set(name)}
            />
          </div>
        ))}
      </fieldset>
    </Field>
  );
}

export function ObserveField({ form: { input, settings, change }, ...labels }: Props) {
  const variables = Object.keys(settings.range);
  const read = variables.filter((name) => input.observe?.includes(name) ?? true);
  return (
    <Chips
      {...labels}
      values={read}
      options={variables.map((value) => ({
        value,
        label: symbolText(value),
        disabled: read.length === 1 && read[0] === value,
      }))}
      onChange={(observe) => change({ observe: observe.length < variables.length ? observe : undefined })}
    />
  );
}
