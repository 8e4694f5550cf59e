import { type SyntheticEvent, useState } from 'react';
import { sizeOf } from '../../engine/io/tables/text.ts';
import type { TableSource } from '../../engine/io/tables/types.ts';
import { fittedAmong } from '../../engine/savedWork/work.ts';
import { markAsTest, removeTable, useDataWork } from '../../state/dataWork.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Notice } from '../kit/Notice.tsx';
import { TextField } from '../kit/TextField.tsx';
import { editTable, useIntake } from './intake.ts';
import { CellsArea } from './PasteButton.tsx';
import { SheetChoice } from './Sheets.tsx';
import { useUnsent } from './useUnsent.ts';

/** A text box with more in it than this is too slow to type in. */
const MOST_EDITED = 500_000;

export function TableList() {
  const { tables } = useDataWork((state) => state.work);
  const [edited, setEdited] = useState<TableSource>();
  const fitted = fittedAmong(tables);
  return (
    <>
      <ul className="file-list">
        {tables.map((table, i) => (
          <li key={i}>
            <b>{table.name}</b>
            {table.use === 'inputs' ? (
              <span className="badge">inputs</span>
            ) : (
              (table.use || fitted.length > 1) && (
                <Button
                  variant="quiet"
                  className="test-switch"
                  aria-label={`Test on ${table.name}`}
                  aria-pressed={table.use === 'test'}
                  title="A test is not fitted. The model is simulated along it, and its error is given."
                  onClick={() => markAsTest(table.name, !table.use)}
                >
                  Test
                </Button>
              )
            )}
            <Button variant="quiet" icon="edit" iconOnly onClick={() => setEdited(table)}>
              {`Edit ${table.name}`}
            </Button>
            <Button variant="quiet" icon="close" iconOnly onClick={() => removeTable(i)}>
              {`Remove ${table.name}`}
            </Button>
          </li>
        ))}
      </ul>
      <SheetChoice />
      {edited && <TableEditor table={edited} onClose={() => setEdited(undefined)} />}
    </>
  );
}

/** The edits outlive the dialog, so that closing it by accident loses nothing typed. */
function TableEditor({ table, onClose }: { table: TableSource; onClose: () => void }) {
  const [name, setName] = useUnsent(`name of ${table.name}`);
  const [text, setText] = useUnsent(`cells of ${table.name}`);
  const [problem, setProblem] = useState<string>();
  const isBusy = useIntake() > 0;

  function forget() {
    setName(undefined);
    setText(undefined);
    setProblem(undefined);
  }

  async function apply(event: SyntheticEvent) {
    // A sandboxed frame may not submit a form. Enter in the name presses this button all the same.
    event.preventDefault();
    const found = await editTable(table, {
      ...table,
      name: (name ?? table.name).trim(),
      ...(text !== undefined && { text }),
    });
    if (found) return setProblem(found);
    forget();
    onClose();
  }

  return (
    <Dialog title="Edit the table" onClose={onClose}>
      <form className="stack">
        <TextField label="Name" value={name ?? table.name} onChange={setName} />
        {'text' in table && sizeOf([table]) <= MOST_EDITED ? (
          <CellsArea value={text ?? table.text} onChange={({ target }) => setText(target.value)} />
        ) : (
          <p className="muted small">
            To correct its cells, correct the file and add it again. It will replace this one.
          </p>
        )}
        {problem && <Notice tone="bad">{problem}</Notice>}
        <div className="row">
          <Button variant="primary" type="submit" disabled={isBusy} onClick={apply}>
            Apply
          </Button>
          {(name ?? text) !== undefined && (
            <>
              <Button onClick={forget}>Discard the edits</Button>
              <span className="muted small">Your edits are not applied yet.</span>
            </>
          )}
        </div>
      </form>
    </Dialog>
  );
}
