import { cholesky, invertInPlace, solveCholesky } from '../../numerics/cholesky.ts';
import { log } from '../../numerics/math.ts';
import {
  columnsOf,
  devianceOf,
  type QuadraticModel,
  rowVariance,
  type ScoredSet,
  type TermPrior,
} from './quadratic.ts';

/** A term is a repeat of those in the set if they leave less than this share of its information. */
const REPEAT = 1e-12;

/** Hears of the set without `drop` and with `add`. Either may be −1 for none. It must not visit another set's. */
type NeighbourVisitor = (drop: number, add: number, score: number) => void;

const scratchFor = (count: number) => ({
  penaltyWithout: new Float64Array(count),
  shared: new Float64Array(count),
  overlap: new Float64Array(count),
});
let scratch = scratchFor(32);

/** The best coefficients for one set of terms, and the evidence for that set. */
export class SetFit implements ScoredSet {
  readonly terms: number[];
  readonly score: number;
  /** The terms, and then their inner constants. */
  readonly columns: number[];
  /** One for each of `columns`. */
  readonly values: Float64Array;
  /** Their covariance, columns × columns (over the noise's variance, if that is unknown). */
  readonly covariance: Float64Array;
  /** χ² at the fit, plus each coefficient's square over its prior variance. */
  readonly misfit: number;
  /** The terms' costs, plus the log of the factor by which the data narrowed their prior. */
  readonly penalty: number;
  /** The terms of the quadratic model's centre that this set lacks. */
  private readonly dropped: number[];
  private readonly model: QuadraticModel;
  private readonly prior: TermPrior;

  constructor(model: QuadraticModel, prior: TermPrior, terms: number[]) {
    const { size, information, gradient, centre } = model;
    const columns = columnsOf(prior, terms);
    const count = columns.length;
    // Start from the centre with the other terms set to zero.
    const dropped: number[] = [];
    for (let j = 0; j < size; j++) if (centre[j] !== 0 && !terms.includes(j)) dropped.push(j);
    let misfit = model.misfit;
    for (const i of dropped) {
      misfit += 2 * gradient[i] * centre[i];
      for (const j of dropped) misfit += centre[i] * information[i * size + j] * centre[j];
    }
    const factor = new Float64Array(count * count);
    const slope = new Float64Array(count);
    for (let a = 0; a < count; a++) {
      const i = columns[a];
      const precision = 1 / (prior.widths[i] * prior.widths[i]);
      for (let b = 0; b <= a; b++) factor[a * count + b] = information[i * size + columns[b]];
      factor[a * count + a] += precision;
      slope[a] = gradient[i] - precision * centre[i];
      for (const j of dropped) slope[a] += information[i * size + j] * centre[j];
      misfit += precision * centre[i] * centre[i];
    }
    const rank = cholesky(factor, count);
    const values = slope.slice();
    solveCholesky(factor, count, values);
    let penalty = 0;
    for (let a = 0; a < count; a++) {
      misfit -= slope[a] * values[a];
      values[a] += centre[columns[a]];
      penalty +=
        (a < terms.length ? prior.costs[terms[a]] : 0) +
        2 * log(factor[a * count + a] * prior.widths[columns[a]]);
    }
    this.model = model;
    this.prior = prior;
    this.columns = columns;
    this.terms = terms;
    this.dropped = dropped;
    this.values = values;
    this.covariance = invertInPlace(factor, count);
    this.misfit = Math.max(0, misfit);
    this.penalty = rank < count ? Infinity : penalty;
    this.score = devianceOf(model, misfit) + this.penalty;
  }

  /** Every parameter, over the whole library. */
  coefficients(): Float64Array {
    const coefficients = this.model.base?.slice() ?? new Float64Array(this.model.size);
    this.columns.forEach((column, a) => (coefficients[column] += this.values[a]));
    return coefficients;
  }

  /** What `covariance` must be multiplied by: the noise's variance, or 1 if that was known. */
  noiseVariance(): number {
    return rowVariance(this.model, this.misfit, this.columns.length);
  }

  /** Scores every set one addition, drop or swap away by rank-one updates, and reports those under `limit`. */
  visitNeighbours(limit: number, visit: NeighbourVisitor): void {
    const { model, terms, columns, values, covariance, misfit, penalty } = this;
    const { size, information, gradient, centre } = model;
    const { costs, widths } = this.prior;
    const count = columns.length;
    const { dropped } = this;
    if (scratch.shared.length < count) scratch = scratchFor(2 * count);
    const { penaltyWithout, shared, overlap } = scratch;
    let leastPenalty = penalty;
    // The deviance is concave in the misfit, so its slope at the other end gives a bound that needs no logarithm to work out.
    const deviance = this.score - penalty;
    const leastDeviance = (other: number) => deviance + (other - misfit) / rowVariance(model, other);

    for (let a = 0; a < terms.length; a++) {
      const variance = covariance[a * count + a];
      const width = widths[terms[a]];
      penaltyWithout[a] = penalty - costs[terms[a]] + log(variance / (width * width));
      leastPenalty = Math.min(leastPenalty, penaltyWithout[a]);
      const score = devianceOf(model, misfit + (values[a] * values[a]) / variance) + penaltyWithout[a];
      if (score < limit) visit(terms[a], -1, score);
    }
    for (let j = 0, next = 0; j < size; j++) {
      if (next < count && terms[next] === j) {
        next++;
        continue;
      }
      if (costs[j] === Infinity) continue;
      const row = j * size;
      const priorVariance = widths[j] * widths[j];
      let slope = gradient[j];
      for (let m = 0; m < dropped.length; m++) slope += information[row + dropped[m]] * centre[dropped[m]];
      for (let a = 0; a < count; a++) {
        shared[a] = information[row + columns[a]];
        slope -= shared[a] * (values[a] - centre[columns[a]]);
      }
      let fresh = information[row + j] + 1 / priorVariance;
      const least = REPEAT * fresh;
      for (let a = 0; a < count; a++) {
        let total = 0;
        for (let b = 0; b < count; b++) total += covariance[a * count + b] * shared[b];
        overlap[a] = total;
        fresh -= total * shared[a];
      }
      // No swap fits better than the addition alone, so one test can refuse them all.
      if (fresh > least && leastDeviance(misfit - (slope * slope) / fresh) + leastPenalty + costs[j] >= limit)
        continue;
      for (let a = -1; a < terms.length; a++) {
        let left = fresh;
        let pull = slope;
        let base = misfit;
        let rest = penalty;
        if (a >= 0) {
          const precision = 1 / covariance[a * count + a];
          left += overlap[a] * overlap[a] * precision;
          pull += overlap[a] * values[a] * precision;
          base += values[a] * values[a] * precision;
          rest = penaltyWithout[a];
        }
        if (!(left > least)) continue;
        // The logarithm is slow and never negative, so most neighbours are refused without it.
        const reached = base - (pull * pull) / left;
        if (!(leastDeviance(reached) + rest + costs[j] < limit)) continue;
        const score = devianceOf(model, reached) + rest + costs[j] + log(left * priorVariance);
        if (score < limit) visit(a < 0 ? -1 : terms[a], j, score);
      }
    }
  }
}
