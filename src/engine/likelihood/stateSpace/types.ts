import type { Expression } from '../../expression/syntax.ts';
import type { ModelSpace } from '../../law/model.ts';
import type { Measurements } from '../../dataset/measurements.ts';
import type { TermPrior } from '../quadratic/quadratic.ts';
import type { Readout } from './filter/readout.ts';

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

/** All that stays fixed while a model is sought. */
export interface Problem {
  space: ModelSpace;
  data: Measurements;
  sensors: Sensor[];
  /** What each sensor reads, in the library's symbols and inner constants. */
  measures: Expression[];
  readout: Readout;
  /** How many of the inner constants, at their head, are sensors' rates of drift. They are chosen as terms are. */
  drifts: number;
  prior: TermPrior;
  /** Coefficients known in advance, such as the 1 in x' = v, and then the inner constants' first values. */
  known: Float64Array;
  /** variables × variables: 1 where the second is the velocity of the first. */
  velocities: Float64Array;
  /** Each variable's standard deviation. */
  scales: Float64Array;
  /** The typical size of each equation's right-hand side. */
  rates: Float64Array;
  /** The time in which the state typically moves by one standard deviation. */
  pace: number;
  /** The typical time between rows. */
  step: number;
  /** Whether an exact model is always held strictly, as it must be for a known start to count in full. */
  isStrict?: boolean;
  /** Whether an inexact law left smooth errors. Those of any other inexact law are then taken to be smooth too. */
  hasSmoothErrors?: boolean;
  /** Terms of the library that are left out, since they have no value at some of the data. */
  undefinedTerms?: string[];
  /** Integrates terms along the smoothed curve, and not along the model's own path. That cannot blow up. */
  integralForm?: boolean;
}

export interface Noise {
  /** The variance of each column's measurements. */
  measurement: Float64Array;
  /** The variance that each variable gains in unit time, from whatever the model lacks. Absent for an exact model. */
  process?: Float64Array;
  /** Holds an exact model to its equations so strictly that its path is a simulation, even in chaos. */
  strict?: boolean;
  /** The variance of a slow error in each column, and the time over which it is forgotten. */
  wander?: { variances: Float64Array; memory: number };
}

export type Variances = Required<Pick<Noise, 'measurement' | 'process'>>;

/** A model, the path that goes with it, and how its evidence is weighed. */
export interface Guess {
  /** The coefficients and drifts that are free, ascending. */
  terms: number[];
  parameters: Float64Array;
  /** The state at each row. */
  path: Float64Array;
  noise: Noise;
  /** Each parameter's prior standard deviation. */
  widths: Float64Array;
  /** How many values it takes to say as much as one independent value. */
  redundancy: number;
}

export interface Fit extends Guess {
  /** −2 log of the posterior probability, up to a constant of the noise. */
  score: number;
  /** The same with that constant, so that it can be compared between noises of one redundancy. */
  evidence: number;
  /** The part of both that is owed to the terms' prior, and not to the misfit. */
  penalty: number;
  /** What the filter did not predict of each value, in standard deviations. Zero for one that was not measured. */
  innovations: Float64Array;
  /** As in `Linearisation`. */
  flow: Float64Array;
  /** Above 1, more process noise would make the measurements more likely. Only a fit of the noise sets it. */
  pressure: number;
}

/**
 * A model's steps from row to row, to first order about a path. If the state is off the path by d and the
 * parameters `columns` change by c, the next state is off the path by flow · d + drive · (c, 1).
 */
export interface Linearisation {
  path: Float64Array;
  columns: number[];
  /** variables × variables for each row. */
  flow: Float64Array;
  /** variables × (columns + 1) for each row. */
  drive: Float64Array;
  /** For each row and sensor: the reading on the path, and its derivatives by the state and by `sensed`. */
  readings: Float64Array;
  /** For each inner constant that a sensor depends on, its place in `columns`, or −1. */
  sensed: number[];
}
