import { log, square } from '../../numerics/math.ts';
import { argmax } from '../../numerics/statistics.ts';
import { SetFit } from './setFit.ts';
import { type QuadraticModel, rowVariance, type TermPrior } from './quadratic.ts';

/** Fits the terms, and drops the weakest for as long as that lowers the score. */
export function prune(model: QuadraticModel, prior: TermPrior, terms: number[]): SetFit {
  const fit = new SetFit(model, prior, terms);
  const count = fit.columns.length;
  const noiseVariance = rowVariance(model, fit.misfit);
  const values = fit.values.slice();
  const covariance = fit.covariance.slice();
  const kept = [...terms.keys()];

  /** How much the score falls if the term goes. One that repeats the others goes first. */
  function saving(a: number): number {
    const variance = covariance[a * count + a];
    if (!(variance > 0)) return Infinity;
    return (
      prior.costs[terms[a]] +
      log(square(prior.widths[terms[a]]) / variance) -
      square(values[a]) / (variance * noiseVariance)
    );
  }

  // Each update loses digits, so the fit is made afresh once half of the terms have gone.
  while (kept.length > terms.length / 2) {
    const savings = kept.map(saving);
    const weakest = argmax(savings);
    if (!(savings[weakest] > 0)) break;
    const [gone] = kept.splice(weakest, 1);
    if (savings[weakest] === Infinity) continue;
    for (const a of kept) {
      const share = covariance[a * count + gone] / covariance[gone * count + gone];
      values[a] -= share * values[gone];
      for (const b of kept) covariance[a * count + b] -= share * covariance[gone * count + b];
    }
  }
  if (kept.length === terms.length) return fit;
  return prune(
    model,
    prior,
    kept.map((a) => terms[a]),
  );
}
