import { type ReactNode, useState } from 'react';
import { useControl } from '../../state/link.ts';
import { Button } from './Button.tsx';

interface Props {
  /** Names the controls for screen readers. */
  label?: string;
  sidebar: ReactNode;
  /** Stands under the controls, and is never locked with them. */
  footer?: ReactNode;
  children: ReactNode;
}

/** Controls beside their results. A link hides the whole column with `hide=controls`. */
export function Workbench({ label = 'Settings', sidebar, footer, children }: Props) {
  const { hidden, locked } = useControl('controls');
  // On a phone the controls are a long way from the results, so they can be docked beneath them.
  // At the presenter's size the same button unfolds them.
  const [docked, setDocked] = useState(false);
  return (
    <div className="workbench" data-docked={docked}>
      {!hidden && (
        <Button
          className="dock"
          icon={docked ? 'close' : 'edit'}
          aria-pressed={docked}
          title={label}
          onClick={() => setDocked(!docked)}
        >
          {label}
        </Button>
      )}
      {!hidden && (
        <section className="sidebar" aria-label={label}>
          <fieldset className="stack" disabled={locked}>
            {sidebar}
          </fieldset>
          {footer}
        </section>
      )}
      <div className="workbench-content">{children}</div>
    </div>
  );
}
