import { InputError, quoted } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { isOnlyTime, isRowNumberName, isRunName, nameKey, timeRank } from './names.ts';
import { readCellNumber } from './numbers.ts';
import type { Column, Survey } from './survey.ts';
import type { ReadOptions, Role } from './types.ts';

/** The columns of one table, by what they are for. */
export interface Roles {
  time?: Column;
  /** The time of day, where the date has a column of its own. */
  clock?: Column;
  run?: Column;
  variables: Column[];
  inputs: Column[];
}

const NAMES_LISTED = 12;

/** The column of this name: spelled exactly if there is one, and otherwise in any letter case. */
export function findColumn({ columns }: Survey, name: string | null | undefined): Column | undefined {
  if (typeof name !== 'string') return undefined;
  const key = nameKey(name);
  return (
    columns.find((column) => column.name === name) ??
    columns.find((column) => nameKey(column.name) === key || nameKey(column.written) === key)
  );
}

/** Follows the options as far as this table has the columns that they name, and guesses the rest. */
export function assignRoles(table: Survey, options: ReadOptions): Roles {
  const named = (names: string[] = []) => [
    ...new Set(names.flatMap((name) => findColumn(table, name) ?? [])),
  ];
  const inputs = named(options.inputs);
  const chosen = named(options.columns).filter((column) => !inputs.includes(column));
  let [time, run] = [findColumn(table, options.time), findColumn(table, options.run)];
  const free = () => table.columns.filter((column) => ![time, run, ...inputs, ...chosen].includes(column));
  if (options.run !== null) run ??= free().find(({ name, kind }) => isRunName(name) && kind !== 'empty');
  time ??= guessTime(free());
  const isDay = ({ kind, examples }: Column) => kind === 'date' && !examples[0].includes(':');
  const isClock = ({ kind, name }: Column) => kind === 'clock' && timeRank(name) > 0;
  if (time && isClock(time)) time = free().find(isDay) ?? time;
  const clock = time && isDay(time) ? free().find(isClock) : undefined;
  const variables = options.columns
    ? chosen
    : free().filter(
        (column) => column.kind === 'number' && !isOnlyTime(column.name) && !isRowNumber(table, column),
      );
  return { time, clock, run, variables, inputs };
}

export function roleOf(column: Column, { time, clock, run, variables, inputs }: Roles): Role {
  if (column === time || column === clock) return 'time';
  if (column === run) return 'run';
  return variables.includes(column) ? 'variable' : inputs.includes(column) ? 'input' : 'ignored';
}

/** Throws unless the table has every column that is asked of it, and enough to fit. */
export function checkRoles(table: Survey, roles: Roles, options: ReadOptions): void {
  for (const name of [...(options.columns ?? []), ...(options.inputs ?? [])]) requireColumn(table, name);
  const { time, run, variables, inputs } = roles;
  if (!time) {
    throw new InputError(
      `No column is named like time. Say which it is (--time), or add one called t. The columns are ${listNames(table.columns)}.`,
    );
  }
  if (variables.some(({ written }) => written !== '' && written === time.written) && !options.columns) {
    throw new InputError(
      `It has two columns called ${quoted(time.written)}, like tables side by side. Put the runs one below the other, or in separate files.`,
    );
  }
  const used = [time, ...(run ? [run] : []), ...variables, ...inputs];
  const twice = used.find((column, i) => used.indexOf(column) !== i);
  if (twice) throw new InputError(`The column ${quoted(twice.name)} is given two roles. Give it one.`);
  if (variables.length === 0) {
    throw new InputError('No column is a variable. Besides time, at least one column of numbers is needed.');
  }
  for (const [what, columns] of [
    ['variables', variables],
    ['inputs', inputs],
  ] as const) {
    if (columns.length <= LIMITS.variables) continue;
    throw new InputError(
      `It has ${columns.length} ${what}, and the limit is ${LIMITS.variables}. Choose the columns to use (--columns).`,
    );
  }
}

export function requireColumn(table: Survey, name: string): void {
  if (findColumn(table, name)) return;
  throw new InputError(`There is no column ${quoted(name)}. The columns are ${listNames(table.columns)}.`);
}

export function listNames(columns: Column[]): string {
  const listed = columns.slice(0, NAMES_LISTED).map(({ name }) => quoted(name));
  const more = columns.length - listed.length;
  return listed.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

function guessTime(columns: Column[]): Column | undefined {
  const filled = columns.filter(({ kind }) => kind !== 'empty');
  const date = filled.find(({ kind }) => kind === 'date');
  const rank = (column: Column) => (column.kind === 'text' ? 0 : timeRank(column.name));
  const named = filled.reduce<Column | undefined>(
    (best, column) => (rank(column) > (best ? rank(best) : 0) ? column : best),
    undefined,
  );
  if (named && rank(named) > 2 && named.kind !== 'clock') return named;
  // In h, T, X the T is a temperature, even if it only rises.
  const isOutdone = (column: Column) =>
    rank(column) === 1 &&
    filled.some(
      (other) =>
        other.index < column.index &&
        other.kind === 'number' &&
        other.written !== '' &&
        !isRowNumberName(other.name) &&
        !isRunName(other.name) &&
        isMonotonic(other),
    );
  const found =
    date ?? (named && (rank(named) > 2 || (isMonotonic(named) && !isOutdone(named))) ? named : undefined);
  if (found) return found;
  // A name such as "Time" over text that is no time: reading it will say what is wrong with the cells.
  const unread = filled.find(({ name }) => timeRank(name) > 2);
  const first = filled.find(({ kind }) => kind !== 'text');
  // Where no column has a name, time comes first by custom. A named column must look the part as well.
  const looksRight =
    first && (first.kind === 'clock' || (first.written ? isEvenlySpaced(first) : isMonotonic(first)));
  const isFrameIndex =
    first && first.written === '' && columns.some(({ written }) => written) && counts(first);
  return unread ?? (looksRight && !isFrameIndex && !isRowNumberName(first.name) ? first : undefined);
}

function steps({ examples, styles }: Column): number[] {
  const values = examples.map((cell) => readCellNumber(cell, styles.comma ? 'comma' : 'point'));
  return values.slice(1).map((value, i) => value - values[i]);
}

/** Allows for a new run, or a repeated row, among the first cells. */
function isMonotonic(column: Column): boolean {
  const all = steps(column);
  const along = Math.max(all.filter((step) => step > 0).length, all.filter((step) => step < 0).length);
  return along > 0 && along >= 0.8 * all.length;
}

function isEvenlySpaced(column: Column): boolean {
  const [first, ...rest] = steps(column);
  return (
    rest.length > 1 && first !== 0 && rest.every((step) => Math.abs(step - first) < 1e-6 * Math.abs(first))
  );
}

function counts(column: Column): boolean {
  return steps(column).every((step) => step === 1 || step === 0);
}

function isRowNumber(table: Survey, column: Column): boolean {
  const isUnnamedIndex = table.header !== undefined && column.written === '' && column.index === 0;
  return isUnnamedIndex || (isRowNumberName(column.name) && counts(column));
}
