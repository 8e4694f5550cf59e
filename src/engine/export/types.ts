import type { Intervals, Model, ModelSpace } from '../model/model.ts';

/** What an exported script should simulate. */
export interface Simulation {
  /** A value for each of the space's variables. */
  start: number[];
  from: number;
  to: number;
  /** The measured inputs, in the order of the library's symbols. Straight lines join their samples. */
  inputs?: { times: ArrayLike<number>; values: ArrayLike<number> }[];
}

export interface Exportable {
  space: ModelSpace;
  model: Model;
  intervals?: Intervals;
  simulation?: Simulation;
  /** A partial differential equation, whose symbols are u, u_x and so on. */
  field?: boolean;
}
