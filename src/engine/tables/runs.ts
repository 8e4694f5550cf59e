import type { DataRun } from '../data/types.ts';
import { InputError, quoted } from '../errors.ts';
import { formatCount } from '../limits.ts';
import type { Measurements } from './measurements.ts';
import { RowTally } from './tally.ts';

/** Rows at different times that turn back more often than this are shuffled, not many tiny runs. */
const SHORTEST_TYPICAL_RUN = 5;
/** A run is several arrays, so that a million of them would not fit in memory. */
const MOST_RUNS = 100_000;

interface LabelledRun extends DataRun {
  /** Its cell in the run column, if there is one. */
  label: string;
}

/** Parts the rows into runs, each in order of time and without repeats. `names` are those of the columns. */
export function splitRuns(data: Measurements, names: string[]): { runs: LabelledRun[]; notes: string[] } {
  const runs: LabelledRun[] = [];
  const [repeats, strays] = [new RowTally(), new RowTally()];
  const notes = new Set<string>();
  for (const [label, rows] of data.groups) {
    if (isNewestFirst(rows, data.times)) {
      rows.reverse();
      notes.add('The rows were newest first, and were turned round.');
    }
    let pieces = splitAtRestarts(rows, data.times);
    if (isShuffled(rows, data.times)) {
      pieces = [rows];
      notes.add('The rows were in no order, and were sorted by time.');
    } else {
      for (const piece of pieces) {
        piece.forEach(
          (row, i) => data.times[row] < data.times[piece[i - 1]] && strays.add(data.rowNumbers[row]),
        );
      }
    }
    if (runs.length + pieces.length > MOST_RUNS) {
      throw new InputError(
        `It has more runs than the limit of ${formatCount(MOST_RUNS)}. Check the time and run columns.`,
      );
    }
    for (const piece of pieces) runs.push({ label, ...gatherRun(piece, data, names, repeats) });
  }
  if (runs.length > data.groups.size) {
    notes.add(`Time starts again, so the rows were read as ${formatCount(runs.length)} runs.`);
  }
  return {
    runs,
    notes: [
      ...notes,
      ...strays.note('row', 'with an earlier time than the row before', 'sorted into place'),
      ...repeats.note('row', 'repeating an earlier time', 'counted once'),
    ],
  };
}

function isNewestFirst(rows: number[], times: Float64Array): boolean {
  let balance = 0;
  for (let i = 1; i < rows.length; i++) balance += Math.sign(times[rows[i]] - times[rows[i - 1]]);
  return balance < 0;
}

function isShuffled(rows: number[], times: Float64Array): boolean {
  const turns = rows.filter((row, i) => times[row] < times[rows[i - 1]]).length;
  if (turns < 3 || rows.length > SHORTEST_TYPICAL_RUN * turns) return false;
  return new Set(rows.map((row) => times[row])).size > 0.9 * rows.length;
}

/** A step back in time starts a run, unless it is a single row that is out of place. */
function splitAtRestarts(rows: number[], times: Float64Array): number[][] {
  const at = (i: number) => times[rows[i]];
  const pieces: number[][] = [];
  let start = 0;
  for (let i = 1; i < rows.length; i++) {
    if (at(i) >= at(i - 1)) continue;
    const isAlone = !(at(i + 1) >= at(i));
    const isSlip = i - start > 2 && at(i) > at(start) && (at(i + 1) > at(i - 1) || at(i) > at(i - 2));
    if (isAlone || isSlip) continue;
    pieces.push(rows.slice(start, i));
    start = i;
  }
  return [...pieces, rows.slice(start)];
}

/** Rows at one time become one, which is a mistake only if they disagree. */
function gatherRun(rows: number[], data: Measurements, names: string[], repeats: RowTally): DataRun {
  rows.sort((a, b) => data.times[a] - data.times[b] || a - b);
  const times = new Float64Array(rows.length);
  const columns = data.columns.map(() => new Float64Array(rows.length).fill(NaN));
  let count = 0;
  let firstAtTime = 0;
  for (const row of rows) {
    if (count > 0 && data.times[row] === times[count - 1]) repeats.add(data.rowNumbers[row]);
    else [firstAtTime, times[count++]] = [row, data.times[row]];
    columns.forEach((values, c) => {
      const [known, value] = [values[count - 1], data.columns[c][row]];
      if (Number.isNaN(known)) values[count - 1] = value;
      else if (value !== known && !Number.isNaN(value)) {
        throw new InputError(
          `Row ${data.rowNumbers[row]} has the same time as row ${data.rowNumbers[firstAtTime]}, but ${quoted(names[c])} is ${value} in one and ${known} in the other. Remove one, or add a column named run if they are separate experiments. If time is split over two columns, such as year and month, join them.`,
        );
      }
    });
  }
  return { times: times.subarray(0, count), columns: columns.map((values) => values.subarray(0, count)) };
}
