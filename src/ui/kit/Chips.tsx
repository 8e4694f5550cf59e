import { Field, type Labelled, type Option } from './Field.tsx';
import { Icon } from './Icon.tsx';

interface Props<Value> extends Labelled {
  values: readonly Value[];
  options: readonly Option<Value>[];
  /** Gets the chosen values in the order of the options. */
  onChange: (values: Value[]) => void;
}

export function Chips<Value extends string | number>(props: Props<Value>) {
  const { label, values, options, onChange, disabled } = props;
  const toggle = (toggled: Value) =>
    onChange(
      options.map(({ value }) => value).filter((value) => values.includes(value) !== (value === toggled)),
    );
  return (
    <Field {...props}>
      <div className="chips" role="group" aria-label={label}>
        {options.map((option) => (
          <label key={option.value} className="choice">
            <input
              type="checkbox"
              checked={values.includes(option.value)}
              disabled={disabled || option.disabled}
              onChange={() => toggle(option.value)}
            />
            {values.includes(option.value) && <Icon name="check" />}
            {option.label}
          </label>
        ))}
      </div>
    </Field>
  );
}
