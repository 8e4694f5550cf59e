import './settings.css';
import { useId } from 'react';
import { equationsOf } from '../../engine/settings/resolve.ts';
import { SETTINGS } from '../../engine/settings/schema.ts';
import { CUSTOM_SYSTEM, SYSTEMS } from '../../engine/simulation/systems/index.ts';
import { useControl } from '../../state/link.ts';
import { Button } from '../kit/Button.tsx';
import { Field } from '../kit/Field.tsx';
import { EquationEditor } from './EquationEditor.tsx';
import { SystemPicture } from './SystemPicture.tsx';
import type { SettingsForm } from './useSettingsForm.ts';

const STARTER = "a = 0.3\nx' = y\ny' = -x - a*y + 0.2*x*y";

const SHORT_LABELS: Record<string, string> = {
  ks: 'KS',
  'lotka-volterra': 'Lotka–V.',
  'cubic-oscillator': 'Cubic',
  pendulum: 'Pendulum',
  sir: 'SIR',
};

export function SystemPicker({ form, odeOnly }: { form: SettingsForm; odeOnly?: boolean }) {
  const { input, settings, change } = form;
  const group = useId();
  const { hidden, locked } = useControl('system');
  const editor = useControl('equations');
  const typed = input.equations !== undefined;
  const preset = typed ? undefined : SYSTEMS[settings.system];

  function openForEditing() {
    if (preset?.kind !== 'ode') return change({ system: CUSTOM_SYSTEM, equations: STARTER });
    const { range, dt, degree, constant, trig, threshold, radius, budget, pool } = settings;
    const equations = equationsOf(settings);
    change({
      system: CUSTOM_SYSTEM,
      equations,
      range,
      dt,
      degree,
      constant,
      trig,
      threshold,
      radius,
      budget,
      pool,
    });
  }

  const edit = !typed && !editor.hidden && (
    <Button
      variant="quiet"
      icon="edit"
      className="edit-system"
      disabled={locked || editor.locked}
      onClick={openForEditing}
    >
      {preset?.kind === 'ode' ? 'Edit equations' : 'Type your own'}
    </Button>
  );
  return (
    <>
      {!hidden && (
        <Field label="System" help={preset?.description ?? SETTINGS.system.help} aside={edit}>
          <div className={typed ? 'systems brief' : 'systems'} role="radiogroup" aria-label="System">
            {Object.entries(SYSTEMS)
              .filter(([, { kind }]) => kind === 'ode' || !odeOnly)
              .map(([name, option]) => (
                <label key={name} className="choice" title={`${option.label}. ${option.description}`}>
                  <input
                    type="radio"
                    name={group}
                    aria-label={option.label}
                    checked={option === preset}
                    disabled={locked}
                    onChange={() => change({ system: name })}
                  />
                  <SystemPicture preset={option} />
                  <span>{SHORT_LABELS[name] ?? option.label}</span>
                </label>
              ))}
          </div>
        </Field>
      )}
      {typed && <EquationEditor form={form} />}
    </>
  );
}
