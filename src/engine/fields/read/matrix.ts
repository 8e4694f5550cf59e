// A field as a table of text with positions along one edge and times along the other.
import { InputError, quoted } from '../../errors.ts';
import { counted, LIMITS } from '../../limits.ts';
import { concatenate } from '../../numerics/arrays.ts';
import { FEWEST_POINTS } from '../../fit/weak/patches.ts';
import { splitUnit, timeRank } from '../../tables/names.ts';
import { isMissing, numberStyle, readCellNumber } from '../../tables/numbers.ts';
import { forEachRow, isComment, type Row, type Separator, SEPARATORS } from '../../tables/rows.ts';
import { checkedText } from '../../tables/text.ts';
import { DECIMAL_MARKS, type DecimalMark, type ReadOptions, type TableText } from '../../tables/types.ts';
import { checkFieldSize } from '../check.ts';
import { isPositionName, type OnReport, type RawField, TIME_SIDES, WHICH_SIDE } from './raw.ts';

const TOP_LINES = 30;
const TOP_CHARACTERS = 400_000;
/** A heading such as 0.5, x=0.5 or 0.5 cm. */
const HEADING = /^(?:(\p{Letter}+) ?= ?)?(.*?)(?: ?\p{Letter}+)?$/u;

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
    const isAxis = across.every(
      (place, i) => i === 0 || (place - across[i - 1]) * Math.sign(across[1] - across[0]) > 0,
    );
    if (isAxis && across.length >= (space ? FEWEST_POINTS : LIMITS.variables + 1))
      return { table, separator, mark, headerRow: rows[0].number, corner, label: headings[0][1], across };
  }
  return undefined;
}

export function fromMatrix(matrix: Matrix, options: ReadOptions, onReport: OnReport): RawField {
  const { table, separator, mark, headerRow, corner, label, across } = matrix;
  const text = checkedText(table);
  const description = `a matrix, split by ${SEPARATORS[separator]}`;
  onReport({ name: table.name, description, timeCandidates: [], columns: [] });
  // As in "t\x", but a slash inside brackets belongs to a unit.
  const [down, along = label ?? ''] = corner.split(/\s*(?:\\|[/|](?![^([]*[)\]]))\s*/);
  const names = [down, along].map(splitUnit);
  const isTime = ({ name }: { name: string }) => timeRank(name) >= 3;
  const hints = [
    isTime(names[0]) || isPositionName(names[1].name),
    isTime(names[1]) || isPositionName(names[0].name),
  ];
  const given = TIME_SIDES.indexOf(options.time ?? '');
  if (given < 0 && hints[0] === hints[1]) {
    throw new InputError(
      `It is a matrix, but its corner does not say which edge is time. Write t\\x there if times run down, or x\\t if they run across, or ${WHICH_SIDE}.`,
    );
  }
  const timeSide = given < 0 ? hints.indexOf(true) : given;
  checkFieldSize((text.match(/\n(?=.)/g)!.length + 1 - headerRow) * across.length, 1);

  const places: number[] = [];
  const lines: Float64Array[] = [];
  let skipped = 0;
  forEachRow(text, separator, (row) => {
    if (row.number <= headerRow || isComment(row)) return;
    const [edge, ...cells] = row.cells;
    const place = readCellNumber(edge, mark);
    if (Number.isNaN(place)) return void skipped++;
    if (cells.length > across.length || (separator === ' ' && cells.length < across.length)) {
      throw new InputError(
        `Row ${row.number} has ${counted(cells.length, 'value')} under ${across.length} headings. Write NaN for any that is missing.`,
      );
    }
    places.push(place);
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
  const axes = [Float64Array.from(places), across];
  const byRow = concatenate(lines);
  return {
    variables: ['u'],
    headings: [timeSide, 1 - timeSide].map((side, axis) =>
      /^\p{Letter}/u.test(names[side].name) && !isMissing(names[side].name)
        ? names[side]
        : { name: 'tx'[axis] },
    ),
    axes: timeSide === 0 ? axes : axes.reverse(),
    values: [
      timeSide === 0 ? byRow : byRow.map((_, i) => lines[i % lines.length][Math.floor(i / lines.length)]),
    ],
    notes: skipped > 0 ? [`Left out ${counted(skipped, 'row')} with no number in the first cell.`] : [],
  };
}
