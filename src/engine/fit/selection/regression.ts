import { rms } from '../../numerics/statistics.ts';
import { Posterior } from './posterior.ts';
import { bestTerms, searchTerms } from './search.ts';
import { SetFit } from './setFit.ts';
import type { QuadraticModel, TermPrior } from './types.ts';

/** The signal-to-noise ratios that are tried are this factor apart. */
const LADDER = 3;

/** The ladder is climbed until this many rungs in a row bring no gain. */
const PATIENCE = 3;

/** Below this share of the targets' size, a residual is rounding error. */
const ROUNDING = 1e-10;

interface RegressionOptions {
  /** One for each column, from `termCosts`. Infinity forbids a term. */
  costs: Float64Array;
  /** The least standard deviation that the noise can have, in the targets' units: discretisation error. */
  floor?: number;
  /** Sets to search from, such as the last answer. */
  starts?: number[][];
  /** A well-determined answer for nearly the same rows and leading columns. Only its surroundings are searched. */
  near?: Posterior;
}

/**
 * Weighs sets of terms for targets = design · c + noise, where the noise is independent and of one
 * unknown size. `design` is rows × terms. The ratio of a term's typical effect to the noise is not known
 * either, so a ladder of ratios is tried and the most probable is kept.
 */
export function selectRegression(
  design: Float64Array,
  targets: Float64Array,
  { costs, floor = 0, starts = [], near }: RegressionOptions,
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

  const afresh = !near;
  let model = centredOn(new Float64Array(size));
  let ratio = near ? Math.max(1, (near.prior.widths[0] * termSizes[0]) / LADDER) : 1;
  let last = near?.best.terms ?? [];
  let best: { fit: SetFit; ratio: number } | undefined;
  for (let misses = 0; misses < (afresh ? PATIENCE : 1); ratio *= LADDER) {
    const prior = priorAt(ratio);
    last = bestTerms(model, prior, [last, ...starts], afresh).terms;
    const fit = new SetFit(model, prior, last);
    misses = !best || fit.score < best.fit.score ? 0 : misses + 1;
    if (misses === 0) {
      best = { fit, ratio };
      model = centredOn(fit.coefficients());
    }
    if (ratio * unknownNoise.floor >= signal) break;
  }
  const prior = priorAt(best!.ratio);
  const sets = searchTerms(model, prior, { starts: [best!.fit.terms, ...starts], afresh, challenge: true });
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
