import { valueUnder } from '../../byName.ts';

export interface Heading {
  name: string;
  unit?: string;
  /** The cell as it was written, and empty if the column had no name. */
  written: string;
}

const words = (list: string) => new Set(list.split(' '));
const TIME = words(
  'time times timestamp datetime elapsed zeit temps tiempo tempo tijd tid aika czas čas время час χρόνος 時間 时间 時刻 시간 zaman زمن الوقت זמן समय',
);
const DATE = words('date dates datum fecha дата 日付 日期 날짜');
const PERIOD = words(
  'year years yr quarter month months week weeks day days hour hours hr hrs minute minutes mins second seconds sec secs millis micros age generation jahr tag année annee jour año día dia ano anno год день 年 日',
);
const UNIT = words(
  's ms us μs ns sec secs seconds min mins minutes h hr hrs hours d days yr years m cm mm km kg g mg rad deg v mv a ma k °c % mol hz n pa a.u. au',
);
/** Further units, which are too like other words to mark a row of units or a time. */
const OTHER_UNIT = words('°f ºc ºf ° l ml dm μm nm μg ng mmol μmol nmol μa kpa bar j w px');
const RUN = words('run runs segment trial trajectory traj experiment replicate episode lauf versuch essai');
const SUBJECT = words('subject subj id patient participant individual sample specimen well batch series rep');
const ROW_NUMBER = words('# index idx id row no no. nr frame obs');
const TOTAL = words('total totals sum summe gesamt 合計 合计 итого');
const STATISTIC = words('mean average avg median min max std sd count');
const FUNCTION = words('log log10 ln exp sin cos tan sqrt abs');

/** What names are matched by, so that letter case and full-width forms do not matter. */
export function nameKey(name: string): string {
  return name.normalize('NFKC').trim().toLowerCase();
}

/** What two spellings of one label have in common. */
export function labelKey(label: string): string {
  return nameKey(label).replace(/\s|\.(?!\d)/g, '');
}

/** The columns' names without their units, all different. */
export function readHeadings(cells: string[]): Heading[] {
  const written = cells.map((cell) => cell.replace(/\s+/g, ' '));
  const split = written.map(splitUnit);
  const uses = new Map<string, number>();
  for (const { name } of split) uses.set(name, (uses.get(name) ?? 0) + 1);
  const taken = new Set<string>();
  return split.map((heading, i) => {
    // In x(1), x(2) the brackets are all that tells the columns apart.
    const isShared = uses.get(heading.name)! > 1;
    let name = (isShared ? written[i] : heading.name) || `x${i + 1}`;
    while (taken.has(name)) name = `${name}_${i + 1}`;
    taken.add(name);
    return { name, unit: isShared ? undefined : heading.unit, written: written[i] };
  });
}

export function splitUnit(cell: string): { name: string; unit?: string } {
  const match = /^([^([（]+)[([（](.+)[)\]）]$/.exec(cell);
  if (!match || FUNCTION.has(match[1].toLowerCase())) return { name: cell };
  return { name: match[1].trim(), unit: match[2].trim() };
}

export const withUnit = (name: string, unit?: string) => (unit ? `${name} (${unit})` : name);

export const titleIn = (units: Record<string, string> = {}, name: string) =>
  withUnit(name, valueUnder(units, name));

/**
 * How surely a name means time. A capital T may be a temperature, h a height and step an input, so they are
 * only `possible`. "Reaction time" is `mentioned`, "time_s" is `withUnit`, and "year" is a `period`.
 */
export const RANK = { none: 0, possible: 1, mentioned: 2, withUnit: 3, period: 4, date: 5, time: 6 };

export function timeRank(cell: string): number {
  const { name } = splitUnit(cell);
  if (name === 'T') return RANK.possible;
  const key = nameKey(name);
  if (key === 't' || TIME.has(key)) return RANK.time;
  if (DATE.has(key)) return RANK.date;
  if (PERIOD.has(key)) return RANK.period;
  if (isTimeUnit(key) || key === 'step' || key === 'iteration') return RANK.possible;
  const parts = nameKey(name.replace(/([a-z])([A-Z])/g, '$1 $2')).split(/[\s_/,.-]+/);
  if (parts.length === 2 && isTimeUnit(parts[0]) && parts[1] === 'elapsed') return RANK.withUnit;
  if ((parts[0] === 't' || parts[0] === 'age' || TIME.has(parts[0])) && UNIT.has(parts.at(-1)!))
    return name.startsWith('T_') ? RANK.possible : RANK.withUnit;
  return parts.some((part) => TIME.has(part) || DATE.has(part)) ? RANK.mentioned : RANK.none;
}

const TIME_UNITS: Record<string, RegExp> = {
  microseconds: /^(us|μs|micros(econds)?)$/,
  milliseconds: /^(ms|msec|millis(econds)?)$/,
  seconds: /^(s|secs?|seconds?)$/,
  minutes: /^(mins?|minutes?)$/,
  hours: /^(h|hrs?|hours?)$/,
  days: /^(d|days?)$/,
  weeks: /^(wks?|weeks?)$/,
  months: /^months?$/,
  years: /^(yrs?|years?)$/,
};

export function isTimeUnit(key: string): boolean {
  return Object.values(TIME_UNITS).some((pattern) => pattern.test(key));
}

/** The unit that a time column's heading states, as in "t (min)", "time_s" or "hours". */
export function timeUnitOf({ name, unit }: Heading): string | undefined {
  const stated = nameKey(unit ?? name)
    .replace(/[\s_]elapsed$/, '')
    .split(/[\s_/,.-]+/)
    .at(-1)!;
  return Object.keys(TIME_UNITS).find((known) => TIME_UNITS[known].test(stated));
}

/** A name that can mean nothing but time, so that the column is no variable even if another is the time. */
export function isOnlyTime(name: string): boolean {
  return timeRank(name) >= RANK.withUnit;
}

export function isDateName(name: string): boolean {
  return DATE.has(nameKey(name)) || nameKey(name) === 'day';
}

const NUMBERING = /[\s_.-]{0,3}(id|no\.?|nr|num|number|name|index|#)$/;

export function isRunName(name: string): boolean {
  return RUN.has(nameKey(name).replace(NUMBERING, ''));
}

/** A name for whatever each run was measured on, such as Subject or mouse_id. */
export function isSubjectName(name: string): boolean {
  const key = nameKey(name);
  return SUBJECT.has(key) || SUBJECT.has(key.replace(NUMBERING, '')) || /[\s_.]id$/.test(key);
}

export function isRowNumberName(name: string): boolean {
  return ROW_NUMBER.has(nameKey(name));
}

/** What R and pandas write over a data frame's index. */
export function isIndexHeading(written: string): boolean {
  return /^(|row[._ ]?names?|unnamed: \d+(\.\d+)?|\.\.\.1|level_0)$/i.test(written);
}

export function isUnit(cell: string): boolean {
  return /^[([].*[)\]]$|^:?-+:?$/.test(cell) || cell.split('/').every((part) => UNIT.has(nameKey(part)));
}

/** Such as "cm", "m/s²" or "mol dm-3". */
export function isKnownUnit(text: string): boolean {
  return nameKey(text)
    .split(/[ /*·]+/)
    .map((part) => part.replace(/\^?[-−]?\d$/, ''))
    .every((symbol) => UNIT.has(symbol) || OTHER_UNIT.has(symbol));
}

/** The label of a row that sums up the rows above it. Among labels of runs, "max" may be just another. */
export function isSummaryLabel(cell: string, amongLabels: boolean): boolean {
  const key = cell.toLowerCase().replace(/^(grand |sub)|:$/g, '');
  return TOTAL.has(key) || (!amongLabels && STATISTIC.has(key));
}
