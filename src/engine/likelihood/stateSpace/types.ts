import type { Measurements } from '../../dataset/measurements.ts';
import type { Prepared } from '../../dataset/prepare.ts';
import type { Frame, Law, Noise } from '../../law/law.ts';
import type { Box } from '../../numerics/box.ts';
import type { Prior } from '../../prior/prior.ts';
import type { Evidence, Meter } from '../evidence.ts';

/** A measured column, as the estimator knows it. */
export interface Sensor {
  /** The standard deviation of its values. */
  scale: number;
  /** The least standard deviation that its noise can have. */
  floor: number;
  /** What a smooth curve through it says of its noise: a guess, and the most that it could be. */
  noise: number;
  mostNoise: number;
  /** Whether its values were stated and not measured, as a known start is. Its noise then stays at its floor. */
  isKnown?: boolean;
}

/** The rows, and all else that stays fixed while laws of one frame are fitted to them. */
export interface Problem {
  /** Tells it from the other problems of a search. */
  name: string;
  frame: Frame;
  /** Whether its laws are of another kind than the user asked for. */
  isOutside: boolean;
  prior: Prior;
  /** Where a run can start, if that is known. */
  reach: Box | undefined;
  /** As in `Specification`. */
  read?: number[];
  prepared: Prepared;
  /** The prepared rows, or some of them. */
  data: Measurements;
  sensors: Sensor[];
  /** variables × variables: 1 where the second is the velocity of the first. */
  velocities: Float64Array;
  /** Each variable's standard deviation. */
  scales: Float64Array;
  /** The time in which the state typically moves by one standard deviation. */
  pace: number;
  /** The typical time between rows. */
  step: number;
  /** Holds an exact law to its equations so strictly that its path is a simulation, even in chaos. */
  isStrict: boolean;
  /** Multiplies the error allowed in a substep of integration. The default is 1. */
  fineness?: number;
  /** Integrates terms along the smoothed curve, and not along the law's own path. That cannot blow up. */
  integralForm: boolean;
  work: Meter;
}

export type Variances = Required<Pick<Noise, 'measurement' | 'process'>>;

/** A law, and the state at each row that goes with it. */
export interface Guess {
  problem: Problem;
  law: Law;
  path: Float64Array;
}

export interface Fit extends Guess, Evidence {
  /** What the filter did not predict of each value, in standard deviations. Zero for one that was not measured. */
  innovations: Float64Array;
  /** As in `Linearisation`, in the filter's units. Of a long table, it covers only the first rows. */
  transition: Float64Array;
  /** Above 1, more process noise would make the measurements more likely. */
  processNoiseRatio: number;
}

/**
 * A law's steps from row to row, to first order about a path. If the state is off the path by d and the values
 * `columns` change by c, the next state is off the path by transition · d + sensitivity · (c, 1).
 */
export interface Linearisation {
  path: Float64Array;
  columns: number[];
  /** variables × variables for each row. */
  transition: Float64Array;
  /** variables × (columns + 1) for each row. */
  sensitivity: Float64Array;
  /** For each row and sensor: the reading on the path, and its derivatives by the state and by `sensed`. */
  readings: Float64Array;
  /** The places in `columns` of the values that a sensor depends on. −1 stands for one that is held. */
  sensed: number[];
}
