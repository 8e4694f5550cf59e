import { SETTINGS } from '../../engine/settings/schema.ts';
import { EMPTY_WORK, type Work, writeWork } from '../../engine/tables/work.ts';
import { changeWork, openWork, redo, undo, useDataWork, useIsLocked } from '../../state/dataWork.ts';
import { Button } from '../kit/Button.tsx';
import { Disclosure } from '../kit/Disclosure.tsx';
import { download } from '../kit/download.ts';
import { Segmented } from '../kit/Segmented.tsx';
import { Slider } from '../kit/Slider.tsx';
import { Switch } from '../kit/Switch.tsx';
import { ChooseFiles } from './ChooseFiles.tsx';
import { EarlierWork } from './EarlierWork.tsx';
import { PasteButton } from './PasteButton.tsx';
import { TableList } from './TableList.tsx';

const USUAL_TOP_DEGREE = 6;
const ORDERS = [
  { value: 1, label: 'First, x′' },
  { value: 2, label: 'Second, x″' },
] as const;
const STORAGE_TEXT = { kept: 'Kept in this browser.', writing: 'Storing…', failed: 'Not stored.' };

export function Controls() {
  const { work, place, kept, past, future } = useDataWork();
  const { fit } = work;
  const earlier = kept.filter(({ id }) => id !== place.id);
  const change = (patch: Partial<Work['fit']>) => changeWork({ fit: { ...fit, ...patch } });
  const labels = (name: 'degree' | 'constant' | 'trig') => ({
    label: SETTINGS[name].label,
    help: SETTINGS[name].help,
  });

  return (
    <>
      <h2 className="side-heading">Tables</h2>
      <TableList />
      <div className="button-pair">
        <ChooseFiles icon="plus">Add files</ChooseFiles>
        <PasteButton>Paste</PasteButton>
      </div>

      <h2 className="side-heading">Candidate terms</h2>
      <Switch
        label="Automatic library"
        checked={fit.automatic}
        onChange={(automatic) => change({ automatic })}
      />
      <Slider
        {...labels('degree')}
        value={fit.degree}
        min={1}
        max={Math.max(USUAL_TOP_DEGREE, fit.degree)}
        onChange={(degree) => change({ degree })}
      />
      <Switch {...labels('constant')} checked={fit.constant} onChange={(constant) => change({ constant })} />
      <Switch {...labels('trig')} checked={fit.trig} onChange={(trig) => change({ trig })} />
      <Segmented
        label="Order"
        help="Choose second order if you measured positions but not their velocities."
        value={fit.order}
        options={ORDERS}
        onChange={(order) => change({ order })}
      />

      <h2 className="side-heading">Your work</h2>
      <div className="button-pair">
        <Button icon="back" aria-label="Undo a change" disabled={past.length === 0} onClick={undo}>
          Undo
        </Button>
        <Button icon="next" disabled={future.length === 0} onClick={redo}>
          Redo
        </Button>
      </div>
      <Button icon="restart" onClick={() => openWork(EMPTY_WORK)}>
        Start with other data
      </Button>
      {earlier.length > 0 && (
        <Disclosure title={`Earlier work (${earlier.length})`}>
          <EarlierWork earlier={earlier} />
        </Disclosure>
      )}
    </>
  );
}

/** Saving changes nothing, so it stands apart from the controls that a link can lock. */
export function Saving({ fingerprint }: { fingerprint?: string }) {
  const { work, storage } = useDataWork();
  const isLocked = useIsLocked();
  function save() {
    const name = work.tables[0].name.replace(/\.\w+$/, '');
    download(`${name}.sindy.json`, writeWork({ ...work, fingerprint }), 'application/json');
  }
  return (
    <div className="stack saving">
      <div className="button-pair">
        <Button onClick={save}>Save to file</Button>
        <ChooseFiles accept=".json" disabled={isLocked}>
          Open a file
        </ChooseFiles>
      </div>
      <p className="muted small">{STORAGE_TEXT[storage]} Nothing is uploaded.</p>
    </div>
  );
}
