// A row's error has two parts. The noise on its own sample is independent of every other row's. The
// noise under the integral adds up from the start, as a random walk that later rows share.
import { firstOfStencil } from '../eSindy/rows/quadrature.ts';
import { Dynamics } from '../law/dynamics.ts';
import { lawOf } from '../law/law.ts';
import type { ModelSpace } from '../law/model.ts';
import { columnOf, rowOf } from '../numerics/arrays.ts';
import type { Rows } from '../numerics/gram.ts';
import { log, square } from '../numerics/math.ts';
import { dot, median } from '../numerics/statistics.ts';
import { QUADRATURE_ORDER, type Recording } from './recording.ts';

/** Takes the seventh difference, which leaves almost nothing of a smooth signal. */
const DIFFERENCE = Float64Array.of(1, -7, 21, -35, 35, -21, 7, -1);
const MEDIAN_OF_ABSOLUTE_NORMAL = 0.6744897501960817;

/** Even a clean recording is trusted only to this share of its largest value. */
const NOISE_FLOOR = 1e-8;

/** Quadrature error, as a multiple of dt × the seventh difference of the rate: twice the rule's worst. */
const QUADRATURE_ERROR = 0.02;

/** The walk's variance is summed over at most this many parts of the recording. */
const WALK_STEPS = 1000;

/** The standard deviation of each variable's noise. The median ignores spells of fast change. */
export function estimateNoise({ states }: Recording, size: number): number[] {
  return Array.from({ length: size }, (_, v) => {
    const values = columnOf(states, size, v);
    const windows = values.length - DIFFERENCE.length;
    const stride = Math.ceil(windows / 4000);
    const differences = new Float64Array(Math.floor(windows / stride));
    for (let i = 0; i < differences.length; i++) {
      let total = 0;
      for (let k = 0; k < DIFFERENCE.length; k++) total += DIFFERENCE[k] * values[1 + i * stride + k];
      differences[i] = Math.abs(total);
    }
    let peak = 0;
    for (let i = 0; i < values.length; i++) peak = Math.max(peak, Math.abs(values[i]));
    const noise = median(differences) / (MEDIAN_OF_ABSOLUTE_NORMAL * Math.sqrt(dot(DIFFERENCE, DIFFERENCE)));
    return Math.max(noise, NOISE_FLOOR * (peak || 1));
  });
}

interface RowErrors {
  /** The variance of the part that is the row's own. */
  own(row: number): number;
  /** The variance of the walk up to the row. */
  walk(row: number): number;
}

/** The errors of one equation's rows, if its right-hand side has these coefficients. */
export function rowErrors(
  space: ModelSpace,
  { dt, states }: Recording,
  noise: number[],
  equation: number,
  coefficients: Float64Array,
): RowErrors {
  const size = noise.length;
  const count = states.length / size;
  const parameters = new Float64Array(size * coefficients.length);
  parameters.set(coefficients, equation * coefficients.length);
  const dynamics = new Dynamics(lawOf(space, parameters));
  const rates = new Float64Array(size);
  const jacobian = new Float64Array(size * size);

  function evaluateAt(row: number): void {
    for (let v = 0; v < size; v++) dynamics.registers[v] = states[row * size + v];
    dynamics.writeAll(rates, 0, jacobian, rates);
  }

  function quadratureVariance(row: number): number {
    const first = firstOfStencil(row, QUADRATURE_ORDER, count);
    let difference = 0;
    for (let k = 0; k < DIFFERENCE.length; k++) {
      evaluateAt(first + k);
      difference += DIFFERENCE[k] * rates[equation];
    }
    return square(QUADRATURE_ERROR * dt * difference);
  }

  const stride = Math.ceil(count / WALK_STEPS);
  const walks = new Float64Array(Math.ceil(count / stride) + 1);
  walks[0] = quadratureVariance(0);
  for (let i = 1; i < walks.length; i++) {
    evaluateAt(Math.min(count - 1, Math.floor((i - 0.5) * stride)));
    walks[i] = walks[i - 1];
    for (let v = 0; v < size; v++) walks[i] += stride * square(dt * jacobian[equation * size + v] * noise[v]);
  }

  return {
    own: (row) => square(noise[equation]) + quadratureVariance(row),
    walk(row) {
      const i = Math.floor(row / stride);
      return walks[i] + (row / stride - i) * (walks[i + 1] - walks[i]);
    },
  };
}

/**
 * Rows whose errors are independent and of unit variance, from those at the ascending indices `chosen`.
 * A Kalman filter tracks the walk, and each row keeps only what the earlier ones did not predict.
 */
export function whiten({ count, design, targets }: Rows, chosen: number[], errors: RowErrors) {
  const size = design.length / count;
  const white = {
    count,
    design: new Float64Array(design.length),
    targets: new Float64Array(count),
    logDeterminant: 0,
  };
  const predicted = new Float64Array(size + 1);
  let uncertainty = 0;
  chosen.forEach((row, i) => {
    uncertainty += errors.walk(row) - (i > 0 ? errors.walk(chosen[i - 1]) : 0);
    const own = errors.own(row);
    const gain = uncertainty / (uncertainty + own);
    const deviation = Math.sqrt(uncertainty + own);
    white.logDeterminant += 2 * log(deviation);
    const out = rowOf(white.design, size, i);
    for (let j = 0; j <= size; j++) {
      const innovation = (j < size ? design[i * size + j] : targets[i]) - predicted[j];
      predicted[j] += gain * innovation;
      if (j < size) out[j] = innovation / deviation;
      else white.targets[i] = innovation / deviation;
    }
    uncertainty = gain * own;
  });
  return white;
}
