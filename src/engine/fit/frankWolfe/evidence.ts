import type { ModelSpace } from '../../library/model.ts';
import { columnOf, rowOf } from '../../numerics/arrays.ts';
import { square } from '../../numerics/math.ts';
import { dot, rms } from '../../numerics/statistics.ts';
import { NormalEquations } from '../gram.ts';
import { termCosts, termWidths } from '../selection/prior.ts';
import type { QuadraticModel, TermPrior } from '../selection/types.ts';
import type { Rows } from '../types.ts';
import { pickRows, type Recording, recordingRows } from './recording.ts';
import { estimateNoise, rowErrors, whiten } from './rowErrors.ts';

/** Typical sizes are taken from means over this many stretches, which are long enough to quieten noise. */
const STRETCHES = 200;

/** A true model's χ² is too large by this many standard deviations about once in 30,000 fits. */
const MISFIT_DEVIATIONS = 4;

/** A recording made ready for fitting: all its rows, and what any of them say about an equation. */
export class Evidence {
  readonly space: ModelSpace;
  readonly rows: Rows;
  readonly noise: number[];
  private readonly recording: Recording;

  constructor(space: ModelSpace, recording: Recording) {
    this.space = space;
    this.recording = recording;
    this.rows = recordingRows(space, recording);
    this.noise = estimateNoise(recording, space.variables.length);
  }

  /** At most `most` rows, evenly spread. */
  evenRows(most: number): number[] {
    const available = this.rows.count - 1;
    const count = Math.min(most, available);
    return Array.from({ length: count }, (_, i) => Math.ceil(((i + 1) * available) / count));
  }

  prior(equation: number): TermPrior {
    const size = this.space.library.terms.length;
    const { design, targets } = pickRows(this.rows, equation, [0, ...this.evenRows(STRETCHES)]);
    const change = (values: Float64Array) => rms(values.subarray(1).map((value, i) => value - values[i]));
    const termChanges = Array.from({ length: size }, (_, j) => change(columnOf(design, size, j)));
    return {
      costs: rowOf(termCosts(this.space), size, equation),
      widths: termWidths([Math.max(change(targets), this.noise[equation])], termChanges),
    };
  }

  /**
   * The χ² of the chosen rows, about `centre`. Their errors are those that `centre` implies, with
   * variances `inflation` times as large.
   */
  model(equation: number, chosen: number[], centre: Float64Array, inflation = 1): QuadraticModel {
    const size = centre.length;
    const ascending = [...chosen].sort((a, b) => a - b);
    const errors = rowErrors(this.space, this.recording, this.noise, equation, centre);
    const white = whiten(pickRows(this.rows, equation, ascending), ascending, errors);
    const residuals = white.targets.map((target, i) => target - dot(rowOf(white.design, size, i), centre));
    const weights = new Float64Array(white.count).fill(1 / inflation);
    const [{ gram, moments }] = new NormalEquations(size, 1).load(
      { ...white, targets: residuals },
      weights,
    ).problems;
    for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) gram[j * size + i] = gram[i * size + j];
    return {
      size,
      information: gram,
      gradient: moments,
      misfit: dot(residuals, residuals) / inflation,
      centre,
    };
  }
}

/** Whether residuals of this χ² could be noise, by Wilson and Hilferty's approximation. */
export function looksLikeNoise(misfit: number, freedom: number): boolean {
  if (freedom < 1) return true;
  const variance = 2 / (9 * freedom);
  const root = 1 - variance + MISFIT_DEVIATIONS * Math.sqrt(variance);
  // The tenth allows for the error in the noise's own estimate.
  return misfit <= 1.1 * freedom * root * square(root);
}
