import { cholesky } from '../../numerics/cholesky.ts';
import { evenShare, exp, square } from '../../numerics/math.ts';
import { studentQuantile } from '../../numerics/quantiles.ts';
import { Random } from '../../numerics/random.ts';
import { sum } from '../../numerics/statistics.ts';
import { CONFIDENCE, MOST_RIVALS } from '../../thresholds.ts';
import type { Rival } from '../../verdict/estimate.ts';
import type { QuadraticModel, ScoredSet, TermPrior } from './quadratic.ts';
import { SetFit } from './setFit.ts';

/** How many of the leading sets make up intervals, covariances and the committee. */
const LEADERS = 16;
const MEMBERS = 24;

/** Belief over models: a normal distribution of coefficients for each probable set of terms. */
export class Posterior {
  /** The most probable set's coefficients, over the whole library. */
  readonly coefficients: Float64Array;
  readonly inclusion: Float64Array;
  /** Every set that was kept, best first, with probabilities that sum to 1. */
  readonly sets: (ScoredSet & { probability: number })[];
  readonly best: SetFit;
  readonly model: QuadraticModel;
  readonly prior: TermPrior;
  readonly freedom: number;
  private leaders: { fit: SetFit; weight: number }[] | undefined;

  /** `sets` come from `searchTerms`. `freedom` is the degrees of freedom of the noise's estimate. */
  constructor(model: QuadraticModel, prior: TermPrior, sets: ScoredSet[], freedom = Infinity) {
    const weights = sets.map(({ score }) => (score === sets[0].score ? 1 : exp((sets[0].score - score) / 2)));
    const total = sum(weights);
    this.model = model;
    this.prior = prior;
    this.freedom = Math.max(1, freedom);
    this.sets = sets.map((set, i) => ({ ...set, probability: weights[i] / total }));
    this.best = new SetFit(model, prior, sets[0].terms);
    this.coefficients = this.best.coefficients();
    const inclusion = model.base?.map((value) => Number(value !== 0)) ?? new Float64Array(model.size);
    for (const { terms, probability } of this.sets) for (const term of terms) inclusion[term] += probability;
    this.inclusion = inclusion.map((share) => Math.min(1, share));
  }

  /** The leading sets' fits, with weights that sum to 1. */
  leading(): { fit: SetFit; weight: number }[] {
    if (this.leaders) return this.leaders;
    const sets = this.sets.slice(0, LEADERS);
    const total = sum(sets.map(({ probability }) => probability));
    return (this.leaders = sets.map(({ terms, probability }, i) => ({
      fit: i === 0 ? this.best : new SetFit(this.model, this.prior, terms),
      weight: probability / total,
    })));
  }

  /** The leading models, the chosen one first. */
  rivals(): Rival[] {
    return this.leading()
      .slice(0, MOST_RIVALS)
      .map(({ fit }, i) => ({
        coefficients: this.sets[i].parameters ?? fit.coefficients(),
        probability: this.sets[i].probability,
      }));
  }

  /** The chosen terms' 95% intervals. They widen where rivals that keep a term give it another value. */
  intervals(): { low: Float64Array; high: Float64Array } {
    const { coefficients } = this;
    const squares = new Float64Array(coefficients.length);
    const weights = new Float64Array(coefficients.length);
    let covered = 0;
    for (const { fit, weight } of this.leading()) {
      // One far-fetched rival could otherwise widen an interval many times over.
      if (covered >= CONFIDENCE) break;
      covered += weight;
      const values = fit.coefficients();
      fit.columns.forEach((column, a) => {
        const variance = fit.covariance[a * fit.columns.length + a] * fit.noiseVariance();
        squares[column] += weight * (variance + square(values[column] - coefficients[column]));
        weights[column] += weight;
      });
    }
    const factor = studentQuantile((1 + CONFIDENCE) / 2, this.freedom);
    const reach = new Float64Array(coefficients.length);
    for (const j of this.best.columns) reach[j] = factor * Math.sqrt(squares[j] / weights[j]);
    return {
      low: coefficients.map((value, j) => value - reach[j]),
      high: coefficients.map((value, j) => value + reach[j]),
    };
  }

  /** The coefficients' second moment about the chosen model, summed over equations (terms × terms). */
  spread(termCount: number, equations = Infinity): Float64Array {
    const spread = new Float64Array(termCount * termCount);
    const add = (i: number, j: number, value: number) => {
      if (Math.floor(i / termCount) !== Math.floor(j / termCount) || i >= equations * termCount) return;
      spread[(i % termCount) * termCount + (j % termCount)] += value;
    };
    for (const { fit, weight } of this.leading()) {
      const { terms, columns, covariance } = fit;
      const scale = weight * fit.noiseVariance();
      terms.forEach((i, a) => terms.forEach((j, b) => add(i, j, scale * covariance[a * columns.length + b])));
      const gap = fit.coefficients().map((value, j) => value - this.coefficients[j]);
      const either = [...new Set([...terms, ...this.best.terms])];
      for (const i of either) for (const j of either) add(i, j, weight * gap[i] * gap[j]);
    }
    return spread;
  }

  /** A committee drawn from the posterior, the same at every call. Any first few are a fair sample. `stretch` scales their spread. */
  members(count = MEMBERS, stretch = 1): Float64Array[] {
    const random = new Random(0, 'members');
    const leaders = this.leading();
    return Array.from({ length: count }, (_, m) => {
      let position = evenShare(m);
      const { fit } = leaders.find(({ weight }) => (position -= weight) < 0) ?? leaders[0];
      const size = fit.columns.length;
      const root = fit.covariance.map((value) => value * fit.noiseVariance());
      cholesky(root, size);
      const draws = fit.columns.map(() => stretch * random.normal());
      const member = fit.coefficients();
      fit.columns.forEach((term, a) => {
        for (let b = 0; b <= a; b++) member[term] += root[a * size + b] * draws[b];
      });
      return member;
    });
  }
}
