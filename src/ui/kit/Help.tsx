import { Popover } from 'radix-ui';
import { lazy, Suspense } from 'react';
import { Icon } from './Icon.tsx';

const Formula = lazy(() => import('./Formula.tsx'));

interface Props {
  topic: string;
  /** One plain sentence. */
  text: string;
  /** In LaTeX. */
  formula?: string;
}

export function Help({ topic, text, formula }: Props) {
  return (
    <Popover.Root>
      <Popover.Trigger className="help" aria-label={`About: ${topic}`} title={text}>
        <Icon name="info" />
      </Popover.Trigger>
      <Popover.Content className="popover" aria-label={topic} sideOffset={4} collisionPadding={12}>
        <p>{text}</p>
        {formula && (
          <Suspense fallback={<p className="muted">Typesetting the formula…</p>}>
            <Formula latex={formula} />
          </Suspense>
        )}
      </Popover.Content>
    </Popover.Root>
  );
}
