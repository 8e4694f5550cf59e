import type { ReactNode } from 'react';
import { Icon } from './Icon.tsx';

const ICONS = { info: 'info', good: 'check', warn: 'warn', bad: 'warn' } as const;

interface Props {
  tone?: keyof typeof ICONS;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = 'info', action, children }: Props) {
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'note'}>
      <Icon name={ICONS[tone]} />
      <div className="notice-text">{children}</div>
      {action}
    </div>
  );
}
