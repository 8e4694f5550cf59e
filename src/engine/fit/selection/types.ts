/**
 * The misfit of any coefficients c, to second order about `centre`. With d = c − centre it is
 * χ²(c) = misfit − 2 gradientᵀ d + dᵀ information d. A centre near the answer saves digits on clean data.
 */
export interface QuadraticModel {
  size: number;
  /** size × size, with both triangles filled. */
  information: Float64Array;
  gradient: Float64Array;
  misfit: number;
  centre: Float64Array;
  /**
   * Set when the noise is unknown: the misfit is then a plain sum of `count` squares, and the noise's
   * standard deviation is at least `floor`.
   */
  unknownNoise?: { count: number; floor: number };
}

/** What is believed of each coefficient before any data. */
export interface TermPrior {
  /** −2 log of the odds that the term belongs. Infinity forbids it. */
  costs: Float64Array;
  /** The standard deviation of its coefficient if it belongs (over the noise's, if that is unknown). */
  widths: Float64Array;
}

export interface ScoredSet {
  /** Indices of coefficients, ascending. */
  terms: number[];
  /** −2 log of the posterior probability, up to a constant. Lower is better. */
  score: number;
}
