import type { ReactNode } from 'react';
import { Icon } from './Icon.tsx';

interface Props {
  title: string;
  defaultOpen?: boolean;
  children: ReactNode;
}

export function Disclosure({ title, defaultOpen, children }: Props) {
  return (
    <details className="disclosure" open={defaultOpen}>
      <summary>
        <Icon name="next" />
        {title}
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}
