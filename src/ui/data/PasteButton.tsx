import { type ComponentProps, useState } from 'react';
import { Button } from '../kit/Button.tsx';
import { Dialog, focusOnOpen } from '../kit/Dialog.tsx';
import { Notice } from '../kit/Notice.tsx';
import { takePasted, useIntake } from './intake.ts';
import { useUnsent } from './useUnsent.ts';

interface Props extends ComponentProps<typeof Button> {
  /** The columns of the runs so far, if this is to be the next one. */
  nextRunOf?: string[];
}

/** The text outlives the dialog, so that closing it by accident loses nothing typed. */
export function PasteButton({ nextRunOf, ...button }: Props) {
  const [isOpen, setOpen] = useState(false);
  const [text = '', setText] = useUnsent(nextRunOf ? 'next run' : 'table');
  const [problem, setProblem] = useState<string>();
  const isBusy = useIntake() > 0;

  async function add() {
    const found = await takePasted(text, nextRunOf !== undefined);
    setProblem(found);
    if (found) return;
    setText(undefined);
    setOpen(false);
  }

  return (
    <>
      <Button icon="copy" {...button} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={nextRunOf ? 'Paste the next run' : 'Paste a table'} onClose={() => setOpen(false)}>
          <p className="muted">
            {nextRunOf
              ? 'Use the same columns as before. The header may be left out if their order is the same.'
              : 'Copy the cells from a spreadsheet, with their header: one column of times, and one for each variable.'}
          </p>
          <CellsArea
            ref={focusOnOpen}
            placeholder={nextRunOf?.join('\t') ?? 'time\tx\ty\n0.0\t4.00\t1.00\n0.1\t4.19\t1.11'}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          {problem && <Notice tone="bad">{problem}</Notice>}
          <div className="row">
            <Button variant="primary" icon="plus" disabled={text.trim() === '' || isBusy} onClick={add}>
              Add and fit
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function CellsArea(props: ComponentProps<'textarea'>) {
  return (
    <textarea
      className="input paste-area"
      aria-label="Cells"
      rows={10}
      wrap="off"
      spellCheck={false}
      {...props}
    />
  );
}
