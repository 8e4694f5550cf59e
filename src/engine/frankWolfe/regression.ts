import { plainPiece, repriced, termsOf } from '../law/law.ts';
import type { ModelSpace } from '../law/model.ts';
import { regressionAbout } from '../likelihood/quadratic/quadratic.ts';
import type { Regression, RegressionFit } from '../likelihood/quadratic/regression.ts';
import { SetFit } from '../likelihood/quadratic/setFit.ts';
import { columnOf } from '../numerics/arrays.ts';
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

  /** Some of one equation's rows. Their errors are at least those that the law implies, and larger if its misfit says so. */
  on(equation: number, chosen: number[]): Regression {
    const { space, recording, noise } = this;
    const ascending = chosen.toSorted((a, b) => a - b);
    const rows = pickRows(this.rows, equation, ascending);
    // The noise was estimated from the whole recording.
    const rowCount = Math.max(rows.count, this.evenRows(SPREAD_ROWS).length);
    const widths = this.widths(equation);
    return {
      offered: termsOf(space).flatMap((term, j) =>
        term.equation === equation ? plainPiece(repriced(term, termCosts(space)[j])) : [],
      ),
      weigh(centre) {
        const white = whiten(rows, ascending, rowErrors(space, recording, noise, equation, centre));
        const model = regressionAbout(white, centre, { count: rows.count, floor: 1 });
        return { model, widths, rowCount, logDeterminant: white.logDeterminant };
      },
    };
  }

  private widths(equation: number): Float64Array {
    const size = this.space.library.terms.length;
    const { design, targets } = pickRows(this.rows, equation, [0, ...this.evenRows(SPREAD_ROWS)]);
    const change = (values: Float64Array) => rms(values.subarray(1).map((value, i) => value - values[i]));
    const rate = Math.max(change(targets), this.noise[equation]);
    return new Float64Array(size).map((_, j) => coefficientWidth(rate, change(columnOf(design, size, j))));
  }
}

/** Noise stays under this quantile of χ² in nearly every recording. */
const BY_CHANCE = 0.9995;

/** Whether the residuals of a fit to rows from the whole recording could be noise. */
export function looksLikeNoise({ near: { model, prior, own }, freedom }: RegressionFit): boolean {
  const { misfit } = new SetFit(model, prior, own);
  // The tenth allows for the error in the noise's own estimate.
  return freedom < 1 || misfit <= 1.1 * chiSquaredQuantile(BY_CHANCE, freedom);
}
