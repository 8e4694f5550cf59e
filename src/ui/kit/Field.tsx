import type { ReactNode } from 'react';
import { Help } from './Help.tsx';

export interface Labelled {
  label: string;
  help?: string;
  formula?: string;
  /** Keeps the label for screen readers only. */
  compact?: boolean;
  disabled?: boolean;
}

export interface Option<Value> {
  value: Value;
  label: string;
  disabled?: boolean;
}

interface Props extends Labelled {
  /** Of the control that the label names. A group names itself instead. */
  id?: string;
  aside?: ReactNode;
  /** Puts the control beside its label. */
  inline?: boolean;
  children: ReactNode;
}

export function Field({ label, help, formula, compact, id, aside, inline, children }: Props) {
  return (
    <div className={inline && !compact ? 'field inline' : 'field'}>
      <div className={compact ? 'sr-only' : 'field-head'}>
        {id ? <label htmlFor={id}>{label}</label> : <span>{label}</span>}
        {help && !compact && <Help topic={label} text={help} formula={formula} />}
        {aside !== undefined && <span className="field-aside">{aside}</span>}
      </div>
      {children}
    </div>
  );
}
