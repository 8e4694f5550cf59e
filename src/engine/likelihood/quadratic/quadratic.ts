import { NormalEquations, type Rows } from '../../numerics/gram.ts';
import { log } from '../../numerics/math.ts';
import { dot } from '../../numerics/statistics.ts';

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
  /** What is added to a fit's values: the parameters that are known, and the inner constants about which it is taken. */
  base?: Float64Array;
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
  /** The inner constants that are fitted along with these terms, ascending. They come after every coefficient. */
  constantsOf?(terms: number[]): number[];
}

/** The parameters that a set of terms fits: its own, and then their inner constants. */
export function columnsOf(prior: TermPrior, terms: number[]): number[] {
  return prior.constantsOf ? terms.concat(prior.constantsOf(terms)) : terms;
}

export interface ScoredSet {
  /** Indices of coefficients, ascending. */
  terms: number[];
  /** −2 log of the posterior probability, up to a constant. Lower is better. */
  score: number;
}

/** The quadratic of a regression with one target, whose `targets` are the residuals at `centre`. `period` is as in `load`. */
export function quadraticOf(
  residuals: Rows,
  centre: Float64Array,
  unknownNoise?: QuadraticModel['unknownNoise'],
  period?: number,
): QuadraticModel {
  const size = centre.length;
  const [{ gram, moments }] = new NormalEquations(size, 1)
    .load(residuals, undefined, period)
    .mirror().problems;
  return {
    size,
    information: gram,
    gradient: moments,
    misfit: dot(residuals.targets, residuals.targets),
    centre,
    base: undefined,
    unknownNoise,
  };
}

/** The quadratic of a regression with one target, about `centre`. */
export function regressionAbout(
  rows: Rows,
  centre: Float64Array,
  unknownNoise?: QuadraticModel['unknownNoise'],
): QuadraticModel {
  const residuals = rows.targets.slice();
  centre.forEach((value, j) => {
    for (let row = 0; value !== 0 && row < rows.count; row++)
      residuals[row] -= value * rows.design[row * centre.length + j];
  });
  return quadraticOf({ ...rows, targets: residuals }, centre, unknownNoise);
}

/** What two sets of rows say together. Both quadratics must be about the same centre. */
export function joined(a: QuadraticModel, b: QuadraticModel): QuadraticModel {
  return {
    ...a,
    information: a.information.map((value, i) => value + b.information[i]),
    gradient: a.gradient.map((value, i) => value + b.gradient[i]),
    misfit: a.misfit + b.misfit,
    unknownNoise: a.unknownNoise && {
      ...a.unknownNoise,
      count: a.unknownNoise.count + b.unknownNoise!.count,
    },
  };
}

type Noisy = Pick<QuadraticModel, 'unknownNoise'>;

/** The most likely variance of a row, given their sum of squares. It is 1 if the noise is known. */
export function rowVariance({ unknownNoise: noise }: Noisy, misfit: number, fitted = 0): number {
  return noise ? Math.max(misfit / Math.max(1, noise.count - fitted), noise.floor * noise.floor) : 1;
}

/** −2 log likelihood of a sum of squares, with the noise at its most likely size. */
export function devianceOf(model: Noisy, misfit: number): number {
  // Rounding can take the misfit of a set that fits exactly far below zero.
  if (!model.unknownNoise) return Math.max(0, misfit);
  const variance = rowVariance(model, misfit);
  return Math.max(0, misfit) / variance + model.unknownNoise.count * log(variance);
}

/** The quadratic with each row counting for 1/temperature. */
export function tempered(model: QuadraticModel, temperature: number): QuadraticModel {
  if (temperature === 1) return model;
  const { size, information, gradient, misfit, centre, base, unknownNoise } = model;
  return {
    size,
    information: information.map((value) => value / temperature),
    gradient: gradient.map((value) => value / temperature),
    misfit: misfit / temperature,
    centre,
    base,
    unknownNoise: unknownNoise && { count: unknownNoise.count / temperature, floor: unknownNoise.floor },
  };
}
