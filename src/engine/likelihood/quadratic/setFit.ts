import { cholesky, inverseFrom, invertLower, solveCholesky } from '../../numerics/cholesky.ts';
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
  places: new Int32Array(count),
  moves: new Float64Array(count),
  precisions: new Float64Array(count),
  penaltyWithout: new Float64Array(count),
  shared: new Float64Array(count),
  reduced: new Float64Array(count),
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
  /** χ² at the fit, plus each coefficient's square over its prior variance. */
  readonly misfit: number;
  /** The terms' costs, plus the log of the factor by which the data narrowed their prior. */
  readonly penalty: number;
  /** The terms of the quadratic model's centre that this set lacks. */
  private readonly dropped: number[];
  /** The inverse of the Cholesky factor of the columns' information. */
  private readonly root: Float64Array;
  private inverse: Float64Array | undefined = undefined;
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
    if (scratch.shared.length < 2 * size) scratch = scratchFor(2 * size);
    const slope = scratch.shared;
    const values = new Float64Array(count);
    for (let a = 0; a < count; a++) {
      const i = columns[a];
      const precision = 1 / (prior.widths[i] * prior.widths[i]);
      for (let b = 0; b <= a; b++) factor[a * count + b] = information[i * size + columns[b]];
      factor[a * count + a] += precision;
      slope[a] = gradient[i] - precision * centre[i];
      for (const j of dropped) slope[a] += information[i * size + j] * centre[j];
      values[a] = slope[a];
      misfit += precision * centre[i] * centre[i];
    }
    const rank = cholesky(factor, count);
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
    this.root = invertLower(factor, count);
    this.misfit = Math.max(0, misfit);
    this.penalty = rank < count ? Infinity : penalty;
    this.score = devianceOf(model, misfit) + this.penalty;
  }

  /** That of the values, columns × columns (over the noise's variance, if that is unknown). */
  get covariance(): Float64Array {
    return (this.inverse ??= inverseFrom(this.root, this.columns.length));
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
    const { model, terms, columns, values, root, misfit, penalty, dropped } = this;
    const { size, information, gradient, centre } = model;
    const { costs, widths } = this.prior;
    const count = columns.length;
    const { places, moves, precisions, penaltyWithout, shared, reduced, overlap } = scratch;
    // Each column's move from the centre. The dropped terms come after the set's own.
    const moved = count + dropped.length;
    for (let a = 0; a < moved; a++) {
      places[a] = a < count ? columns[a] : dropped[a - count];
      moves[a] = (a < count ? values[a] : 0) - centre[places[a]];
    }
    const deviance = this.score - penalty;
    const noise = model.unknownNoise;
    const [share, floor] = noise ? [1 / Math.max(1, noise.count), noise.floor * noise.floor] : [0, 1];
    let leastPenalty = penalty;

    for (let a = 0; a < terms.length; a++) {
      let variance = 0;
      for (let at = a * count + a; at < root.length; at += count) variance += root[at] * root[at];
      const width = widths[places[a]];
      precisions[a] = 1 / variance;
      penaltyWithout[a] = penalty - costs[places[a]] + log(variance / (width * width));
      leastPenalty = Math.min(leastPenalty, penaltyWithout[a]);
      const score = devianceOf(model, misfit + values[a] * values[a] * precisions[a]) + penaltyWithout[a];
      if (score < limit) visit(places[a], -1, score);
    }
    for (let j = 0, next = 0; j < size; j++) {
      if (next < count && places[next] === j) {
        next++;
        continue;
      }
      if (costs[j] === Infinity) continue;
      const row = j * size;
      const priorVariance = widths[j] * widths[j];
      let slope = gradient[j];
      for (let a = 0; a < moved; a++) slope -= (shared[a] = information[row + places[a]]) * moves[a];
      let fresh = information[row + j] + 1 / priorVariance;
      const least = REPEAT * fresh;
      for (let a = 0; a < count; a++) {
        let total = 0;
        for (let b = 0, at = a * count; b <= a; b++) total += root[at + b] * shared[b];
        reduced[a] = total;
        fresh -= total * total;
      }
      const room = limit - deviance - costs[j];
      // No swap fits better than the addition alone, so one test can refuse them all.
      if (fresh > least && leastRise(misfit, (-slope * slope) / fresh, share, floor) + leastPenalty >= room)
        continue;
      for (let a = 0; a < terms.length; a++) {
        let total = 0;
        for (let b = a; b < count; b++) total += root[b * count + a] * reduced[b];
        overlap[a] = total;
      }
      for (let a = -1; a < terms.length; a++) {
        let left = fresh;
        let pull = slope;
        let loss = 0;
        let rest = penalty;
        if (a >= 0) {
          left += overlap[a] * overlap[a] * precisions[a];
          pull += overlap[a] * values[a] * precisions[a];
          loss = values[a] * values[a] * precisions[a];
          rest = penaltyWithout[a];
        }
        if (!(left > least)) continue;
        // The logarithm is slow and never negative, so most neighbours are refused without it.
        const change = loss - (pull * pull) / left;
        if (!(leastRise(misfit, change, share, floor) + rest < room)) continue;
        const score = devianceOf(model, misfit + change) + rest + costs[j] + log(left * priorVariance);
        if (score < limit) visit(a < 0 ? -1 : places[a], j, score);
      }
    }
  }
}

/**
 * The least that the deviance rises when the misfit changes. It is concave in the misfit, so its slope at the far end
 * gives a bound that needs no logarithm. A row's variance is a `share` of the misfit, and at least `floor`.
 */
function leastRise(misfit: number, change: number, share: number, floor: number): number {
  return change / Math.max(share * (misfit + change), floor);
}
