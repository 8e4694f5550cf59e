// A row's error has two parts. The noise on its own sample is independent of every other row's. The
// noise under the integral adds up from the start, as a random walk that later rows share.
import { TermEvaluator } from '../../library/evaluate.ts';
import type { ModelSpace } from '../../library/model.ts';
import { columnOf, rowOf } from '../../numerics/arrays.ts';
import { square } from '../../numerics/math.ts';
import { dot, median } from '../../numerics/statistics.ts';
import { firstOfStencil } from '../rows/quadrature.ts';
import type { Rows } from '../types.ts';
import { QUADRATURE_ORDER, type Recording } from './recording.ts';

/** Takes the seventh difference, which leaves almost nothing of a smooth signal. */
const DIFFERENCE = Float64Array.of(1, -7, 21, -35, 35, -21, 7, -1);
const MEDIAN_OF_ABSOLUTE_NORMAL = 0.6744897501960817;

/** Even a clean recording is trusted only to this share of its largest value. */
const NOISE_FLOOR = 1e-8;

/** Quadrature error, as a multiple of dt × the seventh difference of the rate: twice the rule's worst. */
const QUADRATURE_ERROR = 0.02;

/** The walk's variance is summed over at most this many stretches of the recording. */
const STRETCHES = 1000;

/** The standard deviation of each variable's noise. The median ignores stretches of fast change. */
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
  { library }: ModelSpace,
  { dt, states }: Recording,
  noise: number[],
  equation: number,
  coefficients: Float64Array,
): RowErrors {
  const size = noise.length;
  const count = states.length / size;
  const weights = coefficients.filter((value) => value !== 0);
  const evaluator = new TermEvaluator({ ...library, terms: library.terms.filter((_, j) => coefficients[j]) });
  const values = new Float64Array(weights.length);
  const gradients = new Float64Array(weights.length * size);

  function quadratureVariance(row: number): number {
    const first = firstOfStencil(row, QUADRATURE_ORDER, count);
    let difference = 0;
    for (let k = 0; k < DIFFERENCE.length; k++) {
      evaluator.values(states, (first + k) * size, values, 0);
      difference += DIFFERENCE[k] * dot(weights, values);
    }
    return square(QUADRATURE_ERROR * dt * difference);
  }

  const stride = Math.ceil(count / STRETCHES);
  const walks = new Float64Array(Math.ceil(count / stride) + 1);
  walks[0] = quadratureVariance(0);
  for (let i = 1; i < walks.length; i++) {
    evaluator.gradients(states, Math.min(count - 1, Math.floor((i - 0.5) * stride)) * size, gradients);
    walks[i] = walks[i - 1];
    for (let v = 0; v < size; v++) {
      let slope = 0;
      for (let j = 0; j < weights.length; j++) slope += weights[j] * gradients[j * size + v];
      walks[i] += stride * square(dt * slope * noise[v]);
    }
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
export function whiten({ count, design, targets }: Rows, chosen: number[], errors: RowErrors): Rows {
  const size = design.length / count;
  const white = { count, design: new Float64Array(design.length), targets: new Float64Array(count) };
  const predicted = new Float64Array(size + 1);
  let uncertainty = 0;
  chosen.forEach((row, i) => {
    uncertainty += errors.walk(row) - (i > 0 ? errors.walk(chosen[i - 1]) : 0);
    const own = errors.own(row);
    const gain = uncertainty / (uncertainty + own);
    const deviation = Math.sqrt(uncertainty + own);
    const out = rowOf(white.design, size, i);
    for (let j = 0; j <= size; j++) {
      const surprise = (j < size ? design[i * size + j] : targets[i]) - predicted[j];
      predicted[j] += gain * surprise;
      if (j < size) out[j] = surprise / deviation;
      else white.targets[i] = surprise / deviation;
    }
    uncertainty = gain * own;
  });
  return white;
}
