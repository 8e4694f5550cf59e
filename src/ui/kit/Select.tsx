import { useId } from 'react';
import { Field, type Labelled, type Option } from './Field.tsx';

interface Props<Value> extends Labelled {
  value: Value;
  options: readonly Option<Value>[];
  inline?: boolean;
  onChange: (value: Value) => void;
}

export function Select<Value extends string | number>(props: Props<Value>) {
  const { value, options, onChange, disabled } = props;
  const id = useId();
  return (
    <Field {...props} id={id}>
      <select
        id={id}
        className="input"
        value={value}
        disabled={disabled}
        onChange={({ target }) => onChange(options[target.selectedIndex].value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value} disabled={option.disabled}>
            {option.label}
          </option>
        ))}
      </select>
    </Field>
  );
}
