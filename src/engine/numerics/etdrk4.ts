import { exp } from './math.ts';

/** Advances a spectrum by one step from this time, in place. */
export type Stepper = (spectrum: Float64Array, time: number) => void;

/**
 * Cox and Matthews' fourth-order exponential integrator (2002) for v' = L v + N(v), with L real and
 * diagonal. It treats the stiff linear part exactly.
 */
export function etdrk4(
  linear: Float64Array,
  nonlinear: (spectrum: Float64Array, out: Float64Array, time: number) => void,
  step: number,
): Stepper {
  const z = linear.map((rate) => rate * step);
  const whole = z.map(exp);
  const half = z.map((value) => exp(value / 2));
  const halfWeight = z.map((value) => (step / 2) * phi(1, value / 2));
  const first = z.map((value) => step * (phi(1, value) - 3 * phi(2, value) + 4 * phi(3, value)));
  const middle = z.map((value) => step * (2 * phi(2, value) - 4 * phi(3, value)));
  const last = z.map((value) => step * (4 * phi(3, value) - phi(2, value)));
  const [a, b, atStart, atA, atB, atC] = Array.from({ length: 6 }, () => new Float64Array(linear.length));

  return (v, time) => {
    nonlinear(v, atStart, time);
    for (let i = 0; i < v.length; i++) a[i] = half[i] * v[i] + halfWeight[i] * atStart[i];
    nonlinear(a, atA, time + step / 2);
    for (let i = 0; i < v.length; i++) b[i] = half[i] * v[i] + halfWeight[i] * atA[i];
    nonlinear(b, atB, time + step / 2);
    for (let i = 0; i < v.length; i++) b[i] = half[i] * a[i] + halfWeight[i] * (2 * atB[i] - atStart[i]);
    nonlinear(b, atC, time + step);
    for (let i = 0; i < v.length; i++) {
      v[i] = whole[i] * v[i] + first[i] * atStart[i] + middle[i] * (atA[i] + atB[i]) + last[i] * atC[i];
    }
  };
}

/** φₖ(z) = Σ zⁿ / (n + k)!. Near zero it is summed as a series, where the closed form cancels badly. */
function phi(order: number, z: number): number {
  let factorial = 1;
  let value = exp(z);
  for (let k = 1; k <= order; k++) {
    value = (value - 1 / factorial) / z;
    factorial *= k;
  }
  if (Math.abs(z) >= 1) return value;
  let series = 1;
  for (let n = 20; n >= 1; n--) series = 1 + (series * z) / (n + order);
  return series / factorial;
}
