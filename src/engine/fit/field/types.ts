import type { FitResult } from '../../report/types.ts';

/** A field and its model's simulation, thinned to a size that a chart can draw. */
export interface FieldDrawing {
  axes: number[][];
  /** For each variable, laid out as a field's values are. Null marks a value that is missing, or was never reached. */
  measured: (number | null)[][];
  simulated: (number | null)[][];
  /** Why the simulation is absent, stops early or was started again. */
  note?: string;
}

type Shared =
  | 'model'
  | 'intervals'
  | 'probability'
  | 'settled'
  | 'alternatives'
  | 'notes'
  | 'verdict'
  | 'summary'
  | 'advice';

/** Plain JSON, with every number finite and in the user's units. */
export interface FieldResult extends Pick<
  FitResult,
  Shared | 'inclusion' | 'resolution' | 'parameters' | 'space' | 'coefficients'
> {
  /** Tells it from the result for a table. */
  field: true;
  /** The standard deviation of each variable's noise. */
  noise: Record<string, number>;
  /** The share of each variable's rate that the model explains, leaving noise aside. */
  explained: Record<string, number>;
  /** Only if asked for. */
  drawing?: FieldDrawing;
}
