import { useId } from 'react';
import { Field, type Labelled, type Option } from './Field.tsx';

interface Props<Value> extends Labelled {
  value: Value;
  options: readonly Option<Value>[];
  /** One option a line, for long labels. */
  stacked?: boolean;
  onChange: (value: Value) => void;
}

export function Segmented<Value extends string | number>(props: Props<Value>) {
  const { label, value, options, stacked, onChange, disabled } = props;
  const name = useId();
  return (
    <Field {...props}>
      <div className={stacked ? 'segmented stacked' : 'segmented'} role="radiogroup" aria-label={label}>
        {options.map((option) => (
          <label key={option.value} className="choice">
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              disabled={disabled || option.disabled}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
    </Field>
  );
}
