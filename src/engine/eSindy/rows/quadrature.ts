// Integrals of sampled values, through the polynomial that interpolates the nearest samples.
import { clamp } from '../../numerics/math.ts';

// The four-point Gauss–Legendre rule on [0, 1], which is exact up to degree 7.
const GAUSS = [
  { at: 0.06943184420297371, weight: 0.17392742256872692 },
  { at: 0.33000947820757187, weight: 0.32607257743127305 },
  { at: 0.6699905217924281, weight: 0.32607257743127305 },
  { at: 0.9305681557970263, weight: 0.17392742256872692 },
];

/** The first of the `order` samples, out of `count`, that lie most evenly around a step. */
export function firstOfStencil(step: number, order: number, count: number): number {
  return clamp(step + 1 - Math.floor(order / 2), 0, count - order);
}

/**
 * Adds to `weights`, which has an entry for each time, what turns samples of f into ∫ kernel(t) f(t) dt
 * from `times[step]` to the next time. The order is at most 8, and is lowered if there are few times.
 */
export function addStepWeights(
  weights: Float64Array,
  times: Float64Array,
  step: number,
  order: number,
  kernel: (time: number) => number = () => 1,
): void {
  const used = Math.min(order, times.length);
  const first = firstOfStencil(step, used, times.length);
  const width = times[step + 1] - times[step];
  for (const { at, weight } of GAUSS) {
    const time = times[step] + at * width;
    const share = weight * width * kernel(time);
    for (let i = first; i < first + used; i++) {
      let basis = 1;
      for (let k = first; k < first + used; k++) {
        if (k !== i) basis *= (time - times[k]) / (times[i] - times[k]);
      }
      weights[i] += share * basis;
    }
  }
}

/** Adds Σ weights[i] × (row i of `matrix`) to `out`. */
export function addWeightedRows(out: Float64Array, matrix: Float64Array, weights: Float64Array): void {
  for (let i = 0; i < weights.length; i++) {
    if (weights[i] === 0) continue;
    for (let j = 0; j < out.length; j++) out[j] += weights[i] * matrix[i * out.length + j];
  }
}
