import type { DateOrder } from './types.ts';

export const SECONDS_A_DAY = 86_400;

const SPREADSHEET_DAY_OF_1970 = 25_569;

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const CLOCK = /^(?:(\d+) days?,? )?(\d{1,4}):([0-5]\d)(?::([0-5]\d))?(?:[.,](\d+))? ?([ap]m)?$/i;
const DATE_AND_CLOCK =
  /^(.{6,20}?)(?:T|,? )(\d{1,2}:[\d:.,]+(?: ?[ap]m)?) ?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)|-(\d\d)|年(\d\d?)月(\d\d?)日)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;
const MONTH_NAME = /^(?:(\d\d?)\.?[ -])?([a-z]{3,9})\.?[ -](?:(\d\d?),? )?(\d{4}|\d\d)$/i;

/** Seconds since 1970, or NaN. A time with no offset counts as UTC, so no machine's zone affects it. */
export function readDate(cell: string, order: DateOrder): number {
  const timed = DATE_AND_CLOCK.exec(cell);
  if (!timed) return readDay(cell, order);
  const [, day, clock, sign, hours, minutes = '0'] = timed;
  const offset = sign ? (sign === '-' ? -60 : 60) * (60 * Number(hours) + Number(minutes)) : 0;
  return readDay(day, order) + readClock(clock) - offset;
}

/** Seconds, or NaN. 10:30 is hours and minutes, while 10:30.5 is minutes and seconds. */
export function readClock(cell: string): number {
  const match = CLOCK.exec(cell);
  if (!match) return NaN;
  const [, days = '0', first, second, third, fraction, half] = match;
  const part = fraction ? Number(`0.${fraction}`) : 0;
  if (fraction && !third) return 60 * Number(first) + Number(second) + part;
  const hours = half ? (Number(first) % 12) + (/p/i.test(half) ? 12 : 0) : Number(first);
  return SECONDS_A_DAY * Number(days) + 3600 * hours + 60 * Number(second) + Number(third ?? 0) + part;
}

/** As `numberStyle`, for the order of day and month. */
export function dateStyle(cell: string): DateOrder | 'either' | 'unclear' | undefined {
  const dayFirst = readDate(cell, 'day-first');
  const monthFirst = /^\d{4}/.test(cell) ? dayFirst : readDate(cell, 'month-first');
  if (Number.isNaN(dayFirst)) return Number.isNaN(monthFirst) ? undefined : 'month-first';
  return Number.isNaN(monthFirst) ? 'day-first' : dayFirst === monthFirst ? 'either' : 'unclear';
}

/** The seconds of a date written as one number, 20240131 or a spreadsheet's 45322, or NaN. */
export function readCompactDate(number: number): number {
  if (number > 10_000 && number < 100_000)
    return Math.round((number - SPREADSHEET_DAY_OF_1970) * SECONDS_A_DAY * 1000) / 1000;
  if (!Number.isInteger(number) || number < 16_000_101 || number > 22_001_231) return NaN;
  return secondsOf(Math.floor(number / 10_000), Math.floor(number / 100) % 100, number % 100);
}

function readDay(text: string, order: DateOrder): number {
  let match = YEAR_FIRST.exec(text);
  if (match) return secondsOf(+match[1], +(match[3] ?? match[5] ?? match[6]), +(match[4] ?? match[7] ?? 1));
  if ((match = YEAR_LAST.exec(text))) {
    // No country writes the month first with points.
    const dayFirst = order === 'day-first' || match[2] === '.';
    return secondsOf(fullYear(match[4]), +match[dayFirst ? 3 : 1], +match[dayFirst ? 1 : 3]);
  }
  // Jan 24 could be a day or a year.
  if (!(match = MONTH_NAME.exec(text)) || (match[4].length < 4 && !match[1] && !match[3])) return NaN;
  return secondsOf(fullYear(match[4]), readMonthName(match[2]), +(match[1] ?? match[3] ?? 1));
}

/** Two digits stand for 1969 to 2068, as in POSIX. */
function fullYear(digits: string): number {
  return Number(digits) + (digits.length === 4 ? 0 : Number(digits) < 69 ? 2000 : 1900);
}

/** From 1 to 12, or NaN. */
export function readMonthName(cell: string): number {
  const name = cell.toLowerCase();
  return (name.length > 2 && MONTHS.findIndex((month) => month.startsWith(name)) + 1) || NaN;
}

export function secondsOf(year: number, month: number, day: number): number {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() / 1000 : NaN;
}
