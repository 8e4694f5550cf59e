import type { ReactNode } from 'react';
import { Help } from './Help.tsx';

interface Props {
  title: string;
  help?: string;
  formula?: string;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, help, formula, actions, className = '', children }: Props) {
  return (
    <section className={`panel ${className}`}>
      <div className="panel-head">
        <h2>{title}</h2>
        {help && <Help topic={title} text={help} formula={formula} />}
        <div className="panel-actions">{actions}</div>
      </div>
      {children}
    </section>
  );
}
