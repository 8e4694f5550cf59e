import { rms } from '../../numerics/statistics.ts';
import { Posterior } from './posterior.ts';
import { searchTerms } from './search.ts';
import { SetFit } from './setFit.ts';
import type { QuadraticModel, TermPrior } from './types.ts';

/** The signal-to-noise ratios that are tried are this factor apart. */
const LADDER = 3;

/** Below this share of the targets' size, a residual is rounding error. */
const ROUNDING = 1e-10;

export interface RegressionOptions {
  /** One for each column, from `termCosts`. Infinity forbids a term. */
  costs: Float64Array;
  /** The least standard deviation that the noise can have, in the targets' units: discretisation error. */
  floor?: number;
  /** Sets to search from, such as the last answer. */
  starts?: number[][];
}

/**
 * Weighs sets of terms for targets = design · c + noise, where the noise is independent and of one
 * unknown size. `design` is rows × terms. The ratio of a term's typical effect to the noise is not known
 * either, so a ladder of ratios is tried and the most probable is kept.
 */
export function selectRegression(
  design: Float64Array,
  targets: Float64Array,
  { costs, floor = 0, starts = [] }: RegressionOptions,
): Posterior {
  const size = costs.length;
  const count = targets.length;
  const signal = rms(targets) || 1;
  const unknownNoise = { count, floor: Math.max(floor, ROUNDING * signal) };
  const information = gramOf(design, size);
  const termSizes = costs.map((_, j) => Math.sqrt(information[j * size + j] / count) || 1);
  const priorAt = (ratio: number): TermPrior => ({ costs, widths: termSizes.map((value) => ratio / value) });
  const centredOn = (centre: Float64Array): QuadraticModel => ({
    ...{ size, information, centre, unknownNoise },
    ...residualsOf(design, targets, centre),
  });

  let model = centredOn(new Float64Array(size));
  let last: SetFit | undefined;
  let best: { fit: SetFit; ratio: number } | undefined;
  for (
    let ratio = 1, misses = 0;
    misses < 3 && ratio * unknownNoise.floor < LADDER * signal;
    ratio *= LADDER
  ) {
    const prior = priorAt(ratio);
    const [top] = searchTerms(model, prior, { starts: last ? [last.terms, ...starts] : starts, breadth: 0 });
    last = new SetFit(model, prior, top.terms);
    misses = !best || last.score < best.fit.score ? 0 : misses + 1;
    if (misses > 0) continue;
    best = { fit: last, ratio };
    model = centredOn(last.coefficients());
  }
  const prior = priorAt(best?.ratio ?? 1);
  const sets = searchTerms(model, prior, { starts: best ? [best.fit.terms, ...starts] : starts });
  return new Posterior(model, prior, sets, count - sets[0].terms.length);
}

function gramOf(design: Float64Array, size: number): Float64Array {
  const gram = new Float64Array(size * size);
  for (let row = 0; row < design.length; row += size) {
    for (let i = 0; i < size; i++) {
      const value = design[row + i];
      for (let j = 0; j <= i; j++) gram[i * size + j] += value * design[row + j];
    }
  }
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) gram[j * size + i] = gram[i * size + j];
  return gram;
}

function residualsOf(design: Float64Array, targets: Float64Array, centre: Float64Array) {
  const size = centre.length;
  const gradient = new Float64Array(size);
  let misfit = 0;
  for (let row = 0; row < targets.length; row++) {
    let residual = targets[row];
    for (let j = 0; j < size; j++) residual -= design[row * size + j] * centre[j];
    for (let j = 0; j < size; j++) gradient[j] += design[row * size + j] * residual;
    misfit += residual * residual;
  }
  return { gradient, misfit };
}
