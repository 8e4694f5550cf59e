import { rowOf } from '../numerics/arrays.ts';
import type { GramProblem, Rows } from './types.ts';

/** The normal equations of weighted rows. A bootstrap resample is only a set of whole-number weights. */
export class NormalEquations {
  /** One for each equation. They share a Gram matrix, of which only the lower triangle is filled. */
  readonly problems: GramProblem[];
  readonly gram: Float64Array;
  private readonly moments: Float64Array;
  private readonly size: number;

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

  /** Replaces the sums with those of these rows. Each row counts once unless weights are given. */
  load({ count, design, targets }: Rows, weights?: Float64Array): this {
    const { gram, moments, size } = this;
    const equations = this.problems.length;
    gram.fill(0);
    moments.fill(0);
    for (let row = 0; row < count; row++) {
      const weight = weights ? weights[row] : 1;
      if (weight === 0) continue;
      const from = row * size;
      for (let i = 0; i < size; i++) {
        const weighted = weight * design[from + i];
        const to = i * size;
        for (let j = 0; j <= i; j++) gram[to + j] += weighted * design[from + j];
        for (let e = 0; e < equations; e++) moments[e * size + i] += weighted * targets[row * equations + e];
      }
    }
    return this;
  }

  addRidge(ridge: number): this {
    for (let i = 0; i < this.size; i++) this.gram[i * this.size + i] += ridge;
    return this;
  }

  meanDiagonal(): number {
    let trace = 0;
    for (let i = 0; i < this.size; i++) trace += this.gram[i * this.size + i];
    return trace / this.size;
  }
}
