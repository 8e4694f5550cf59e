/** Input past one of these is refused at once. */
export const LIMITS = {
  pool: 50_000,
  budget: 2_000,
  readings: 10_000,
  members: 1_000,
  repeats: 1_000,
  libraryTerms: 130,
  variables: 8,
  equationCharacters: 2_000,
  equationDepth: 50,
  tableBytes: 100_000_000,
  tableRows: 1_000_000,
  fieldValues: 5_000_000,
  coupledFields: 3,
  captionCharacters: 300,
  tourSteps: 100,
  tourBytes: 10_000_000,
  boardGames: 1_000,
  boardCharacters: 1_000_000,
  linkCharacters: 64_000,
  linkUnpackedBytes: 2_000_000,
} as const;

/** A count with thousands separators, the same in every locale. */
export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

const LIST = new Intl.ListFormat('en-GB');

/** "a, b and c". */
export function listed(items: string[]): string {
  return LIST.format(items);
}
