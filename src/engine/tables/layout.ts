import { InputError } from '../errors.ts';
import { isDate, isText, isValue } from './cells.ts';
import { isUnit, timeRank } from './names.ts';
import { isMissing } from './numbers.ts';
import { forEachRow, isComment, type Row, type Separator, SEPARATORS } from './rows.ts';

/** Where the table lies in its text. */
export interface Layout {
  separator: Separator;
  /** Undefined if the columns have no names. */
  header?: string[];
  /** The row over the header, if it has several cells, which may then name groups of columns. */
  groups?: string[];
  /** The number of the first row of measurements. */
  firstRow: number;
  width: number;
}

const SAMPLE_LINES = 1000;
const SAMPLE_CHARACTERS = 400_000;

/** Finds the separator, the header and the first measurements from the top of the text. */
export function findLayout(text: string): Layout {
  if (!/\S/.test(text)) throw new InputError('It is empty.');
  if (/^\s*(\{\s*"|\[\s*[[{]|<(\?xml|!doctype|html|table))/i.test(text.slice(0, 1000))) {
    throw new InputError('It is JSON, XML or HTML, not a table. Save the table as CSV.');
  }
  const sample = text.slice(0, SAMPLE_CHARACTERS).split('\n', SAMPLE_LINES).join('\n');
  const { separator, rows } = bestSplit(sample);
  const body = rows.filter((row) => !isComment(row) && row.cells.some(isValue));
  const measured = valueColumns(body.slice(body.length >> 1));
  const count = (row: Row, test: (cell: string) => boolean) =>
    measured.filter((column) => test(row.cells[column] ?? '')).length;
  const first =
    body.find((row) => count(row, isValue) >= 2 && count(row, isText) === 0) ??
    body.find((row) => count(row, isValue) >= 1);
  if (!first) {
    throw new InputError(
      `It has no rows of numbers${text.length > sample.length + 1 ? ' near its top' : ''}. A table needs a column of times and one for each variable.`,
    );
  }

  // R names its rows 1, 2, 3 and writes no heading over them.
  const numbersRows = /^"1"[ \t,;].*\r?\n"2"[ \t,;]/m.test(sample);
  const above = rows
    .filter((row) => row.number < first.number)
    .map((row) => {
      const lacksOne = numbersRows && !isComment(row) && row.cells.length === first.cells.length - 1;
      return asHeader(lacksOne ? { ...row, cells: ['', ...row.cells] } : row, separator, first.cells.length);
    });
  // The first column may lack a name, as the index of a data frame does.
  const needed = Math.max(1, measured.length - 1);
  const candidates = above.filter(
    (row) => count(row, Boolean) >= needed && row.cells.length >= Math.min(2, first.cells.length),
  );
  // A data frame that was made from an array has its columns numbered.
  const [top] = body;
  if (top.cells.length > 1 && top.cells.every((cell, i) => cell === (i ? String(i - 1) : '')) && body[1]) {
    return { separator, header: top.cells.map(() => ''), firstRow: body[1].number, width: top.cells.length };
  }
  const header =
    bestHeader(
      candidates.filter((row) => count(row, isValue) === 0),
      (measured.at(-1) ?? 0) + 1,
    ) ??
    candidates.findLast((row) => row.cells.some((cell) => timeRank(cell) > 2) && !row.cells.some(isDate));
  if (!header) {
    const unfit = above.findLast(
      (row) => row.cells.length > 1 && row.cells.some((cell) => timeRank(cell) > 2),
    );
    if (unfit && !unfit.cells.some(isValue)) throw tooManyCells(first, unfit.cells.length);
    const width = Math.max(...body.map((row) => (row.number < first.number ? 0 : row.cells.length)));
    // A first row with a slip in it is still a row of measurements, and must be reported, not skipped.
    const start = body.find((row) => isValue(row.cells[0]) && row.cells.length === width) ?? first;
    return { separator, firstRow: Math.min(start.number, first.number), width };
  }
  const firstRow = body.find((row) => row.number > header.number && !isUnitRow(row))?.number ?? first.number;
  const groups = above.find(
    ({ number, cells }) => number === header.number - 1 && cells.filter(Boolean).length > 1,
  )?.cells;
  return { separator, header: header.cells, groups, firstRow, width: header.cells.length };
}

export function tooManyCells({ number, cells }: Row, width: number): InputError {
  return new InputError(
    `Row ${number} has ${cells.length} cells, but there are ${width} column names. Name every column, and put quotes around any cell that holds the separator, such as "1,5".`,
  );
}

/** The separator that leaves the most cells as numbers or dates. A tie goes to the less ambiguous one. */
function bestSplit(sample: string): { separator: Separator; rows: Row[] } {
  const splits = (Object.keys(SEPARATORS) as Separator[]).map((separator) => {
    const rows: Row[] = [];
    forEachRow(sample, separator, (row) => rows.push(row));
    let score = 0;
    for (const { cells } of rows) {
      const values = cells.length > 1 ? cells.filter(isValue).length : 0;
      // Spaces also part words, so it takes two values to count for them.
      if (values > (separator === ' ' ? 1 : 0)) score += values / (values + cells.filter(isText).length);
    }
    return { separator, rows, score };
  });
  // One column with decimal commas looks like two of whole numbers, but no whole number starts with a zero.
  const lines = splits[0].rows
    .filter(({ cells }) => cells.some(isValue))
    .map(({ cells }) => cells.join('\t'));
  if (lines.every((line) => /^-?\d+(,\d+)?$/.test(line)) && lines.some((line) => /,0\d/.test(line)))
    return splits[0];
  // Tabs and semicolons are seldom inside a cell, so they win whenever most rows hold them.
  const strong = splits
    .slice(0, 2)
    .find(({ rows, score }) => score > 0 && rows.filter(isSplitCleanly).length > rows.length / 2);
  return strong ?? splits.reduce((best, split) => (split.score > best.score ? split : best));
}

function isSplitCleanly({ cells }: Row): boolean {
  return (
    cells.length > 1 &&
    cells.some(isValue) &&
    !cells.some((cell) => isText(cell) && /^[-+\d.e]+ [-+\d.e ]+$/i.test(cell))
  );
}

function valueColumns(rows: Row[]): number[] {
  const balance: number[] = [];
  for (const { cells } of rows) {
    cells.forEach(
      (cell, i) => (balance[i] = (balance[i] ?? 0) + (isValue(cell) ? 1 : isMissing(cell) ? 0 : -1)),
    );
  }
  return balance.flatMap((lead, column) => (lead > 0 ? [column] : []));
}

/** The row as names. A comment counts only if it has a name for each column, as NumPy writes it. */
function asHeader(row: Row, separator: Separator, width: number): Row {
  let cells = row.cells;
  // Loggers head their row numbers so.
  if (cells[0] === '#' && separator !== ' ') return row;
  if (isComment(row)) {
    const name = cells[0].replace(/^[#%/]+\s*/, '');
    cells = name === '' && separator === ' ' ? cells.slice(1) : [name || cells[0], ...cells.slice(1)];
  }
  // Split by spaces, "time (s)" arrives as two cells.
  if (separator === ' ' && cells.length > width)
    cells = cells
      .join('\n')
      .replace(/\n(?=[([])/g, ' ')
      .split('\n');
  const isProse = (isComment(row) || separator === ' ') && cells.length !== width;
  const isTitle = isProse && (isComment(row) || !cells.some((cell) => timeRank(cell) > 2));
  return { ...row, cells: isTitle ? [] : cells };
}

function isUnitRow({ cells }: Row): boolean {
  return (
    cells.some((cell) => cell !== '' && isUnit(cell) && isText(cell)) &&
    cells.every((cell) => cell === '' || cell === '1' || isUnit(cell))
  );
}

/** Among titles, group names, column names and units, the row that is most like column names. */
function bestHeader(rows: Row[], width: number): Row | undefined {
  const score = ({ cells }: Row) => {
    const named = cells.filter(Boolean);
    const time = Math.max(...named.map(timeRank));
    return (
      (named.every(isUnit) ? 0 : 200) +
      (cells.length >= width ? 100 : 0) +
      (time > 2 ? 50 : 0) +
      (new Set(named).size === cells.length ? 20 : 0) +
      time
    );
  };
  return rows.reduce<Row | undefined>(
    (best, row) => (!best || score(row) >= score(best) ? row : best),
    undefined,
  );
}
