import { create } from 'zustand';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';

interface Question {
  added: string;
  open: string;
  answer(isCorrection: boolean): void;
}

/** The first is on show. */
export const useCorrectionQuestions = create<Question[]>(() => []);

/** Asks whether the table that was added corrects an open one. It rejects if the signal aborts first. */
export function askIfCorrection(added: string, open: string, signal: AbortSignal): Promise<boolean> {
  let question: Question;
  return new Promise<boolean>((answer, reject) => {
    question = { added, open, answer };
    signal.addEventListener('abort', () => reject(signal.reason));
    useCorrectionQuestions.setState((all) => [...all, question], true);
  }).finally(() => useCorrectionQuestions.setState((all) => all.filter((each) => each !== question), true));
}

export function CorrectionQuestion({ added, open, answer, onCancel }: Question & { onCancel: () => void }) {
  return (
    <Dialog title="Is this a correction?" onClose={onCancel}>
      <p className="wrap">
        {added === open
          ? `A table called ${open} is already open, and the new one differs from it.`
          : `${added} has some of the same values as ${open}, which is already open.`}{' '}
        If the new table corrects the open one, replace it: the earlier version stays under Earlier work. If
        it is another experiment, keep both.
      </p>
      <div className="row">
        <Button variant="primary" onClick={() => answer(true)}>
          Replace it
        </Button>
        <Button onClick={() => answer(false)}>Keep both</Button>
      </div>
    </Dialog>
  );
}
