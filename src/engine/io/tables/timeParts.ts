// A time that is split over columns, such as year, month and day.
import { readMonthName } from './dates.ts';
import { nameKey, RANK, timeRank } from './names.ts';
import { breaksTies } from './steps.ts';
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
  const isClock = ({ kind, name }: Column) => kind === 'clock' && timeRank(name) > RANK.none;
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
    if (isWithin && (parts.length > 1 || breaksTies(values, headTimes(parts)))) parts.push(part);
  }
  if (clock && timePartOf(parts.at(-1) ?? clock) === 'day') parts.push(clock);
  return parts.includes(time) ? parts : [time];
}

function secondsOfPart(column: Column): number[] {
  const part = timePartOf(column);
  if (!part) return headValues(column);
  const values = column.kind === 'text' ? column.head.map(readNamedPart) : headValues(column);
  return values.map((value) => value * TIME_PARTS[part].seconds);
}
