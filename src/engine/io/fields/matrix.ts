// A field as a table of text with positions along one edge and times along the other.
import { InputError, quoted } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { concatenate } from '../../numerics/arrays.ts';
import { counted } from '../../words.ts';
import { isValue } from '../tables/cells.ts';
import { isOnlyTime, splitUnit } from '../tables/names.ts';
import { isMissing, numberStyle, readCellNumber } from '../tables/numbers.ts';
import { forEachRow, isComment, type Row, type Separator, SEPARATORS } from '../tables/rows.ts';
import { surveyTable } from '../tables/survey.ts';
import { checkedText } from '../tables/text.ts';
import { DECIMAL_MARKS, type DecimalMark, type ReadOptions, type TableText } from '../tables/types.ts';
import { timeReader } from '../tables/values.ts';
import { clockOf } from './clock.ts';
import { isMonotonic, isPositionName, type OnReport, type RawField, TIME_SIDES, WHICH_SIDE } from './raw.ts';
import { checkFieldSize, FEWEST_POINTS } from './size.ts';

const TOP_LINES = 30;
const TOP_CHARACTERS = 400_000;
/** A heading such as 0.5, x=0.5, T_0.5 or 0.5 cm. With a whole number, T_1 is a variable's name. */
const HEADING = /^(?:(\p{Letter}+)(?: ?= ?|[_ ](?=-?\d+[.,])))?(.*?)(?: ?\p{Letter}+)?$/u;
/** Parts the names in a corner, as in t\x. A slash inside brackets belongs to a unit. */
const CORNER_MARK = /\s*(?:\\|[/|](?![^([]*[)\]]))\s*/;

export interface Matrix {
  table: TableText;
  separator: Separator;
  mark: DecimalMark;
  headerRow: number;
  corner: string;
  /** What the headings call themselves, if they do. */
  label?: string;
  across: Float64Array;
}

/** The table's matrix, if its first long row is of numbers that only rise or only fall. A table of variables has fewer. */
export function findMatrix(table: TableText, { space, decimal }: ReadOptions): Matrix | undefined {
  const top = table.text
    .slice(0, TOP_CHARACTERS)
    .split(/\r\n?|\n/, TOP_LINES)
    .join('\n');
  for (const separator of Object.keys(SEPARATORS) as Separator[]) {
    const rows: Row[] = [];
    forEachRow(
      top,
      separator,
      (row) => row.cells.length >= FEWEST_POINTS && !isComment(row) && rows.push(row),
    );
    if (rows.length < 2) continue;
    // Spaces cannot show an empty corner.
    const isBare = separator === ' ' && rows[1].cells.length === rows[0].cells.length + 1;
    const [corner, ...cells] = isBare ? ['', ...rows[0].cells] : rows[0].cells;
    const headings = cells.map((cell) => HEADING.exec(cell) ?? []);
    const styles = [...headings.map(([, , number = '']) => number), ...rows[1].cells].map(numberStyle);
    const mark = DECIMAL_MARKS.find((each) => styles.includes(each)) ?? decimal ?? 'point';
    const across = Float64Array.from(headings, ([, , number = '']) => readCellNumber(number, mark));
    if (isMonotonic(across) && across.length >= (space ? FEWEST_POINTS : LIMITS.variables + 1))
      return { table, separator, mark, headerRow: rows[0].number, corner, label: headings[0][1], across };
  }
  return undefined;
}

export function fromMatrix(matrix: Matrix, options: ReadOptions, onReport: OnReport): RawField {
  const { table, separator, mark, across } = matrix;
  const description = `a matrix, split by ${SEPARATORS[separator]}`;
  onReport({ name: table.name, description, timeCandidates: [], columns: [] });
  const names = edgeNames(matrix);
  const { edge, lines, skipped } = readRows(matrix);
  const places = Float64Array.from(edge, (cell) => readCellNumber(cell, mark));
  const dated = places.some(Number.isNaN) ? readDatedEdge(edge, matrix, options) : undefined;
  const side = dated ? 0 : timeSideOf(names, options);
  const [time, position] = [side, 1 - side].map((each, axis) =>
    /^\p{Letter}/u.test(names[each].name) && !isMissing(names[each].name)
      ? names[each]
      : { name: 'tx'[axis] },
  );
  const byRow = concatenate(lines);
  return {
    variables: ['u'],
    headings: [dated?.clock.heading ?? time, position],
    axes: side === 0 ? [dated?.times ?? places, across] : [across, places],
    values: [side === 0 ? byRow : byRow.map((_, i) => lines[i % lines.length][Math.floor(i / lines.length)])],
    clock: dated?.clock,
    notes:
      skipped > 0 ? [`Left out ${counted(skipped, 'row')} with no time or position in the first cell.`] : [],
  };
}

/** What runs down, and what runs across. */
function edgeNames({ corner, label = '' }: Matrix) {
  const [down, along = isOnlyTime(label) || isPositionName(label) ? label : ''] = corner.split(CORNER_MARK);
  return [down, along].map(splitUnit);
}

/** 0 if times run down, and 1 if they run across. */
function timeSideOf([down, along]: { name: string }[], { time }: ReadOptions): number {
  const given = TIME_SIDES.indexOf(time ?? '');
  if (given >= 0) return given;
  const runsDown = isOnlyTime(down.name) || isPositionName(along.name);
  const runsAcross = isOnlyTime(along.name) || isPositionName(down.name);
  if (runsDown !== runsAcross) return Number(runsAcross);
  throw new InputError(
    `It is a matrix, but its corner does not say which edge is time. Write t\\x there if times run down, or x\\t if they run across, or ${WHICH_SIDE}.`,
    'time-side',
  );
}

/** Each row's first cell, and its values. */
function readRows({ table, separator, mark, headerRow, across }: Matrix) {
  const text = checkedText(table);
  checkFieldSize((text.match(/\n(?=.)/g)!.length + 1 - headerRow) * across.length, 1);
  const edge: string[] = [];
  const lines: Float64Array[] = [];
  let skipped = 0;
  forEachRow(text, separator, (row) => {
    if (row.number <= headerRow || isComment(row)) return;
    const [first, ...cells] = row.cells;
    if (!isValue(first)) return void skipped++;
    if (cells.length > across.length || (separator === ' ' && cells.length < across.length)) {
      throw new InputError(
        `Row ${row.number} has ${counted(cells.length, 'value')} under ${across.length} headings. Write NaN for any that is missing.`,
      );
    }
    edge.push(first);
    lines.push(
      across.map((_, i) => {
        const value = readCellNumber(cells[i] ?? '', mark);
        if (!Number.isNaN(value) || isMissing(cells[i] ?? '')) return value;
        throw new InputError(
          `Row ${row.number} has ${quoted(cells[i])}, which is not a number. Correct the cell or empty it.`,
        );
      }),
    );
  });
  return { edge, lines, skipped };
}

/** Dates or times of day are read as a table's column of them is. */
function readDatedEdge(edge: string[], { table, corner, headerRow }: Matrix, options: ReadOptions) {
  const text = [corner || 'time', ...edge].map((cell) => `${cell}\tu`).join('\n');
  const survey = surveyTable({ name: table.name, text });
  const [column] = survey.columns;
  const read = timeReader(survey, column, options);
  const times = Float64Array.from(edge, (cell, i) => read(cell, headerRow + 1 + i));
  const clock = clockOf([column], times);
  return { clock, times: times.map(clock.count) };
}
