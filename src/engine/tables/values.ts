import { InputError, quoted } from '../errors.ts';
import { readClock, readDate } from './dates.ts';
import { isMissing, readCellNumber } from './numbers.ts';
import type { Column, Survey } from './survey.ts';
import { DATE_ORDERS, type DateOrder, DECIMAL_MARKS, type DecimalMark, type ReadOptions } from './types.ts';

/** Gives NaN for a missing cell, and throws for one that is neither missing nor readable. */
type CellReader = (cell: string | undefined, row: number) => number;

export function numberReader(table: Survey, column: Column, options: ReadOptions): CellReader {
  const mark = decimalMark(table, column, options);
  return reader(
    column,
    (cell) => readCellNumber(cell, mark),
    `a number with a decimal ${mark}. Correct the cell, empty it, or leave the column out (--columns)`,
  );
}

/** Dates and times of day are read as seconds. */
export function timeReader(table: Survey, column: Column, options: ReadOptions): CellReader {
  if (column.kind === 'clock') return reader(column, readClock, 'a time such as 14:30:05. Correct the cell');
  const expected = 'a time. Write times as plain numbers, or as dates such as 2020-04-03';
  if (column.kind === 'date') {
    const order = dateOrder(column, options);
    return reader(column, (cell) => readDate(cell, order), expected);
  }
  const mark = decimalMark(table, column, options);
  return reader(column, (cell) => readCellNumber(cell, mark), expected);
}

function reader(column: Column, read: (cell: string) => number, expected: string): CellReader {
  return (cell = '', row) => {
    const value = read(cell);
    if (Number.isFinite(value)) return value;
    if (isMissing(cell)) return NaN;
    throw new InputError(
      `Row ${row} has ${quoted(cell)} under ${quoted(column.name)}, which is not ${expected}.`,
    );
  };
}

/** The column's own cells decide, then the user, then the other columns. A real doubt is never guessed. */
function decimalMark(table: Survey, column: Column, { decimal }: ReadOptions): DecimalMark {
  const own = firstShown(column, DECIMAL_MARKS);
  const { unclear } = column.styles;
  if (own || !unclear) return own ?? 'point';
  if (decimal) return decimal;
  const shown = DECIMAL_MARKS.filter((mark) => table.columns.some(({ styles }) => styles[mark]));
  if (shown.length === 1) return shown[0];
  // A spreadsheet that groups thousands with points writes semicolons or tabs.
  if (unclear.text.includes('.') && table.separator !== ';' && table.separator !== '\t') return 'point';
  const [withPoint, withComma] = DECIMAL_MARKS.map((mark) => readCellNumber(unclear.text, mark));
  throw new InputError(
    `Row ${unclear.row} has ${quoted(unclear.text)} under ${quoted(column.name)}, which could be ${withPoint} or ${withComma}. Say which the decimal mark is (--decimal point or --decimal comma).`,
  );
}

function dateOrder(column: Column, { dates }: ReadOptions): DateOrder {
  const order = firstShown(column, DATE_ORDERS) ?? dates;
  const { unclear } = column.styles;
  if (order || !unclear) return order ?? 'day-first';
  throw new InputError(
    `Row ${unclear.row} has the date ${quoted(unclear.text)}, which is ambiguous: the day or the month could come first. Say which (--dates day-first or --dates month-first), or write dates as 2020-04-03.`,
  );
}

function firstShown<Style extends DecimalMark | DateOrder>(
  { styles }: Column,
  choices: readonly Style[],
): Style | undefined {
  return choices.filter((style) => styles[style]).sort((a, b) => styles[a]!.row - styles[b]!.row)[0];
}
