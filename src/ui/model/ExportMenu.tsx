import { lazy, Suspense, useState } from 'react';
import type { Exportable } from '../../engine/report/export/types.ts';
import { Button } from '../kit/Button.tsx';

const ExportDialog = lazy(() => import('./ExportDialog.tsx'));

/** A button that offers the model as LaTeX, a SciPy script, JSON or CSV. */
export function ExportMenu({ iconOnly, ...exportable }: Exportable & { iconOnly?: boolean }) {
  // The model is taken as it is on opening, so that it stays still while a run plays on.
  const [opened, setOpened] = useState<Exportable>();
  return (
    <>
      <Button
        icon="download"
        iconOnly={iconOnly}
        variant={iconOnly ? 'quiet' : undefined}
        onClick={() => setOpened(exportable)}
      >
        Export
      </Button>
      <Suspense>
        {opened && <ExportDialog exportable={opened} onClose={() => setOpened(undefined)} />}
      </Suspense>
    </>
  );
}
