import './equationField.css';
import { useId } from 'react';
import { isInputError } from '../../engine/errors.ts';
import { EquationError, type Span } from '../../engine/expression/syntax.ts';
import { Field, type Labelled } from './Field.tsx';

export interface Mistake {
  problem: string;
  span?: Span;
}

/** What a reader of typed text threw. Anything but a fault of the text is thrown on. */
export function mistakeOf(error: unknown): Mistake {
  if (error instanceof EquationError) return error;
  if (isInputError(error)) return { problem: error.message };
  throw error;
}

interface Props extends Labelled {
  text: string;
  mistake?: Mistake;
  placeholder?: string;
  autoFocus?: boolean;
  onChange: (text: string) => void;
  onBlur?: () => void;
}

/** Typed equations, with any mistake marked in place. */
export function EquationField(props: Props) {
  const { text, mistake, placeholder, autoFocus, disabled, onChange, onBlur } = props;
  const id = useId();
  const { from, to } = mistake?.span ?? { from: text.length, to: text.length };
  return (
    <Field {...props} id={id}>
      <div className="equation-editor">
        <pre aria-hidden="true">
          {text.slice(0, from)}
          {mistake?.span && <mark>{text.slice(from, to)}</mark>}
          {text.slice(to)}{' '}
        </pre>
        <textarea
          {...{ id, placeholder, autoFocus, disabled, onBlur }}
          value={text}
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          aria-invalid={mistake !== undefined}
          aria-describedby={`${id}-problem`}
          onChange={({ target }) => onChange(target.value)}
        />
      </div>
      <p id={`${id}-problem`} className="field-problem" aria-live="polite">
        {mistake?.span && `Line ${text.slice(0, from).split('\n').length}: `}
        {mistake?.problem}
      </p>
    </Field>
  );
}
