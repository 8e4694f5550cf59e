import type { ModelSpace } from '../../library/model.ts';
import type { TermPrior } from '../selection/types.ts';

/** A stretch of measurements without gaps. Arrays of states hold one row after another. */
export interface Track {
  times: Float64Array;
  values: Float64Array;
  /** How many measurements each value is worth. Zero marks a value that was not measured. */
  weights: Float64Array;
  /** A smooth curve through the values, drawn without any model, and its slopes. */
  sketch: Float64Array;
  slopes: Float64Array;
  /** For each step and input, the four coefficients of a cubic in the share of the step gone by. */
  inputs: Float64Array;
}

/** Each variable's two kinds of error. */
export interface Noise {
  /** The variance of a measurement. */
  measurement: Float64Array;
  /** The variance that whatever the model lacks adds to the state in unit time. */
  drift: Float64Array;
}

export interface Problem {
  space: ModelSpace;
  tracks: Track[];
  prior: TermPrior;
  /** Coefficients known in advance, such as the 1 in x' = v. Their cost in `prior` is infinite. */
  known: Float64Array;
  /** Each variable's standard deviation. */
  scales: Float64Array;
  /** The least standard deviation that each variable's noise can have. */
  floors: Float64Array;
  /** The time in which the state typically moves by one standard deviation. */
  pace: number;
  /** The typical time between rows. */
  step: number;
}

/** How evidence is weighed. Scores can be compared only under one weighing. */
export interface Weighing {
  noise: Noise;
  /** Each coefficient's prior standard deviation. */
  widths: Float64Array;
  /** How many values it takes to say as much as one independent value. */
  redundancy: number;
}

/**
 * The model's steps from row to row, to first order about a path. If the state is off the path by d and the
 * coefficients change by c, the next state is off the path by flow · d + drive · (c, 1).
 */
export interface Steps {
  path: Float64Array;
  /** How many coefficients may change. */
  columns: number;
  /** variables × variables for each step. */
  flow: Float64Array;
  /** variables × (columns + 1) for each step. */
  drive: Float64Array;
}
