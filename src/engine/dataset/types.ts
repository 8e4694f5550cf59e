import type { Expression } from '../expression/syntax.ts';

/** One experiment: measurements that follow from one start. */
export interface DataRun {
  /** Ascending. Replicates share a time. */
  times: Float64Array;
  /** The variables and then the inputs, each as long as `times`. NaN marks a missing cell. */
  columns: Float64Array[];
  /** Names its own constants, as in `k[label]`. The default is its number. */
  label?: string;
  /** What sentences call it. The default is "run 2". */
  name?: string;
}

/** Measurements to find equations for. The names are any distinct texts. */
export interface Dataset {
  variables: string[];
  /** Columns that drive the system and get no equation. */
  inputs: string[];
  runs: DataRun[];
  /** What each of `variables` measures, in the model's variables. The default is the variable of its own name. */
  measures?: Expression[];
}
