import type { Grid } from '../../numerics/grid.ts';
import type { TableReport } from '../tables/types.ts';

/** Measurements over time and one or two axes of space. The axes are time and then space. */
export interface Field extends Grid {
  /** A name for each of `values`. */
  variables: string[];
  /** A letter for each axis of space, as in u_xx. The default is x and y. */
  letters?: string[];
}

export interface FieldReading {
  field: Field;
  /** What each axis is called, with its unit if it has one. */
  titles: string[];
  tables: TableReport[];
  /** Sentences on whatever was left out, renamed or assumed. */
  notes: string[];
}
