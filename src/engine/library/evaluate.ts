import { cos, sin } from '../numerics/math.ts';
import type { Library } from './library.ts';

/** Evaluates a library's terms and their derivatives without allocating. */
export class TermEvaluator {
  readonly termCount: number;
  readonly symbolCount: number;
  /** Each monomial as a list of symbols with repeats: x²y is 0, 0, 1. */
  private readonly factors: Int32Array;
  private readonly firstFactor: Int32Array;
  private readonly waves: { term: number; symbol: number; isSine: boolean }[] = [];

  constructor({ symbols, terms }: Library) {
    this.termCount = terms.length;
    this.symbolCount = symbols.length;
    this.firstFactor = new Int32Array(terms.length + 1);
    const factors: number[] = [];
    terms.forEach((term, j) => {
      if (term.kind === 'power') term.powers.forEach((power, i) => factors.push(...Array(power).fill(i)));
      else this.waves.push({ term: j, symbol: term.symbol, isSine: term.kind === 'sin' });
      this.firstFactor[j + 1] = factors.length;
    });
    this.factors = Int32Array.from(factors);
  }

  /** Writes the terms of the point at `points[from]` to `out[to]` onwards. */
  values(points: Float64Array, from: number, out: Float64Array, to: number): void {
    const { factors, firstFactor } = this;
    for (let j = 0; j < this.termCount; j++) {
      let product = 1;
      for (let k = firstFactor[j]; k < firstFactor[j + 1]; k++) product *= points[from + factors[k]];
      out[to + j] = product;
    }
    for (const { term, symbol, isSine } of this.waves) {
      out[to + term] = isSine ? sin(points[from + symbol]) : cos(points[from + symbol]);
    }
  }

  /** Writes ∂ term j / ∂ symbol i to `out[j * symbolCount + i]`. */
  gradients(points: Float64Array, from: number, out: Float64Array): void {
    const { factors, firstFactor, symbolCount } = this;
    out.fill(0);
    for (let j = 0; j < this.termCount; j++) {
      for (let skipped = firstFactor[j]; skipped < firstFactor[j + 1]; skipped++) {
        let product = 1;
        for (let k = firstFactor[j]; k < firstFactor[j + 1]; k++) {
          if (k !== skipped) product *= points[from + factors[k]];
        }
        out[j * symbolCount + factors[skipped]] += product;
      }
    }
    for (const { term, symbol, isSine } of this.waves) {
      out[term * symbolCount + symbol] = isSine ? cos(points[from + symbol]) : -sin(points[from + symbol]);
    }
  }

  /** The library matrix: one row of terms for each point. */
  matrix(points: Float64Array): Float64Array {
    const count = points.length / this.symbolCount;
    const rows = new Float64Array(count * this.termCount);
    for (let i = 0; i < count; i++) this.values(points, i * this.symbolCount, rows, i * this.termCount);
    return rows;
  }
}
