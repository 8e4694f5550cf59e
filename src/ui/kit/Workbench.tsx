import type { ReactNode } from 'react';
import { useControl } from '../../state/link.ts';

interface Props {
  /** Names the controls for screen readers. */
  label?: string;
  sidebar: ReactNode;
  children: ReactNode;
}

/** Controls beside their results. A link hides the whole column with `hide=controls`. */
export function Workbench({ label = 'Settings', sidebar, children }: Props) {
  const { hidden, locked } = useControl('controls');
  return (
    <div className="workbench">
      {!hidden && (
        <section className="sidebar" aria-label={label}>
          <fieldset className="stack" disabled={locked}>
            {sidebar}
          </fieldset>
        </section>
      )}
      <div className="workbench-content">{children}</div>
    </div>
  );
}
