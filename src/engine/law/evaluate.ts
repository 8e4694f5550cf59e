import { TIME } from '../expression/syntax.ts';
import { Evaluator } from '../expression/tape.ts';
import { guarded, type Library } from './library.ts';

/** Evaluates a library's terms at points, without allocating. */
export class TermEvaluator {
  readonly termCount: number;
  readonly symbolCount: number;
  private readonly evaluator: Evaluator;
  private readonly timeRegister: number;

  constructor(library: Library) {
    const names = [...library.symbols, TIME];
    this.termCount = library.terms.length;
    this.symbolCount = library.symbols.length;
    this.timeRegister = names.length - 1;
    this.evaluator = new Evaluator(library.terms.map(guarded), names);
  }

  /** Writes the terms of the point at `points[from]` to `out[to]` onwards. */
  values(points: Float64Array, from: number, out: Float64Array, to: number, time = 0): void {
    const { registers } = this.evaluator;
    for (let i = 0; i < this.symbolCount; i++) registers[i] = points[from + i];
    registers[this.timeRegister] = time;
    this.evaluator.run(out, to);
  }

  /** The library matrix: one row of terms for each point. */
  matrix(points: Float64Array, times?: Float64Array): Float64Array {
    const count = points.length / this.symbolCount;
    const rows = new Float64Array(count * this.termCount);
    for (let i = 0; i < count; i++)
      this.values(points, i * this.symbolCount, rows, i * this.termCount, times?.[i]);
    return rows;
  }
}
