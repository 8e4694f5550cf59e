import { type ChangeEvent, type RefCallback, useId } from 'react';
import { Field, type Labelled } from './Field.tsx';

interface Props extends Labelled {
  value: string;
  /** Makes it a box of this many lines. */
  rows?: number;
  maxLength?: number;
  placeholder?: string;
  ref?: RefCallback<HTMLElement>;
  onChange: (value: string) => void;
}

export function TextField(props: Props) {
  const { value, rows, maxLength, placeholder, disabled, ref } = props;
  const id = useId();
  const onChange = ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
    props.onChange(target.value);
  const control = { id, ref, className: 'input', value, maxLength, placeholder, disabled, onChange };
  return (
    <Field {...props} id={id}>
      {rows ? <textarea {...control} rows={rows} /> : <input {...control} />}
    </Field>
  );
}
