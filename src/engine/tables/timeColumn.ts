import { readMonthName } from './dates.ts';
import { isIndexHeading, isOnlyTime, isRowNumberName, nameKey, timeRank } from './names.ts';
import type { Column } from './survey.ts';
import { headValues } from './values.ts';

/** The parts that a time may be split into, each with its length in seconds and the most that it counts to. */
export const TIME_PARTS = {
  // A year of twelve long months is enough to put rows in order.
  year: { pattern: /^(years?|yr|jahr|année|año)$/, seconds: 372 * 86_400, most: Infinity },
  quarter: { pattern: /^(quarter|qtr)$/, seconds: 93 * 86_400, most: 4 },
  month: { pattern: /^(month|mon|mo|monat|mois|mes)$/, seconds: 31 * 86_400, most: 12 },
  day: { pattern: /^(days?|doy|tag|jour|día)$/, seconds: 86_400, most: 366 },
  hour: { pattern: /^(hours?|hr)$/, seconds: 3600, most: 23.99 },
  minute: { pattern: /^(minutes?|min)$/, seconds: 60, most: 59.99 },
  second: { pattern: /^(seconds?|sec)$/, seconds: 1, most: 59.999_999 },
};
export type TimePart = keyof typeof TIME_PARTS;

export function timePartOf({ name, kind }: Column): TimePart | undefined {
  if (kind === 'date' || kind === 'clock') return undefined;
  return (Object.keys(TIME_PARTS) as TimePart[]).find((part) => TIME_PARTS[part].pattern.test(nameKey(name)));
}

/** A month by its name or a quarter such as Q3, or else NaN. */
export function readNamedPart(cell: string): number {
  return /^q[1-4]$/i.test(cell) ? Number(cell[1]) : readMonthName(cell);
}

/** Numbers that rise and fall with the time of the first rows. */
export function headTimes(parts: Column[]): number[] {
  const lists = parts.map(secondsOfPart);
  return (lists[0] ?? []).map((_, row) => lists.reduce((total, list) => total + list[row], 0));
}

/** The column together with any others that its time is split over, such as month and day, longest part first. */
export function withOtherParts(time: Column, others: Column[]): Column[] {
  const isDay = ({ kind, examples }: Column) => kind === 'date' && !examples[0].includes(':');
  const isClock = ({ kind, name }: Column) => kind === 'clock' && timeRank(name) > 0;
  const all = [time, ...others];
  const [date, clock] = [all.find(isDay), all.find(isClock)];
  if (date && clock) return time === date || time === clock ? [date, clock] : [time];
  const lengthOf = (column: Column) => TIME_PARTS[timePartOf(column) ?? 'day'].seconds;
  const [longest, ...shorter] = [
    ...(date ? [date] : []),
    ...all.filter((column) => timePartOf(column) && (!date || lengthOf(column) < lengthOf(date))),
  ].sort((a, b) => lengthOf(b) - lengthOf(a));
  const parts = longest ? [longest] : [];
  for (const part of shorter) {
    const { most, seconds } = TIME_PARTS[timePartOf(part)!];
    const values = secondsOfPart(part);
    // Hours that only restate the days, and so pass 24, are no part of them.
    const isWithin = !values.some((value) => value > most * seconds);
    if (isWithin && (parts.length > 1 || partsTies(values, headTimes(parts)))) parts.push(part);
  }
  if (clock && timePartOf(parts.at(-1) ?? clock) === 'day') parts.push(clock);
  return parts.includes(time) ? parts : [time];
}

/**
 * The columns that hold time, if the table leaves no doubt. Otherwise `time` is empty, and `candidates` are
 * those to ask about.
 */
export function guessTime(columns: Column[], hasHeader: boolean): { time: Column[]; candidates: Column[] } {
  const filled = columns.filter(({ kind }) => kind !== 'empty');
  const take = (column: Column) =>
    withOtherParts(
      column,
      columns.filter((other) => other !== column),
    );
  const rank = ({ kind, name }: Column) =>
    kind === 'date' ? Math.max(5, timeRank(name)) : kind === 'text' ? 0 : timeRank(name);
  const named = filled.filter(
    (column) => rank(column) > 2 || (column.kind === 'clock' && column === filled[0]),
  );
  if (named.length > 0) {
    // A subject's age beside the day of each visit, or a reaction time beside the date, does not advance.
    const advancing = named.filter((column) => advances(headTimes(take(column))));
    const [best, ...others] = (advancing.length > 0 ? advancing : named).sort((a, b) => rank(b) - rank(a));
    const time = take(best);
    const times = headTimes(time);
    const rivals = others.filter((column) => {
      const values = headTimes(take(column));
      const isRival = rank(column) === rank(best) || partsTies(values, times);
      return isRival && !time.includes(column) && !isProportional(values, times);
    });
    return rivals.length > 0 ? { time: [], candidates: [best, ...rivals] } : { time, candidates: [] };
  }
  // A name such as "Time" over text that is no time: reading it will say what is wrong with the cells.
  const unread = filled.find(({ name }) => isOnlyTime(name));
  if (unread) return { time: [unread], candidates: [] };

  const usable = filled.filter((column) => column.kind !== 'text' && !isIndex(column, hasHeader));
  const candidates = usable.filter((column) => onlyRises(headValues(column)) || evenStep(headValues(column)));
  const time = plainChoice(candidates, usable, hasHeader);
  return time ? { time: [time], candidates: [] } : { time: [], candidates };
}

/** Row numbers, by their heading. A data frame's index that is not whole numbers holds something else. */
export function isIndex(column: Column, hasHeader: boolean): boolean {
  if (isRowNumberName(column.name)) return countsRows(column) || onlyRises(headValues(column));
  const isHeadedSo =
    hasHeader && isIndexHeading(column.written) && (column.written !== '' || column.index === 0);
  return isHeadedSo && column.kind === 'number' && headValues(column).every((value) => !(value % 1));
}

/** 1, 2, 3 or 0, 1, 2 in every row, perhaps starting again where the `times` do, if those are known. */
export function countsRows(column: Column, times: number[] = []): boolean {
  const counts = (list: number[], at: number[]) =>
    (list[0] === 0 || list[0] === 1) &&
    list.every(
      (value, i) =>
        !i ||
        value === list[i - 1] + 1 ||
        (value === list[0] && list[i - 1] > value + 1 && !(at[i] > at[i - 1])),
    );
  const values = headValues(column);
  return counts(values, times) || counts(values.toReversed(), times.toReversed());
}

/** Where no name says so outright, a column is time only if no other has as good a claim. */
function plainChoice(candidates: Column[], usable: Column[], hasHeader: boolean): Column | undefined {
  const [first] = candidates;
  if (!first || usable.length < 2) return undefined;
  const isEven = (column: Column) => evenStep(headValues(column)) !== undefined;
  const hinted = candidates.filter(({ name }) => timeRank(name) === 2);
  if (hinted.length === 1) return hinted[0];
  // Where columns have no names, time comes first by custom.
  const isHinted = timeRank(first.name) > 0 || (first === usable[0] && isIndexHeading(first.written));
  const mayCountRows = !timeRank(first.name) && countsRows(first);
  if (candidates.length > 1) {
    return isHinted && isEven(first) && !mayCountRows && !candidates.slice(1).some(isEven)
      ? first
      : undefined;
  }
  return isHinted || (first === usable[0] && isEven(first) && !(hasHeader && mayCountRows))
    ? first
    : undefined;
}

function secondsOfPart(column: Column): number[] {
  const part = timePartOf(column);
  if (!part) return headValues(column);
  const values = column.kind === 'text' ? column.head.map(readNamedPart) : headValues(column);
  return values.map((value) => value * TIME_PARTS[part].seconds);
}

function stepsOf(values: number[]): number[] {
  const known = values.filter(Number.isFinite);
  return known.slice(1).map((value, i) => value - known[i]);
}

/** Runs of three rows take two steps forward for each one back. */
function advances(values: number[]): boolean {
  const steps = stepsOf(values);
  const [up, down] = [steps.filter((step) => step > 0).length, steps.filter((step) => step < 0).length];
  return up !== down && Math.max(up, down) >= 2 * Math.min(up, down);
}

/** It never falls, except more than half of the way back, as where a new run starts. */
function onlyRises(values: number[]): boolean {
  const known = values.filter(Number.isFinite);
  const least = known.reduce((a, b) => Math.min(a, b), Infinity);
  const falls = known.flatMap((value, i) => (value < known[i - 1] ? i : []));
  const rises = stepsOf(known).filter((step) => step > 0).length;
  return rises > 2 * falls.length && falls.every((i) => 2 * known[i] < least + known[i - 1]);
}

/** The one step by which it advances, in either direction, within each run. */
function evenStep(values: number[]): number | undefined {
  const steps = stepsOf(values).filter(Boolean);
  const onward = steps.filter((step) => step * steps[0] > 0);
  const isEven = onward.every((step) => Math.abs(step - steps[0]) < 1e-6 * Math.abs(steps[0]));
  return isEven && onward.length > 2 && onward.length > 2 * (steps.length - onward.length)
    ? steps[0]
    : undefined;
}

/** Whether the values tell apart any neighbouring rows that have the same time. */
function partsTies(values: number[], times: number[]): boolean {
  return times.some((time, i) => time === times[i - 1] && Math.abs(values[i] - values[i - 1]) > 0);
}

/** The same time in another unit, or from another start, to within rounding. */
function isProportional(values: number[], times: number[]): boolean {
  const rows = times.flatMap((time, i) => (Number.isFinite(time + values[i]) ? i : []));
  const far = rows.reduce(
    (best, i) => (Math.abs(times[i] - times[rows[0]]) > Math.abs(times[best] - times[rows[0]]) ? i : best),
    rows[0],
  );
  const share = (list: number[], i: number) => (list[i] - list[rows[0]]) / (list[far] - list[rows[0]]);
  return rows.every((i) => Math.abs(share(values, i) - share(times, i)) < 0.01);
}
