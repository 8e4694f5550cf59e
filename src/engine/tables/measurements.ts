import { quoted } from '../errors.ts';
import { readCompactDate, SECONDS_A_DAY } from './dates.ts';
import { isDateName } from './names.ts';
import type { Roles } from './roles.ts';
import { type Column, forEachMeasurement, type Survey } from './survey.ts';
import { RowTally } from './tally.ts';
import type { ReadOptions } from './types.ts';
import { checkStopwatch, isMinutesAndSeconds, numberReader, timeReader } from './values.ts';

/** The usable rows of a table, in the order of the file. */
export interface Measurements {
  rowNumbers: Int32Array;
  times: Float64Array;
  /** The variables and then the inputs. */
  columns: Float64Array[];
  /** The indices of the rows under each label of the run column. */
  groups: Map<string, number[]>;
  notes: string[];
}

export function readMeasurements(table: Survey, roles: Roles, options: ReadOptions): Measurements {
  const { clock, run, variables, inputs } = roles;
  const time = roles.time!;
  const used = [...variables, ...inputs];
  checkStopwatch(time);
  const readTime = timeReader(table, time, options);
  const readTimeOfDay = clock && timeReader(table, clock, options);
  const readers = used.map((column) => numberReader(table, column, options));
  const rowNumbers = new Int32Array(table.rowCount);
  const times = new Float64Array(table.rowCount);
  const columns = used.map(() => new Float64Array(table.rowCount));
  const groups = new Map<string, number[]>();
  const [remarks, timeless, valueless] = [new RowTally(), new RowTally(), new RowTally()];
  const missing = used.map(() => new RowTally());
  let count = 0;
  let label = '';

  forEachMeasurement(
    table,
    ({ number, cells }) => {
      // A label is often written once, at the top of its run.
      if (run && cells[run.index]) label = cells[run.index];
      times[count] =
        readTime(cells[time.index], number) + (readTimeOfDay?.(cells[clock!.index], number) ?? 0);
      if (Number.isNaN(times[count])) return timeless.add(number);
      used.forEach(({ index }, i) => (columns[i][count] = readers[i](cells[index], number)));
      if (columns.every((values) => Number.isNaN(values[count]))) return valueless.add(number);
      columns.forEach((values, i) => Number.isNaN(values[count]) && missing[i].add(number));
      if (!groups.has(label)) groups.set(label, []);
      groups.get(label)!.push(count);
      rowNumbers[count++] = number;
    },
    ({ number }) => remarks.add(number),
  );

  const kept = times.subarray(0, count);
  const notes = [
    ...convertTimes(time, kept),
    ...remarks.note('row', 'of totals or text', 'left out'),
    ...timeless.note('row', 'with no time', 'left out'),
    ...valueless.note('row', 'with every value missing', 'left out'),
    ...used.flatMap(({ name }, i) => missing[i].note('missing cell', `of ${quoted(name)}`, 'left out')),
  ];
  return { rowNumbers, times: kept, columns, groups, notes };
}

/** Turns dates into days from the earliest, and says what the unit of time is. */
function convertTimes(column: Column, times: Float64Array): string[] {
  const { name, kind, examples } = column;
  if (kind === 'clock') {
    const reading = /^\d+:\d+( ?[ap]m)?$/i.test(examples[0])
      ? `, reading ${examples[0]} as ${isMinutesAndSeconds(column) ? 'minutes and seconds' : 'hours and minutes'}`
      : '';
    return [`Time counts in seconds${reading}.`];
  }
  if (kind !== 'date') {
    if (!isDateName(name) || times.some((time) => Number.isNaN(readCompactDate(time)))) return [];
    times.set(times.map(readCompactDate));
  }
  const earliest = times.reduce((least, time) => Math.min(least, time), Infinity);
  times.set(times.map((time) => (time - earliest) / SECONDS_A_DAY));
  return ['Time counts in days from the earliest date.'];
}
