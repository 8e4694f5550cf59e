import type { DataRun } from '../data/types.ts';
import { InputError, quoted } from '../errors.ts';
import { counted, LIMITS } from '../limits.ts';
import { readMeasurements } from './measurements.ts';
import { timeRank, timeUnitOf } from './names.ts';
import {
  assignRoles,
  checkRoles,
  findColumn,
  listNames,
  requireColumn,
  roleOf,
  type Roles,
} from './roles.ts';
import { SEPARATORS } from './rows.ts';
import { splitRuns } from './runs.ts';
import { type Column, inTable, type Survey, surveyTable } from './survey.ts';
import { checkTableBytes, tooManyRows } from './text.ts';
import type { Reading, ReadOptions, TableReport, TableText } from './types.ts';

const EXAMPLES_SHOWN = 3;

/**
 * Turns tables into runs. `onReports` hears how the columns were understood before any value is read, so
 * that a wrong role can be corrected even if reading then fails.
 */
export function readTables(
  texts: TableText[],
  options: ReadOptions = {},
  onReports?: (reports: TableReport[]) => void,
): Reading {
  const tables = surveyTables(texts);
  const leading = assignRoles(tables[0], options);
  const [variables, inputs] = [leading.variables, leading.inputs].map((list) => list.map(({ name }) => name));
  // The first table says what the variables are, and the others must have them too.
  const optionsFor = (i: number) => (i === 0 ? options : { ...options, columns: variables, inputs });
  const roles = tables.map((table, i) => assignRoles(table, optionsFor(i)));
  const reports = tables.map((table, i) => report(table, roles[i]));
  onReports?.(reports);
  for (const name of [options.time, options.run]) {
    if (typeof name !== 'string' || tables.some((table) => findColumn(table, name))) continue;
    inTable(tables[0].name, () => requireColumn(tables[0], name));
  }

  checkTimeUnits(tables, roles);

  const reading: Reading = {
    dataset: { variables, inputs, runs: [] },
    tables: reports,
    runNames: [],
    notes: [],
  };
  const isNew = newRunFilter();
  tables.forEach((table, i) =>
    inTable(table.name, () => {
      checkRoles(table, roles[i], optionsFor(i));
      const measurements = readMeasurements(table, roles[i], options);
      const { runs, notes } = splitRuns(measurements, [...variables, ...inputs]);
      if (runs.length === 0) throw new InputError('No row has both a time and a value.');
      const fresh = runs.filter(isNew);
      if (fresh.length < runs.length) {
        notes.push(
          `Left out ${counted(runs.length - fresh.length, 'run')} that only repeated an earlier one.`,
        );
      }
      fresh.forEach(({ label, times, columns }, k) => {
        reading.dataset.runs.push({ times, columns });
        const parts = [
          tables.length > 1 && table.name,
          (runs.length > 1 || tables.length === 1) && `run ${label || k + 1}`,
        ];
        reading.runNames.push(parts.filter(Boolean).join(', '));
      });
      const all = [...roleNotes(table, roles[i], options), ...measurements.notes, ...notes];
      reading.notes.push(...all.map((note) => (tables.length > 1 ? `${table.name}: ${note}` : note)));
    }),
  );
  return reading;
}

function surveyTables(texts: TableText[]): Survey[] {
  if (texts.length === 0) throw new InputError('There is no table to read.');
  checkTableBytes(texts.reduce((total, { text }) => total + text.length, 0));
  let rows = 0;
  const tables = texts.map((text) => {
    const table = surveyTable(text);
    if ((rows += table.rowCount) > LIMITS.tableRows) throw tooManyRows();
    return table;
  });
  // A later run is often pasted without its header.
  for (const table of tables.slice(1)) {
    if (table.header || table.width !== tables[0].width) continue;
    table.columns.forEach((column, i) => {
      const { name, unit, written } = tables[0].columns[i];
      Object.assign(column, { name, unit, written });
    });
  }
  checkUnits(tables);
  return tables;
}

/** Time in seconds in one file and in minutes in the next would give one wrong model for both. */
function checkTimeUnits(tables: Survey[], roles: Roles[]): void {
  const units = roles.map(({ time }) => time && (countedIn(time) ?? timeUnitOf(time)));
  const first = units.findIndex(Boolean);
  const other = units.findIndex((unit) => unit && unit !== units[first]);
  if (other < 0) return;
  throw new InputError(
    `${tables[other].name}: time is in ${units[other]}, but in ${tables[first].name} it is in ${units[first]}. Use the same units in every table.`,
  );
}

/** The unit that dates and clock times are turned into. */
function countedIn({ kind }: Column): string | undefined {
  return kind === 'date' ? 'days' : kind === 'clock' ? 'seconds' : undefined;
}

function checkUnits([first, ...others]: Survey[]): void {
  for (const table of others) {
    for (const { name, unit } of table.columns) {
      const earlier = unit && findColumn(first, name)?.unit;
      if (!earlier || earlier.toLowerCase() === unit.toLowerCase()) continue;
      throw new InputError(
        `${table.name}: ${quoted(name)} is in ${quoted(unit)}, but in ${first.name} it is in ${quoted(earlier)}. Use the same units in every table.`,
      );
    }
  }
}

function report(table: Survey, roles: Roles): TableReport {
  const hasCommas = table.columns.some(({ kind, styles }) => kind === 'number' && styles.comma);
  return {
    name: table.name,
    description: [
      counted(table.rowCount, 'row'),
      `split by ${SEPARATORS[table.separator]}`,
      hasCommas && 'with decimal commas',
      !table.header && 'with no header',
      table.firstRow > (table.header ? 2 : 1) && `from row ${table.firstRow}`,
    ]
      .filter(Boolean)
      .join(', '),
    timeUnit: roles.time && countedIn(roles.time),
    columns: table.columns
      .filter(({ written, kind }) => written !== '' || kind !== 'empty')
      .map((column) => ({
        name: column.name,
        unit: column.unit,
        role: roleOf(column, roles),
        examples: column.examples.slice(0, EXAMPLES_SHOWN).map((cell) => cell.slice(0, 40)),
      })),
  };
}

/** Says what was guessed, and which columns the user did not ask to have left out. */
function roleNotes(table: Survey, roles: Roles, options: ReadOptions): string[] {
  const time = roles.time!;
  const isGuess =
    findColumn(table, options.time) !== time && timeRank(time.name) < 3 && time.kind === 'number';
  const ignored = options.columns
    ? []
    : table.columns.filter(
        (column) =>
          roleOf(column, roles) === 'ignored' &&
          (column.written || (column.kind !== 'empty' && column.index > 0)),
      );
  return [
    ...(isGuess ? [`The column ${quoted(time.name)} was taken as time.`] : []),
    ...(ignored.length > 0 ? [`Not used as variables: ${listNames(ignored)}.`] : []),
  ];
}

/** The same run given twice is no more evidence than once. */
function newRunFilter(): (run: DataRun) => boolean {
  const seen = new Map<string, DataRun>();
  return (run) => {
    const lists = [run.times, ...run.columns];
    const key = lists
      .map((values) => values.reduce((sum, value, i) => sum + (value || 0) * (i + 1), 0))
      .join();
    const earlier = seen.get(key);
    seen.set(key, run);
    if (earlier?.times.length !== run.times.length) return true;
    return ![earlier.times, ...earlier.columns].every((values, c) =>
      values.every((value, i) => Object.is(value, lists[c][i])),
    );
  };
}
