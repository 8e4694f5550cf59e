import type { ReactNode } from 'react';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/Notice.tsx';
import { takeFocus } from '../kit/takeFocus.ts';

export function Undo({ onUndo, children }: { onUndo: () => void; children: ReactNode }) {
  const button = (
    <Button ref={takeFocus} onClick={onUndo}>
      Undo
    </Button>
  );
  return <Notice action={button}>{children}</Notice>;
}
