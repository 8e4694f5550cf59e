import { NOISE_FLOOR } from '../../dataset/columns.ts';
import { rms } from '../../numerics/statistics.ts';
import { regressionAbout, type Selection, type TermPrior } from './quadratic.ts';
import { SetFit } from './setFit.ts';
import { bestTerms, searchTerms } from './subsets.ts';

/** The signal-to-noise ratios that are tried are this factor apart. They are tried until a few in a row bring no gain. */
const LADDER = 3;
const PATIENCE = 3;

interface RegressionOptions {
  /** One for each column, from `termCosts`. Infinity forbids a term. */
  costs: Float64Array;
  /** Each term's typical size where the law is meant to hold. The default is its size in these rows. */
  sizes?: Float64Array;
  /** Sets to search from, such as the last answer. */
  starts?: number[][];
  /** A well-determined answer for nearly the same rows and leading columns. Only its surroundings are searched. */
  near?: Selection;
}

/**
 * Weighs sets of terms for targets = design · c + noise, where the noise is independent and of one
 * unknown size. `design` is rows × terms. The ratio of a term's typical effect to the noise is not known
 * either, so a ladder of ratios is tried and the most probable is kept.
 */
export function selectRegression(
  design: Float64Array,
  targets: Float64Array,
  { costs, sizes, starts = [], near }: RegressionOptions,
): Selection {
  const size = costs.length;
  const count = targets.length;
  const signal = rms(targets) || 1;
  const unknownNoise = { count, floor: NOISE_FLOOR * signal };
  const centredOn = (centre: Float64Array) => ({
    ...regressionAbout({ count, design, targets }, centre),
    unknownNoise,
  });
  let model = centredOn(new Float64Array(size));
  const termSizes = costs.map(
    (_, j) => (sizes?.[j] ?? Math.sqrt(model.information[j * size + j] / count)) || 1,
  );
  const priorAt = (ratio: number): TermPrior => ({ costs, widths: termSizes.map((value) => ratio / value) });

  const afresh = !near;
  // Rows that were picked for their large terms can be far noisier than a typical place is large.
  const least = Math.min(
    1,
    ...termSizes.map((value, j) => value / Math.sqrt(model.information[j * size + j] / count) || 1),
  );
  let ratio = Math.max(least, near ? (near.prior.widths[0] * termSizes[0]) / LADDER : 0);
  let last = near?.sets[0].terms ?? [];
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
  return { model, prior, sets };
}
