import { rangesOf } from '../dataset/measurements.ts';
import { limitsAt, valueKeys } from '../law/law.ts';
import { absentTerms } from '../likelihood/quadratic/absent.ts';
import type { Neighbourhood } from '../likelihood/quadratic/neighbourhood.ts';
import { SetFit } from '../likelihood/quadratic/setFit.ts';
import { profileOf, undeterminedOf } from '../likelihood/stateSpace/profile.ts';
import type { Fit } from '../likelihood/stateSpace/types.ts';
import { type Range, rangeOf } from '../numerics/box.ts';
import { log, square } from '../numerics/math.ts';
import { quantileFor } from '../numerics/quantiles.ts';
import { CONFIDENCE } from '../numerics/statistics.ts';
import type { Posterior } from './posterior.ts';

/** The 95% interval of each value of the law on show. An end is infinite where the data give no bound. */
export interface Bounds {
  low: Float64Array;
  high: Float64Array;
  /** Scaled so that the square root of a variance is the half-width of an interval. */
  covariance: Float64Array;
  /** That half-width, in standard errors. */
  quantile: number;
  /** The constants of a typed model that the data cannot fix. */
  undetermined: number[];
}

/** The bounds where the misfit is a parabola. */
export function plainBounds(posterior: Posterior): Bounds {
  const { law, covariance } = posterior.shown.solve();
  const quantile = quantileFor(posterior.freedom);
  const reaches = posterior.reaches();
  return {
    low: law.values.map((value, index) => value - reaches[index]),
    high: law.values.map((value, index) => value + reaches[index]),
    covariance: covariance!.map((value) => square(quantile) * value),
    quantile,
    undetermined: [],
  };
}

/** Intervals allow in full for an unproven drift in a lone run, and for this share of it in several. */
const DRIFT_SHARE = 0.25;

/** The other optima of the law on show that are too probable for its intervals to leave out. */
export function mirrorsOf({ shown, entries }: Posterior<Fit>): Fit[] {
  const isLevel = (probability: number) => probability > (1 - CONFIDENCE) * shown.probability;
  return entries.flatMap(({ key, fit, probability }) =>
    key === shown.key && fit && fit !== shown.fit && isLevel(probability) ? fit : [],
  );
}

/**
 * The coefficients whose work an absent term could share equally, as one of two dampings can. The prior of a wide
 * coefficient thinks too little of so small a term, so only the data and the term's extra cost count against it.
 */
function sharedCoefficients(near: Neighbourhood): Set<number> {
  const { law, model, prior, own } = near;
  const fit = new SetFit(model, prior, own);
  const shared = new Set<number>();
  const decisive = -2 * log(1 - CONFIDENCE);
  for (const { term, slopes, value, variance } of absentTerms(near)) {
    for (const a of law.terms[term].equation < law.frame.variables.length ? own : []) {
      const doubt =
        fit.covariance[a * (fit.columns.length + 1)] * fit.noiseVariance() + square(slopes[a]) * variance;
      const rise = square(fit.values[a] / 2 - slopes[a] * value) / doubt - square(value) / variance;
      if (rise + Math.max(0, prior.costs[term] - prior.costs[a]) < decisive) shared.add(a);
    }
  }
  return shared;
}

/** The bounds of a fit to trajectories, which also allow for a drift, for shared work, for the likelihood's own profile, and for other optima. */
export function boundsOf(posterior: Posterior<Fit>, near: Neighbourhood): Bounds {
  const fit = posterior.shown.fit!;
  const { law, problem } = fit;
  const count = law.values.length;
  const plain = plainBounds(posterior);
  const covariance = plain.covariance.slice();
  // A drift too slight to prove can still pull the coefficients by more than their noise does.
  const share = rangesOf(problem.data).length > 1 ? DRIFT_SHARE : 1;
  const drifts = near.law.terms.flatMap(({ equation }, j) =>
    equation >= law.frame.variables.length ? j : [],
  );
  for (const { slopes, value, variance } of absentTerms(near, drifts)) {
    const size = share * square(plain.quantile) * (variance + value * value);
    covariance.forEach(
      (_, at) => (covariance[at] += size * slopes[Math.floor(at / count)] * slopes[at % count]),
    );
  }
  const undetermined = undeterminedOf(fit);
  const shared = sharedCoefficients(near);
  const mirrors = mirrorsOf(posterior);
  const keys = valueKeys(law);
  const ends = profileOf(fit).map(([below, above], index): Range => {
    if (undetermined.includes(index)) return [-Infinity, Infinity];
    const centre = law.values[index];
    const diagonal = index * (count + 1);
    const own = Math.sqrt(
      square(plain.high[index] - centre) + covariance[diagonal] - plain.covariance[diagonal],
    );
    const reach = shared.has(index) ? Math.max(own, Math.abs(centre) / 2) : own;
    // An interval must hold every value that fits, even where the data allow none between.
    const others = mirrors.flatMap((mirror) => {
      const place = valueKeys(mirror.law).indexOf(keys[index]);
      const margin = plain.quantile * Math.sqrt(mirror.covariance[place * (count + 1)]);
      return [mirror.law.values[place] - margin, mirror.law.values[place] + margin];
    });
    const [low, high] = rangeOf([centre - reach * below, centre + reach * above, ...others]);
    const limits = limitsAt(law, index);
    return [Math.max(limits.low, low), Math.min(limits.high, high)];
  });
  const [low, high] = [0, 1].map((end) => Float64Array.from(ends, (range) => range[end]));
  return { low, high, covariance, quantile: plain.quantile, undetermined };
}
