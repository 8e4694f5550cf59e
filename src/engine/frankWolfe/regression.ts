import type { ModelSpace } from '../law/model.ts';
import { type QuadraticModel, regressionAbout, type TermPrior } from '../likelihood/quadratic/quadratic.ts';
import { columnOf, rowOf } from '../numerics/arrays.ts';
import type { Rows } from '../numerics/gram.ts';
import { chiSquaredQuantile } from '../numerics/quantiles.ts';
import { rms } from '../numerics/statistics.ts';
import { termCosts } from '../prior/costs.ts';
import { coefficientWidth } from '../prior/widths.ts';
import { pickRows, type Recording, recordingRows } from './recording.ts';
import { estimateNoise, rowErrors, whiten } from './rowErrors.ts';

/** So many rows, evenly spread, stand for the whole recording. They are far enough apart to quieten noise. */
export const SPREAD_ROWS = 200;

/** A recording made ready for fitting: all its rows, and what any of them say about an equation. */
export class RecordingRegression {
  readonly space: ModelSpace;
  readonly rows: Rows;
  readonly noise: number[];
  readonly recording: Recording;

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
    const { design, targets } = pickRows(this.rows, equation, [0, ...this.evenRows(SPREAD_ROWS)]);
    const change = (values: Float64Array) => rms(values.subarray(1).map((value, i) => value - values[i]));
    const termChanges = Array.from({ length: size }, (_, j) => change(columnOf(design, size, j)));
    return {
      costs: rowOf(termCosts(this.space), size, equation),
      widths: Float64Array.from(termChanges, (size) =>
        coefficientWidth(Math.max(change(targets), this.noise[equation]), size),
      ),
    };
  }

  /**
   * The χ² of the chosen rows, about `centre`. Their errors are those that `centre` implies, with
   * variances `inflation` times as large.
   */
  model(equation: number, chosen: number[], centre: Float64Array, inflation = 1): QuadraticModel {
    const ascending = [...chosen].sort((a, b) => a - b);
    const errors = rowErrors(this.space, this.recording, this.noise, equation, centre);
    const white = whiten(pickRows(this.rows, equation, ascending), ascending, errors);
    const deflated = (values: Float64Array) => values.map((value) => value / Math.sqrt(inflation));
    return regressionAbout(
      { ...white, design: deflated(white.design), targets: deflated(white.targets) },
      centre,
    );
  }
}

/** Noise stays under this quantile of χ² in nearly every recording. */
const BY_CHANCE = 0.9995;

/** Whether residuals of this χ² could be noise. */
export function looksLikeNoise(misfit: number, freedom: number): boolean {
  // The tenth allows for the error in the noise's own estimate.
  return freedom < 1 || misfit <= 1.1 * chiSquaredQuantile(BY_CHANCE, freedom);
}
