import { InputError, quoted } from '../../errors.ts';
import { isOnlyTime, nameKey, RANK, splitUnit, timeRank } from './names.ts';

/** Runs that lie side by side, as a table with one run below the other. */
export interface SideBySide {
  /** Each name once, and last a column for the label of the run. */
  header: string[];
  blocks: {
    label: string;
    /** For each name, the column that holds it in this block, or -1. */
    sources: number[];
    /** The columns that no other block reads. Where they are all empty, the run has no row. */
    own: number[];
  }[];
  /** The blocks hold different variables of one run, each with its own times. */
  isOneRun: boolean;
}

interface Block {
  label: string;
  /** Headings without the label, by column. */
  headings: Map<number, string>;
}

const RUN_TAG =
  /(?:^|[^a-z])((?:run|trial|data ?set|rep|replicate|subject|lauf|versuch|essai)[ _#.-]{0,3}\d+)/i;

/** `groups` is the row over the header. */
export function findSideBySide(header: string[], groups?: string[]): SideBySide | undefined {
  const headings = groups && new Set(header).size < header.length ? withGroups(header, groups) : header;
  const blocks = blocksWithOwnTimes(headings) ?? blocksByTag(headings);
  if (!blocks) return undefined;
  const taken = new Set(blocks.flatMap((block) => [...block.headings.keys()]));
  const shared = headings.flatMap((heading, i) =>
    taken.has(i) || (i > 0 && !heading) ? [] : [[i, heading] as const],
  );
  const columns = blocks.map(
    (block) =>
      new Map([...shared, ...block.headings].map(([i, heading]) => [keyOf(heading), { i, heading }])),
  );
  const names = new Map<string, string>();
  for (const [key, { heading }] of columns.flatMap((block) => [...block])) {
    if (!names.has(key)) names.set(key, heading);
    checkSameUnit(names.get(key)!, heading);
  }
  // Two columns of one name in a block would lose one of them.
  if (columns.some(({ size }, b) => size < shared.length + blocks[b].headings.size)) return undefined;
  const measured = blocks.flatMap((block) =>
    [...block.headings.values()].filter((heading) => !isOnlyTime(heading)),
  );
  const isOneRun = new Set(measured.map(keyOf)).size === measured.length;
  if (isOneRun && !blocks.every((block) => [...block.headings.values()].some(isOnlyTime))) return undefined;
  const areLabelled = new Set(blocks.map(({ label }) => label).filter(Boolean)).size === blocks.length;
  return {
    header: isOneRun ? [...names.values()] : [...names.values(), 'run'],
    blocks: blocks.map((block, b) => ({
      label: isOneRun ? '' : areLabelled ? block.label : String(b + 1),
      sources: [...names.keys()].map((key) => columns[b].get(key)?.i ?? -1),
      own: [...block.headings.keys()],
    })),
    isOneRun,
  };
}

/** A group's name is written once, over its first column. */
function withGroups(header: string[], groups: string[]): string[] {
  let group = '';
  return header.map((heading, i) => {
    group = groups[i] || group;
    return group && heading ? `${group}: ${heading}` : heading;
  });
}

/** Each block starts with a column of times, and its label is whatever all its headings have in common. */
function blocksWithOwnTimes(headings: string[]): Block[] | undefined {
  const isTimeLike = (heading = '') =>
    piecesOf(splitUnit(heading).name).some((piece) => timeRank(piece) >= RANK.period);
  const starts = headings.flatMap((heading, i) =>
    isTimeLike(heading) && !isTimeLike(headings[i - 1]) ? i : [],
  );
  if (starts.length < 2) return undefined;
  const blocks = starts.map((start, b) => {
    const cells = headings.slice(start, starts[b + 1]);
    const columns = cells.flatMap((heading, i) => (heading ? start + i : []));
    const { label, rest } = withoutCommonEnds(cells.filter(Boolean));
    // The times of Time 1, Temperature, Time 2, Pressure are numbered, but nothing else is.
    rest[0] = rest[0].replace(/[\s_.#]*\d+(?=$|\s*[([])/, '');
    return { label, headings: new Map(columns.map((column, i) => [column, rest[i]])) };
  });
  const times = blocks.map((block, b) => block.headings.get(starts[b])!);
  const areAlike = times.every((time) => keyOf(time) === keyOf(times[0]) && timeRank(time) >= RANK.mentioned);
  return areAlike && blocks.every((block) => block.headings.size > 1) ? blocks : undefined;
}

/** Headings such as "Run 2: x" or "rep3" say which run they belong to, and the other columns serve all. */
function blocksByTag(headings: string[]): Block[] | undefined {
  const blocks = new Map<string, Block>();
  headings.forEach((heading, i) => {
    const label = RUN_TAG.exec(heading)?.[1];
    if (!label) return;
    if (!blocks.has(label)) blocks.set(label, { label, headings: new Map() });
    const rest = trimMarks(heading.replace(label, '').replace(/\(\)|\[\]/, ''));
    blocks.get(label)!.headings.set(i, /^($|[([])/.test(rest) ? `value ${rest}`.trim() : rest);
  });
  return blocks.size > 1 ? [...blocks.values()] : undefined;
}

/** Takes off the start and the end that all share, before or after any unit: "Run 1: ", ".1", "_A". */
function withoutCommonEnds(headings: string[]): { label: string; rest: string[] } {
  // The readr package numbers each column, not each block.
  const split = headings.map((heading) => splitUnit(heading.replace(/\.\.\.\d+$/, '')));
  const lists = split.map(({ name }) => piecesOf(name));
  const shortest = Math.min(...lists.map(({ length }) => length));
  const isCommon = (at: number) => lists.every((pieces) => pieces.at(at) === lists[0].at(at));
  let [before, after] = [0, 0];
  while (before + 1 < shortest && isCommon(before)) before++;
  while (before + after + 1 < shortest && isCommon(-after - 1)) after++;
  return {
    label: trimMarks(lists[0].toSpliced(before, lists[0].length - before - after).join('')),
    rest: lists.map((pieces, i) => {
      const name = trimMarks(pieces.slice(before, pieces.length - after).join(''));
      return split[i].unit ? `${name} (${split[i].unit})` : name;
    }),
  };
}

/** Words, numbers, units in brackets, and the single marks between them. */
function piecesOf(heading: string): string[] {
  return heading.match(/\([^()]*\)|\[[^[\]]*\]|\p{Letter}+|\d+|./gsu) ?? [];
}

function trimMarks(text: string): string {
  return text.replace(/^[\s:_.,-]+/, '').replace(/[\s:_.,-]{1,9}$/, '');
}

function keyOf(heading: string): string {
  const { name } = splitUnit(heading);
  // T and t may be temperature and time.
  return name.length > 1 ? nameKey(name) : name;
}

function checkSameUnit(first: string, other: string): void {
  const [a, b] = [first, other].map((heading) => splitUnit(heading).unit);
  if (!a || !b || nameKey(a) === nameKey(b)) return;
  throw new InputError(
    `It has ${quoted(first)} in one run and ${quoted(other)} in another. Use the same units in every run.`,
  );
}
