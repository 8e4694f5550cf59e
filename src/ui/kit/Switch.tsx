import { useId } from 'react';
import { Field, type Labelled } from './Field.tsx';

interface Props extends Labelled {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch(props: Props) {
  const { checked, onChange, disabled } = props;
  const id = useId();
  return (
    <Field {...props} id={id} inline>
      <input
        id={id}
        className="switch"
        type="checkbox"
        role="switch"
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked)}
      />
    </Field>
  );
}
