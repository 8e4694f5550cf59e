import { Popover } from 'radix-ui';
import { type KeyboardEvent, lazy, Suspense } from 'react';
import { Icon } from './Icon.tsx';

const Formula = lazy(() => import('./Formula.tsx'));

interface Props {
  topic: string;
  /** One plain sentence. */
  text: string;
  /** In LaTeX. */
  formula?: string;
}

function pressByKey(event: KeyboardEvent<HTMLElement>) {
  if (event.key !== 'Enter' && event.key !== ' ') return;
  event.preventDefault();
  event.currentTarget.click();
}

export function Help({ topic, text, formula }: Props) {
  return (
    <Popover.Root>
      <Popover.Trigger asChild type={undefined}>
        {/* A real button would be disabled along with the locked controls around it. */}
        <span
          className="help"
          role="button"
          tabIndex={0}
          aria-label={`About: ${topic}`}
          title={text}
          onKeyDown={pressByKey}
        >
          <Icon name="info" />
        </span>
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
