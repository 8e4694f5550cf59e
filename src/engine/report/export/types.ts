import type { Forecast } from '../types.ts';
import type { Intervals, Model, ModelSpace, Parameter } from '../../law/model.ts';

/** A cubic from each time to the next, in the time since the former, with its highest power first. */
export interface InputCurve {
  /** Counted from the start of the simulation. */
  times: number[];
  cubics: number[][];
}

/** What an exported script should simulate. */
export interface Simulation {
  /** A value for each of the space's variables. */
  start: number[];
  from: number;
  to: number;
  /** The time that one step of a map takes. The default is 1. */
  step?: number;
  /** The size of the smallest variable, which sets the tolerance. */
  scale?: number;
  /** In the order of the library's symbols. One that is left out is zero. */
  inputs?: (InputCurve | undefined)[];
  /** For a start inside a record: its earlier times, and the state at each. Without it, each variable held its first value. */
  before?: { times: number[]; states: number[][] };
  /** What is added to each variable, at times that count from the start. */
  doses?: { time: number; jump: number[] }[];
}

/** With `times` and `paths`, it is a prediction. */
export interface Exportable extends Partial<Forecast> {
  space: ModelSpace;
  model: Model;
  intervals?: Intervals;
  parameters?: Record<string, Parameter>;
  undetermined?: string[];
  /** The variables whose equations the data cannot determine. */
  unknowable?: string[];
  simulation?: Simulation;
}
