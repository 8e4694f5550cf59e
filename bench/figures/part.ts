export interface Context {
  /** How many seeds to use where the protocol asks for `count`. */
  repeats(count: number): number;
  threads: number;
  /** The folder of PySINDy's example fields. */
  mat?: string;
  /** The folder of other people's tables and flows, as bench/data/README.md lists them. */
  data?: string;
}

/** Markdown for each block of the docs that a part fills, by the block's name. */
export type Blocks = Record<string, string>;

export type Part = (context: Context) => Blocks | Promise<Blocks>;

export type Row = (string | number)[];

export function table(columns: string[], rows: Row[]): string {
  return [columns, columns.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const seeds = (count: number): number[] => Array.from({ length: count }, (_, i) => i + 1);

export const countOf = <Item>(items: Item[], test: (item: Item) => boolean): string =>
  `${items.filter(test).length} of ${items.length}`;
