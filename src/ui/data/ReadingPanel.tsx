import { type ReadOptions, type Role, ROLES, type TableReport } from '../../engine/tables/types.ts';
import { changeWork, useDataWork } from '../../state/dataWork.ts';
import { Button } from '../kit/Button.tsx';
import { Disclosure } from '../kit/Disclosure.tsx';
import { Panel } from '../kit/Panel.tsx';
import { Select } from '../kit/Select.tsx';

const ROLE_LABELS = {
  time: 'Time',
  run: 'Run label',
  variable: 'Variable',
  input: 'Input',
  ignored: 'Ignored',
};
const ROLE_OPTIONS = ROLES.map((value) => ({ value, label: ROLE_LABELS[value] }));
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
  problem?: string;
}

/** The options that spell out these roles in full. */
function optionsFor(columns: TableReport['columns']): ReadOptions {
  const named = (wanted: Role) => columns.filter(({ role }) => role === wanted).map(({ name }) => name);
  return { time: named('time')[0], run: named('run')[0], columns: named('variable'), inputs: named('input') };
}

/** The role that the options give, which shows at once while the tables are being read again. */
function roleUnder(
  { time, run, columns, inputs }: ReadOptions,
  { name, role }: TableReport['columns'][number],
): Role {
  if (name === time) return 'time';
  if (name === run) return 'run';
  if (inputs?.includes(name)) return 'input';
  if (!columns) return role;
  if (columns.includes(name)) return 'variable';
  return role === 'variable' || role === 'input' ? 'ignored' : role;
}

export function ReadingPanel({ reports, notes, problem }: Props) {
  const { read, tables } = useDataWork((state) => state.work);
  const columns = reports[0].columns.map((column) => ({ ...column, role: roleUnder(read, column) }));
  const change = (patch: ReadOptions) => changeWork({ read: { ...read, ...patch } });

  function setRole(name: string, role: Role) {
    const isUnique = role === 'time' || role === 'run';
    const next = columns.map((column) => ({
      ...column,
      role: column.name === name ? role : isUnique && column.role === role ? 'ignored' : column.role,
    }));
    const options = optionsFor(next);
    const dropsRun = read.run === null || columns.some((column) => column.role === 'run');
    void change({ ...options, run: options.run ?? (dropsRun ? null : undefined) });
  }

  return (
    <Panel
      title="How it was read"
      help="A variable gets an equation. An input drives the system and gets none. A run label tells separate experiments apart. Later tables follow the first one's roles."
      actions={
        columns.filter(({ role }) => role === 'variable').length > MANY_VARIABLES && (
          <Button variant="quiet" onClick={() => change({ ...optionsFor(columns), columns: [] })}>
            Ignore all variables
          </Button>
        )
      }
    >
      <div className="table-scroll columns-scroll" tabIndex={0} role="group" aria-label="Columns">
        <table className="table columns">
          <thead>
            <tr>
              <th scope="col">Column</th>
              <th scope="col">First cells</th>
              <th scope="col">Role</th>
            </tr>
          </thead>
          <tbody>
            {columns.map(({ name, unit, role, examples }) => (
              <tr key={name} className={role === 'ignored' ? 'muted' : undefined}>
                <th scope="row">
                  <bdi>{name}</bdi> {unit && <span className="muted">({unit})</span>}
                </th>
                <td className="muted">{examples.join(' · ') || 'empty'}</td>
                <td>
                  <Select
                    compact
                    label={`Role of ${name}`}
                    value={role}
                    options={ROLE_OPTIONS}
                    onChange={(next) => setRole(name, next)}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <ul className="notes">
        {reports.map(({ name, description }, i) => (
          <li key={i}>
            <b>{name}</b>: {description}. <span className="muted">{tables[i]?.credit}</span>
          </li>
        ))}
        {notes.map((note, i) => (
          <li key={i}>{note}</li>
        ))}
      </ul>
      <Disclosure
        title="Numbers and dates"
        defaultOpen={/--(decimal|dates)/.test(problem ?? '') || Boolean(read.decimal ?? read.dates)}
      >
        <div className="button-pair">
          <Select
            label="Decimal mark"
            help="Settles numbers such as 1,234 where nothing in their column does."
            value={read.decimal ?? ''}
            options={DECIMAL_OPTIONS}
            onChange={(decimal) => change({ decimal: decimal || undefined })}
          />
          <Select
            label="Order in dates"
            help="Settles dates such as 03/04/2020."
            value={read.dates ?? ''}
            options={DATE_OPTIONS}
            onChange={(dates) => change({ dates: dates || undefined })}
          />
        </div>
      </Disclosure>
    </Panel>
  );
}
