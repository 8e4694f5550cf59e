import { InputError } from '../errors.ts';
import { counted, LIMITS } from '../limits.ts';
import { validated } from '../validate.ts';
import { checkAgreement } from './agreement.ts';
import { joinCopies, type NamedRun } from './copies.ts';
import { SECONDS_A_DAY } from './dates.ts';
import { gatherRuns, isConstantInRuns } from './gather.ts';
import { type Measurements, readMeasurements } from './measurements.ts';
import { reportOn, roleNotes } from './report.ts';
import { assignRoles, checkCount, checkRoles, findColumn, type Roles } from './roles.ts';
import { type RunRows, splitRuns } from './runs.ts';
import { readOptionsSchema, sourcesSchema } from './schema.ts';
import { requireSheet, surveySources } from './sources.ts';
import { type Column, inTable, type Survey } from './survey.ts';
import { countedIn, readWindowEnd } from './timeAxis.ts';
import type { Reading, ReadOptions, TableReport, TableSource } from './types.ts';

/** Columns that prove to be constant do not count towards the limit, but this many cannot all be so. */
const MOST_COLUMNS_READ = 4 * LIMITS.variables;

/** Hears how the columns were understood even if reading then fails, so that a wrong role can be corrected. */
export type OnReports = (reports: TableReport[]) => void;

/** One table on its way to the dataset. */
interface Part {
  table: Survey;
  roles: Roles;
  data: Measurements;
  runs: RunRows[];
  /** The columns that would be variables, but are constant in each run. */
  constants: Column[];
  notes: string[];
}

/** Turns tables into runs. */
export function readTables(sources: TableSource[], options: ReadOptions = {}): Reading {
  validated(sourcesSchema, sources, 'The list of tables');
  validated(readOptionsSchema, options, 'The reading options');
  requireSheet(sources, options.sheet);
  return readSurveys(surveySources(sources, options.sheet), options);
}

export function readSurveys(tables: Survey[], options: ReadOptions, onReports?: OnReports): Reading {
  if (options.space?.length)
    throw new InputError('A table with positions (--space) is a field, which can only be fitted.');
  const optionsFor = sharedOptions(tables, options);
  const roles = tables.map((table, i) => assignRoles(table, optionsFor[i]));
  const report = () => tables.map((table, i) => reportOn(table, roles[i]));
  onReports?.(report());
  checkAgreement(tables, roles, options);

  const parts = tables.map((table, i) => inTable(table.name, () => readPart(table, roles[i], optionsFor[i])));
  if (!options.columns) dropConstants(parts);
  const reports = report();
  onReports?.(reports);
  inTable(tables[0].name, () => checkCount('variables', roles[0].variables.length));

  const windowNotes = applyWindow(parts, options);
  const [variables, inputs] = [roles[0].variables, roles[0].inputs].map(namesOf);
  const notes: string[] = [];
  const named = parts.flatMap((part, i): NamedRun[] => {
    const { table } = part;
    const gathered = gatherRuns(part.data, part.runs, [...variables, ...inputs], table.sideBySide?.isOneRun);
    if (gathered.runs.length === 0 && windowNotes.length === 0) {
      throw new InputError(`${table.name}: No row has both a time and a value.`);
    }
    const all = [...roleNotes(table, part.roles, options, part.constants), ...part.notes, ...gathered.notes];
    notes.push(...all.map((note) => (tables.length > 1 ? `${table.name}: ${note}` : note)));
    const names = runNames(gathered.runs.map(({ label }) => label));
    return gathered.runs.map((run, k) => {
      const name =
        tables.length === 1 ? names[k] : names.length > 1 ? `${table.name}, ${names[k]}` : table.name;
      return { ...run, label: part.data.bareLabels.get(run.label) ?? run.label, name, table: i };
    });
  });
  const joined = joinCopies(named);
  return {
    dataset: {
      variables,
      inputs,
      runs: joined.runs.map(({ times, columns, label, name }) => ({
        times,
        columns,
        name,
        ...(label && tables.length === 1 && { label }),
      })),
    },
    tables: reports,
    runNames: joined.runs.map(({ name }) => name),
    notes: [...notes, ...windowNotes, ...joined.notes],
  };
}

/** The first table says what the variables are, and the others must have them too. */
function sharedOptions(tables: Survey[], options: ReadOptions): ReadOptions[] {
  const [first, ...others] = tables;
  // A species may be absent from the whole of the first table.
  for (const column of first.columns.filter(({ kind, written }) => kind === 'empty' && written)) {
    if (others.some((table) => findColumn(table, column.name)?.kind === 'number')) column.kind = 'number';
  }
  if (others.length === 0) return [options];
  const { variables, inputs } = assignRoles(first, options);
  return [
    options,
    ...others.map(() => ({ ...options, columns: namesOf(variables), inputs: namesOf(inputs) })),
  ];
}

function readPart(table: Survey, roles: Roles, options: ReadOptions): Part {
  checkRoles(table, roles, options);
  if (roles.variables.length > MOST_COLUMNS_READ) checkCount('variables', roles.variables.length);
  const data = readMeasurements(table, roles, options);
  const { runs, notes } = splitRuns(data, table.sideBySide?.isOneRun);
  return { table, roles, data, runs, constants: [], notes: [...data.notes, ...notes] };
}

function dropConstants(parts: Part[]): void {
  const isConstant = parts[0].roles.variables.map((_, c) =>
    isConstantInRuns(parts.map(({ data, runs }) => ({ values: data.columns[c], runs }))),
  );
  if (isConstant.every(Boolean)) return;
  for (const part of parts) {
    const { roles, data } = part;
    part.constants = roles.variables.filter((_, c) => isConstant[c]);
    roles.variables = roles.variables.filter((_, c) => !isConstant[c]);
    data.columns = data.columns.filter((_, c) => !isConstant[c]);
  }
}

/** Counts dates in days from the earliest, and then keeps only the rows within the window of time. */
function applyWindow(parts: Part[], options: ReadOptions): string[] {
  const dated = parts.filter(({ roles }) => countedIn(roles.time) === 'days');
  const [origin] = spanOf(dated);
  const toDays = (seconds: number) => (seconds - origin) / SECONDS_A_DAY;
  for (const { data } of dated) data.times = data.times.map(toDays);

  const [from, to] = (['from', 'to'] as const).map((end) =>
    readWindowEnd(end, options, parts[0].roles.time, toDays),
  );
  let [inside, outside] = [0, 0];
  for (const { data, runs } of parts) {
    for (const run of runs) {
      const rows = run.rows.filter((row) => data.times[row] >= from && data.times[row] <= to);
      inside += rows.length;
      outside += run.rows.length - rows.length;
      run.rows = rows;
    }
  }
  if (outside === 0) return [];
  if (inside > 0) return [`Left out ${counted(outside, 'row')} outside the window of time.`];
  const span = spanOf(parts).map((time) => Number(time.toPrecision(10)));
  throw new InputError(
    `No row lies in the window of time (--from, --to). The times run from ${span.join(' to ')}.`,
  );
}

function spanOf(parts: Part[]): [number, number] {
  const span: [number, number] = [Infinity, -Infinity];
  for (const { data } of parts) {
    for (const time of data.times) [span[0], span[1]] = [Math.min(span[0], time), Math.max(span[1], time)];
  }
  return span;
}

/** Each run's label, with a number where that alone would not tell it from another. */
function runNames(labels: string[]): string[] {
  return labels.map((label, k) => {
    const isShared = label === labels[k - 1] || label === labels[k + 1];
    return label && !isShared ? label : [label, `run ${k + 1}`].filter(Boolean).join(', ');
  });
}

function namesOf(columns: Column[]): string[] {
  return columns.map(({ name }) => name);
}
