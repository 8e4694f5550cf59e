import { rowOf } from './arrays.ts';

/** A linear regression: `design` is rows × terms, `targets` is rows × equations, both row by row. */
export interface Rows {
  count: number;
  design: Float64Array;
  targets: Float64Array;
}

/** A sparse regression problem in Gram form: minimise ½ cᵀ G c − bᵀ c with few non-zero entries. */
export interface GramProblem {
  size: number;
  /** G = ΘᵀΘ, size × size. Solvers read only its lower triangle, and never change it. */
  gram: Float64Array;
  /** b = Θᵀy. */
  moments: Float64Array;
}

const BATCH = 4;

/** The normal equations of weighted rows. A bootstrap resample is only a set of whole-number weights. */
export class NormalEquations {
  /** One for each equation. They share a Gram matrix, of which only the lower triangle is filled. */
  readonly problems: GramProblem[];
  readonly gram: Float64Array;
  private readonly moments: Float64Array;
  private readonly size: number;
  private readonly batch = new Int32Array(BATCH);
  private readonly batchWeights = new Float64Array(BATCH);

  constructor(size: number, equations: number) {
    this.size = size;
    this.gram = new Float64Array(size * size);
    this.moments = new Float64Array(equations * size);
    this.problems = Array.from({ length: equations }, (_, e) => ({
      size,
      gram: this.gram,
      moments: rowOf(this.moments, size, e),
    }));
  }

  /**
   * Replaces the sums with those of these rows. Each row counts once unless weights are given. If rows that are a
   * `period` apart have their zeros in the same columns, those are passed over.
   */
  load(rows: Rows, weights?: Float64Array, period = 1): this {
    const { batch, batchWeights } = this;
    this.gram.fill(0);
    this.moments.fill(0);
    let waiting = 0;
    for (let first = 0; first < period; first++) {
      for (let row = first; row < rows.count; row += period) {
        batch[waiting] = row;
        batchWeights[waiting] = weights ? weights[row] : 1;
        if (batchWeights[waiting] !== 0 && ++waiting === BATCH) {
          this.addBatch(rows);
          waiting = 0;
        }
      }
    }
    if (waiting > 0) {
      batch.fill(batch[0], waiting);
      batchWeights.fill(0, waiting);
      this.addBatch(rows);
    }
    return this;
  }

  /** Adding four rows in one pass saves most of the reads and writes of the sums. */
  private addBatch({ design, targets }: Rows): void {
    const { gram, moments, size, batch, batchWeights } = this;
    const equations = this.problems.length;
    const a = batch[0] * size;
    const b = batch[1] * size;
    const c = batch[2] * size;
    const d = batch[3] * size;
    for (let i = 0; i < size; i++) {
      const wa = batchWeights[0] * design[a + i];
      const wb = batchWeights[1] * design[b + i];
      const wc = batchWeights[2] * design[c + i];
      const wd = batchWeights[3] * design[d + i];
      // An even row is summed along with the next, which shares its reads.
      if (i % 2 === 0) {
        const below = Math.min(i + 1, size - 1);
        const share = below - i;
        const va = share * batchWeights[0] * design[a + below];
        const vb = share * batchWeights[1] * design[b + below];
        const vc = share * batchWeights[2] * design[c + below];
        const vd = share * batchWeights[3] * design[d + below];
        if (wa === 0 && wb === 0 && wc === 0 && wd === 0 && va === 0 && vb === 0 && vc === 0 && vd === 0)
          continue;
        for (let j = 0, upper = i * size, lower = below * size; j <= i; j++) {
          const xa = design[a + j];
          const xb = design[b + j];
          const xc = design[c + j];
          const xd = design[d + j];
          gram[upper + j] += wa * xa + wb * xb + wc * xc + wd * xd;
          gram[lower + j] += va * xa + vb * xb + vc * xc + vd * xd;
        }
      } else
        gram[i * size + i] +=
          wa * design[a + i] + wb * design[b + i] + wc * design[c + i] + wd * design[d + i];
      for (let e = 0; e < equations; e++) {
        moments[e * size + i] +=
          wa * targets[batch[0] * equations + e] +
          wb * targets[batch[1] * equations + e] +
          wc * targets[batch[2] * equations + e] +
          wd * targets[batch[3] * equations + e];
      }
    }
  }

  addRidge(ridge: number): this {
    for (let i = 0; i < this.size; i++) this.gram[i * this.size + i] += ridge;
    return this;
  }

  /** Fills the upper triangle too. */
  mirror(): this {
    const { gram, size } = this;
    for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) gram[j * size + i] = gram[i * size + j];
    return this;
  }

  meanDiagonal(): number {
    let trace = 0;
    for (let i = 0; i < this.size; i++) trace += this.gram[i * this.size + i];
    return trace / this.size;
  }
}
