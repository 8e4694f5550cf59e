import { cholesky, solveCholesky } from '../../numerics/cholesky.ts';
import type { GramProblem } from '../../numerics/gram.ts';

/** Least squares on some of the terms, without allocating. */
export class SubsetSolver {
  /** The terms in use, ascending. Only the first `count` entries mean anything. */
  private readonly active: Int32Array;
  private count = 0;
  private readonly factor: Float64Array;
  private readonly solution: Float64Array;

  constructor(size: number) {
    this.active = new Int32Array(size);
    this.factor = new Float64Array(size * size);
    this.solution = new Float64Array(size);
  }

  useAll(): void {
    this.count = this.active.length;
    for (let j = 0; j < this.count; j++) this.active[j] = j;
  }

  /** Drops the terms whose value is smaller than the threshold, and says whether there were any. */
  dropBelow(values: Float64Array, threshold: number): boolean {
    const before = this.count;
    this.count = 0;
    for (let i = 0; i < before; i++) {
      const term = this.active[i];
      if (Math.abs(values[term]) >= threshold) this.active[this.count++] = term;
    }
    return this.count < before;
  }

  /** Writes the fit to `out`, with zeros for the terms that are not in use. */
  solve({ size, gram, moments }: GramProblem, out: Float64Array): void {
    const { active, count, factor, solution } = this;
    for (let i = 0; i < count; i++) {
      const from = active[i] * size;
      for (let j = 0; j <= i; j++) factor[i * count + j] = gram[from + active[j]];
      solution[i] = moments[active[i]];
    }
    cholesky(factor, count);
    solveCholesky(factor, count, solution);
    for (let j = 0; j < size; j++) out[j] = 0;
    for (let i = 0; i < count; i++) out[active[i]] = solution[i];
  }
}
