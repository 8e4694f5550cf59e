import type { ModelSpace } from '../library/model.ts';

/** Noisy states along one trajectory: a state for each time, one after another. */
export interface Trajectory {
  times: Float64Array;
  states: Float64Array;
}

/** One noisy reading of u_t, with the library's terms at the place where it was read. */
export interface FieldReading {
  terms: Float64Array;
  rate: number;
}

/** A linear regression: `design` is rows × terms, `targets` is rows × equations, both row by row. */
export interface Rows {
  count: number;
  design: Float64Array;
  targets: Float64Array;
}

/**
 * - `open`: more data is needed.
 * - `agreed`: the committee agrees (E-SINDy's stop), which is no promise of being right.
 * - `settled`: rival term sets are improbable and the residuals look like noise.
 * - `library-short`: no model in the library explains the data.
 */
export type Verdict = 'open' | 'agreed' | 'settled' | 'library-short';

export interface Rival {
  coefficients: Float64Array;
  probability: number;
}

/** What a fitter believes. Every flat array is laid out as `ModelSpace` says, and is finite. */
export interface Estimate {
  coefficients: Float64Array;
  /** The ends of the 95% intervals. */
  low: Float64Array;
  high: Float64Array;
  /** How likely each term is to belong, from 0 to 1. */
  inclusion: Float64Array;
  /** The leading term sets, most probable first. The chosen model may be among them. */
  rivals: Rival[];
  verdict: Verdict;
  /** The estimated noise of each variable, where the method has one. */
  noise?: number[];
  /** Sentences for the user, such as that a fit diverged. */
  notes: string[];
  /**
   * The committee's second moment about its centre, summed over equations (terms × terms), so that its
   * disagreement where the library's values are θ is θᵀ · spread · θ.
   */
  spread(): Float64Array;
  /** The committee itself: models whose differences show what is still undecided. */
  members(): Float64Array[];
}

/** Turns measurements into estimates. It is given nothing else, and above all not the truth. */
export interface Fitter<Measurement, Result extends Estimate = Estimate> {
  /** Adds the measurements to all earlier ones, and refits. */
  observe(measurements: Measurement[]): Result;
}

/** A sparse regression problem in Gram form: minimise ½ cᵀ G c − bᵀ c with few non-zero entries. */
export interface GramProblem {
  size: number;
  /** G = ΘᵀΘ, size × size. Solvers read only its lower triangle, and never change it. */
  gram: Float64Array;
  /** b = Θᵀy. */
  moments: Float64Array;
}

/** Writes the sparse solution into `out`. A solver is made for one size and reuses its scratch space. */
export type SparseSolver = (problem: GramProblem, threshold: number, out: Float64Array) => void;

/** Turns one trajectory into regression rows. */
export type RowBuilder = (space: ModelSpace, trajectory: Trajectory) => Rows;
