import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Button } from './Button.tsx';

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, wide, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => ref.current!.showModal(), []);
  return (
    <dialog
      ref={ref}
      className={wide ? 'dialog wide' : 'dialog'}
      aria-labelledby={id}
      onClose={({ target }) => target === ref.current && onClose()}
      onMouseDown={({ target }) => target === ref.current && ref.current.close()}
    >
      <div className="dialog-body stack">
        <div className="dialog-head">
          <h2 id={id}>{title}</h2>
          <Button variant="quiet" icon="close" iconOnly onClick={() => ref.current!.close()}>
            Close
          </Button>
        </div>
        {children}
      </div>
    </dialog>
  );
}

/** A ref for the field at which a dialog opens. React's `autoFocus` comes too early, and sets no attribute. */
export const focusOnOpen = (element: HTMLElement | null) => element?.setAttribute('autofocus', '');
