// Intervals from the likelihood itself, for fits whose parabola cannot be trusted far enough.
import { samplePoints } from '../../dataset/measurements.ts';
import { Dynamics } from '../../law/dynamics.ts';
import { constantAt, limitsAt } from '../../law/law.ts';
import { rowOf } from '../../numerics/arrays.ts';
import type { Range } from '../../numerics/box.ts';
import { inverseOf } from '../../numerics/cholesky.ts';
import { clamp } from '../../numerics/math.ts';
import { remembered } from '../../numerics/memo.ts';
import { quantileFor } from '../../numerics/quantiles.ts';
import { median } from '../../numerics/statistics.ts';
import { fitLaw } from './fit.ts';
import { isLong } from './linearise.ts';
import type { Fit, Guess } from './types.ts';

/** A parameter that the data allow this many standard errors out, or this many times as large, has no bound there. */
const FARTHEST = 8;

/** Near a jump the likelihood is rough, so it may narrow the parabola's interval to this share at most. */
const NEAREST = 0.7;

const MOST_TRIALS = 9;

/** The prior would lend a bound that the data do not give, so it is made this many times as wide. */
const WIDENING = 100;

/** An interval this narrow, beside its value, is too short for the parabola to go wrong. */
const TIGHT = 0.025;

/** The Jacobian is looked at in this many places along a path. */
const JACOBIANS = 12;

/** The Jacobian at some rows of a fit's path. */
export function jacobiansOf({ problem: { data }, law, path }: Guess): Float64Array[] {
  const size = law.frame.variables.length;
  const width = law.frame.symbols.length;
  const dynamics = new Dynamics(law);
  const { points, times } = samplePoints(data, path, size, JACOBIANS);
  const rates = new Float64Array(size);
  return Array.from(times, (time, k) => {
    const jacobian = new Float64Array(size * size);
    dynamics.registers.set(rowOf(points, width, k));
    dynamics.registers[dynamics.timeRegister] = time;
    dynamics.writeAll(rates, 0, jacobian, rates);
    return jacobian;
  });
}

/** Whether some disturbance typically dies away between one row and the next. */
function outrunsRows(fit: Fit): boolean {
  const { scales, step, frame } = fit.problem;
  const decays = jacobiansOf(fit).map((jacobian) =>
    Math.max(...scales.map((_, i) => -jacobian[i * (scales.length + 1)])),
  );
  return !frame.map && median(decays) * step > 1;
}

/**
 * How many times further than the parabola says each value's 95% interval reaches, below and above. It is 1 unless a
 * constant is loose, or a rate is faster than the rows.
 */
export const profileOf = remembered((fit: Fit): Range[] => {
  const { law, covariance, temperature } = fit;
  const columns = Array.from(law.values.keys());
  const quantile = quantileFor(fit.freedom);
  const reaches = columns.map((a) => quantile * Math.sqrt(covariance[a * (columns.length + 1)]));
  const loose = columns.filter((a) => reaches[a] > TIGHT * Math.abs(law.values[a]));
  const isCurved = loose.some((a) => a >= law.terms.length) || (loose.length > 0 && outrunsRows(fit));
  if (!isCurved || isLong(fit.problem)) return columns.map(() => [1, 1]);
  const fitWith = (guess: Guess, held: number[]) => fitLaw(guess, { held, widening: WIDENING });
  const least = fitWith(fit, [])?.deviance ?? fit.deviance;
  const undetermined = undeterminedOf(fit);

  return columns.map((index) => {
    const variance = covariance[index * (columns.length + 1)];
    const reach = reaches[index];
    const { low, high } = limitsAt(law, index);
    const centre = law.values[index];

    function stretchTo(sign: number): number {
      let inside = { stretch: 0, root: 0, guess: fit };
      let outside: { stretch: number; root: number } | undefined;
      const most = Math.max(FARTHEST, sign * centre > 0 ? (FARTHEST / 2) * Math.abs(centre / reach) : 0);
      for (let stretch = 1, trials = 0; trials < MOST_TRIALS; trials++) {
        const value = clamp(centre + sign * stretch * reach, low, high);
        // The others follow along the parabola's ridge, from the last fit that was inside.
        const from = inside.guess.law.values;
        const values = from.map((other, b) => {
          const limits = limitsAt(law, b);
          const move = ((value - from[index]) * covariance[index * columns.length + b]) / variance;
          return clamp(other + move, limits.low, limits.high);
        });
        const result = fitWith({ ...inside.guess, law: { ...law, values } }, [index]);
        // The root of the deviance, in half-widths, is 1 at the interval's end, and nearly linear on the way.
        const root = result ? Math.sqrt(Math.max(0, result.deviance - least) / temperature) / quantile : 2;
        if (Math.abs(root - 1) < 0.1) return stretch / root;
        if (root > 1) outside = { stretch, root };
        else if (value === low || value === high) return Math.abs(value - centre) / reach;
        else if (stretch >= most) return Infinity;
        else inside = { stretch, root, guess: result! };
        stretch = outside
          ? inside.stretch +
            (outside.stretch - inside.stretch) *
              clamp((1 - inside.root) / (outside.root - inside.root), 0.2, 0.8)
          : Math.min(most, stretch * clamp(1 / root, 1.3, 2.5));
      }
      return outside ? (inside.stretch + outside.stretch) / 2 : Infinity;
    }

    return reach > 0 && !undetermined.includes(index)
      ? [Math.max(NEAREST, stretchTo(-1)), Math.max(NEAREST, stretchTo(1))]
      : [1, 1];
  });
});

/** A constant is undetermined if leaving the others free makes its interval this many times as wide, and wider than its value. */
const ENTANGLED = 30;

/** The places of the constants, named by the user, that the data cannot fix. */
export function undeterminedOf({ law, covariance }: Fit): number[] {
  const count = law.values.length;
  if (!law.constants.some(({ size }) => size !== undefined)) return [];
  const information = inverseOf(covariance, count);
  return Array.from(law.values.keys()).filter((index) => {
    const size = constantAt(law, index)?.size;
    const error = Math.sqrt(covariance[index * (count + 1)]);
    // Rounding leaves no information for a constant that only repeats the others.
    const isEntangled = !(
      error * Math.sqrt(information[index * (count + 1)]) < ENTANGLED && information[index * (count + 1)] > 0
    );
    return size !== undefined && error > Math.abs(law.values[index]) && (isEntangled || error > size);
  });
}
