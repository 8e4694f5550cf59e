import type { ModelSpace } from '../../library/model.ts';
import type { Trajectory } from '../types.ts';
import { Flow, type InputsAt } from './flow.ts';

/** A stretch of measurements with a start of its own. Times ascend, and a missing value is NaN. */
export interface Segment extends Trajectory {
  inputsAt?: InputsAt;
}

/** The points from index `from` up to `to`. */
export function sliceSegment({ times, states, inputsAt }: Segment, from: number, to: number): Segment {
  const size = states.length / times.length;
  return { times: times.subarray(from, to), states: states.subarray(from * size, to * size), inputsAt };
}

/** The error allowed in one step, as a share of the noise. The estimate is of lower order, so it is cautious. */
const TOLERANCE = 0.1;

/** A start's column repeats the earlier ones if they leave less than this share of its square. */
const REPEAT = 1e-20;

/**
 * One segment's linearised regression, in units of the noise: a row for each measured value, and a column
 * for each variable's start, for each chosen coefficient, and last for the residual.
 */
export class SegmentRows {
  /** Column by column, each `rows` long. */
  matrix = new Float64Array(0);
  rows = 0;
  /** After `eliminateStart`: how much of each orthonormal start column was in every column. */
  readonly shares: Float64Array;
  readonly flow: Flow;
  private readonly size: number;
  private readonly weights: Float64Array;

  constructor(
    space: ModelSpace,
    coefficients: Float64Array,
    columns: number[],
    noise: Float64Array,
    { tolerance = TOLERANCE, rough = false } = {},
  ) {
    this.flow = new Flow(
      space,
      coefficients,
      columns,
      noise.map((sd) => tolerance * sd),
      rough,
    );
    this.size = noise.length;
    this.weights = noise.map((sd) => 1 / sd);
    this.shares = new Float64Array(this.size * (this.flow.width + 1));
  }

  /** Fills the rows by following the model from `start`, and its states into `path`. False if it blows up. */
  follow({ times, states, inputsAt }: Segment, start: ArrayLike<number>, path?: Float64Array): boolean {
    const { flow, size, weights } = this;
    const { width, state } = flow;
    const rows = (this.rows = states.length);
    if (this.matrix.length < rows * (width + 1)) this.matrix = new Float64Array(rows * (width + 1));
    const { matrix } = this;
    flow.begin(start, times[0], inputsAt);
    for (let k = 0; k < times.length; k++) {
      if (!flow.advance(times[k])) return false;
      const { sensitivities } = flow;
      for (let v = 0; v < size; v++) {
        const row = k * size + v;
        const missing = Number.isNaN(states[row]);
        const weight = missing ? 0 : weights[v];
        for (let c = 0; c < width; c++) matrix[c * rows + row] = weight * sensitivities[v * width + c];
        matrix[width * rows + row] = missing ? 0 : weight * (states[row] - state[v]);
        if (path) path[row] = state[v];
      }
    }
    return true;
  }

  /** Takes out of every column what a change of start could explain: a Schur complement, by Gram–Schmidt. */
  eliminateStart(): void {
    const { matrix, rows, shares, size } = this;
    const columns = this.flow.width + 1;
    shares.fill(0);
    for (let v = 0; v < size; v++) {
      const own = v * rows;
      const squared = this.product(v, v);
      let removed = 0;
      for (let u = 0; u < v; u++) removed += shares[u * columns + v] * shares[u * columns + v];
      if (!(squared > REPEAT * removed)) continue;
      const length = (shares[v * columns + v] = Math.sqrt(squared));
      for (let r = 0; r < rows; r++) matrix[own + r] /= length;
      for (let c = v + 1; c < columns; c++) {
        const share = (shares[v * columns + c] = this.product(v, c));
        const other = c * rows;
        for (let r = 0; r < rows; r++) matrix[other + r] -= share * matrix[own + r];
      }
    }
  }

  /**
   * Adds the products of the coefficients' columns to the lower triangle of `information`. Past the first
   * `leading` columns, only the diagonal is filled.
   */
  addInformation(information: Float64Array, leading = Infinity): void {
    const { matrix, rows, size } = this;
    const count = this.flow.width - size;
    for (let i = 0; i < count; i++) {
      const left = (size + i) * rows;
      const last = Math.min(i, leading - 1);
      let j = 0;
      // Four sums at a time share their loads, which doubles the speed.
      for (; j + 3 <= last; j += 4) {
        const right = (size + j) * rows;
        let a = 0;
        let b = 0;
        let c = 0;
        let d = 0;
        for (let r = 0; r < rows; r++) {
          const value = matrix[left + r];
          a += value * matrix[right + r];
          b += value * matrix[right + rows + r];
          c += value * matrix[right + 2 * rows + r];
          d += value * matrix[right + 3 * rows + r];
        }
        information[i * count + j] += a;
        information[i * count + j + 1] += b;
        information[i * count + j + 2] += c;
        information[i * count + j + 3] += d;
      }
      for (; j <= last; j++) information[i * count + j] += this.product(size + i, size + j);
      if (last < i) information[i * count + i] += this.product(size + i, size + i);
    }
  }

  /** After `eliminateStart`: adds the share of the start's degrees of freedom that each variable bears. */
  addLeverage(leverage: Float64Array): void {
    const { matrix, rows, size } = this;
    for (let at = 0; at < size * rows; at += size) {
      for (let v = 0; v < size; v++) leverage[v] += matrix[at + v] * matrix[at + v];
    }
  }

  product(a: number, b: number): number {
    const { matrix, rows } = this;
    let total = 0;
    for (let r = 0; r < rows; r++) total += matrix[a * rows + r] * matrix[b * rows + r];
    return total;
  }
}
