import { valueUnder } from '../../engine/byName.ts';
import { TIME_SIDES } from '../../engine/io/fields/raw.ts';
import type { ColumnReport, TableReport } from '../../engine/io/tables/types.ts';
import { LIMITS } from '../../engine/limits.ts';
import { positive } from '../../engine/settings/values.ts';
import type { Work } from '../../engine/savedWork/work.ts';
import { changeReading, useDataWork, useIsLocked } from '../../state/dataWork.ts';
import { Button } from '../kit/Button.tsx';
import { Disclosure } from '../kit/Disclosure.tsx';
import { NumberField } from '../kit/NumberField.tsx';
import { Panel } from '../kit/Panel.tsx';
import { Select } from '../kit/Select.tsx';
import { Switch } from '../kit/Switch.tsx';
import { ColumnRoles } from './ColumnRoles.tsx';
import { FormulaList, NewFormula } from './Formulas.tsx';
import type { ErrorCode } from '../../engine/errors.ts';
import { RowSpacing, TimeSide } from './Questions.tsx';
import { choiceUnder } from './roles.ts';

const DECIMAL_OPTIONS = [
  { value: '', label: 'From the table' },
  { value: 'point', label: 'Point, 1,234.5' },
  { value: 'comma', label: 'Comma, 1.234,5' },
] as const;
const DATE_OPTIONS = [
  { value: '', label: 'From the table' },
  { value: 'day-first', label: 'Day first, 31/01' },
  { value: 'month-first', label: 'Month first, 01/31' },
] as const;
/** Past this many, turning columns off one by one is a chore. */
const MANY_VARIABLES = 4;

interface Props {
  reports: TableReport[];
  notes: string[];
  /** Why reading failed, if it did. */
  problem?: ErrorCode;
  isField?: boolean;
}

export function ReadingPanel({ reports, notes, problem, isField }: Props) {
  const { read, tables } = useDataWork((state) => state.work);
  const disabled = useIsLocked();
  const columns = reports[0].columns.map((column) => ({ ...column, ...choiceUnder(read, column) }));
  const variables = columns.filter(({ role }) => role === 'variable');
  const creditOf = (table?: Work['tables'][number]) => table && 'credit' in table && table.credit;

  return (
    <Panel
      title="How it was read"
      help="A variable gets an equation. An input drives the system and gets none. A position makes the table a field. A run label tells separate experiments apart. Error bars give each value its weight. A dose makes its variable jump. In a long table, Names say which variable each of the Values belongs to. The kind of noise is found from the data, unless you choose one. Later tables follow the first one's roles."
      actions={
        variables.length > MANY_VARIABLES && (
          <Button variant="quiet" disabled={disabled} onClick={() => changeReading({ columns: [] })}>
            Ignore all variables
          </Button>
        )
      }
    >
      {columns.length > 0 && <ColumnRoles columns={columns} isField={isField} />}
      {!problem && TIME_SIDES.includes(read.time ?? '') && <TimeSide />}
      <ul className="notes">
        {reports.map(({ name, description }, i) => (
          <li key={i}>
            <b>{name}</b>: {description}. <span className="muted">{creditOf(tables[i])}</span>
          </li>
        ))}
        {notes.map((note, i) => (
          <li key={i}>{note}</li>
        ))}
      </ul>
      <ReadingOptions problem={problem} />
      {!isField && (
        <Disclosure
          title="Formula columns and detection limits"
          defaultOpen={read.define !== undefined || read.limit !== undefined}
        >
          <FormulaList />
          <NewFormula />
          {variables
            .slice(0, LIMITS.variables)
            .map((column) => !column.formula && <DetectionLimit key={column.name} column={column} />)}
        </Disclosure>
      )}
      {read.literal !== undefined && !isField && (
        <Switch
          label="Read as when it was saved"
          help="An earlier version of the app saved this work. That version did not look for error bars, doses, detection limits or long tables, and a model could not use an ignored column."
          checked={read.literal}
          disabled={disabled}
          onChange={(literal) => changeReading({ literal })}
        />
      )}
    </Panel>
  );
}

/** Zeros and "ND" are only taken to lie below a limit, which the user may know better. */
function DetectionLimit({ column: { name, hasLimit } }: { column: ColumnReport }) {
  const limits = useDataWork(({ work }) => work.read.limit) ?? {};
  const disabled = useIsLocked();
  const stated = valueUnder(limits, name);
  const others = Object.fromEntries(Object.entries(limits).filter(([other]) => other !== name));
  const state = (limit?: number | null) =>
    changeReading({ limit: limit === undefined ? others : { ...others, [name]: limit } });
  return (
    <>
      <NumberField
        label={`Detection limit of ${name}`}
        type={positive}
        disabled={disabled}
        value={stated ?? undefined}
        placeholder={hasLimit ? 'as read' : 'none'}
        onChange={state}
        onClear={() => state()}
      />
      {(hasLimit || stated === null) && (
        <Switch
          label={`Zeros of ${name} are true values`}
          checked={stated === null}
          disabled={disabled}
          onChange={(areTrue) => state(areTrue ? null : undefined)}
        />
      )}
    </>
  );
}

function ReadingOptions({ problem }: Pick<Props, 'problem'>) {
  const read = useDataWork(({ work }) => work.read);
  const disabled = useIsLocked();
  const windowEnd = (end: 'from' | 'to') => ({
    disabled,
    value: typeof read[end] === 'number' ? read[end] : undefined,
    placeholder: typeof read[end] === 'string' ? read[end] : end === 'from' ? 'first' : 'last',
    onChange: (time: number) => changeReading({ [end]: time }),
    onClear: () => changeReading({ [end]: undefined }),
  });
  return (
    <Disclosure
      title="Times, numbers and dates"
      defaultOpen={
        ['decimal-mark', 'date-order', 'time-window'].includes(problem ?? '') ||
        (read.decimal ?? read.dates ?? read.dt ?? read.from ?? read.to) !== undefined
      }
    >
      {read.dt !== undefined && <RowSpacing />}
      <div className="button-pair">
        <NumberField label="From time" {...windowEnd('from')} />
        <NumberField label="To time" {...windowEnd('to')} />
      </div>
      <div className="button-pair">
        <Select
          label="Decimal mark"
          help="Says how to read numbers such as 1,234, if their column does not make it clear."
          value={read.decimal ?? ''}
          options={DECIMAL_OPTIONS}
          disabled={disabled}
          onChange={(decimal) => changeReading({ decimal: decimal || undefined })}
        />
        <Select
          label="Order in dates"
          help="Says how to read dates such as 03/04/2020."
          value={read.dates ?? ''}
          options={DATE_OPTIONS}
          disabled={disabled}
          onChange={(dates) => changeReading({ dates: dates || undefined })}
        />
      </div>
    </Disclosure>
  );
}
