import type { Grid } from '../../numerics/grid.ts';
import type { Heading } from '../../tables/names.ts';
import type { Column } from '../../tables/survey.ts';
import type { TableReport } from '../../tables/types.ts';

type Named = Pick<Heading, 'name' | 'unit'>;

/** A field as its file has it. Its axes may run in any order, and may have points where nothing was measured. */
export interface RawField extends Grid {
  variables: string[];
  /** For time, and then each axis of space. */
  headings: Named[];
  /** The columns of a long table that time was read from, and what turns a date into its count. */
  clock?: { columns: Column[]; fromSeconds(seconds: number): number };
  notes: string[];
}

/** Hears how the file was understood, before anything can go wrong with that. */
export type OnReport = (report: TableReport) => void;

/** What `time` says of a matrix or an array: that each row, or first index, is one time, or that each column, or last index, is. */
export const TIME_SIDES = ['rows', 'columns'];

export const WHICH_SIDE = 'say whether each row or each column is one time (--time rows or --time columns)';

/** The names that a position usually has. */
export function isPositionName(name: string): boolean {
  return /^([xyz]{1,2}s?|r|pos|position|space|depth|distance)([\s_].*)?$/i.test(name);
}
