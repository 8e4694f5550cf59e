import { Dynamics } from '../../law/dynamics.ts';
import { coefficientCount, constantAt, limitsAt } from '../../law/model.ts';
import { square } from '../../numerics/math.ts';
import { studentQuantile } from '../../numerics/quantiles.ts';
import { median } from '../../numerics/statistics.ts';
import { rangesOf, samplePoints } from '../../dataset/measurements.ts';
import { CONFIDENCE, DRIFT, ENTANGLED, SAME_LAW, SPOT_CHECKS } from '../../thresholds.ts';
import { absentTerms } from '../quadratic/absent.ts';
import type { Posterior } from '../quadratic/posterior.ts';
import { driftsOf } from './problem.ts';
import { profileStretches } from './profile.ts';
import type { Fit, Problem } from './types.ts';

/** The 95% interval of each parameter. An end is infinite where the data give no bound. */
export interface Bounds {
  low: Float64Array;
  high: Float64Array;
  /** Of the best set's columns, scaled so that the square root of a variance is the half-width of an interval. */
  covariance: Float64Array;
  /** That half-width, in standard errors. */
  quantile: number;
  /** The constants of a typed model that the data cannot fix. */
  undetermined: number[];
}

/** `profiled` is the fit to take the likelihood from. Without one, the parabola must do. */
export function boundsOf(
  problem: Problem,
  posterior: Posterior,
  profiled?: Fit,
  mirrors: number[][] = [],
): Bounds {
  const { space } = problem;
  const { best, coefficients, model } = posterior;
  const { columns } = best;
  const quantile = studentQuantile((1 + CONFIDENCE) / 2, posterior.freedom);
  const covariance = best.covariance.map((value) => square(quantile) * best.noiseVariance() * value);
  const plain = covariance.slice();
  // A drift too slight to prove can still pull the coefficients by more than their noise does.
  const share = rangesOf(problem.data).length > 1 ? DRIFT.share : 1;
  for (const { slopes, value, variance } of absentTerms(posterior, driftsOf(problem))) {
    const size = share * square(quantile) * (variance + value * value);
    covariance.forEach(
      (_, at) =>
        (covariance[at] += size * slopes[Math.floor(at / columns.length)] * slopes[at % columns.length]),
    );
  }
  const { low, high } = posterior.intervals();
  const undetermined = columns.filter((index) => {
    const size = constantAt(space, index)?.size;
    const reach = (high[index] - coefficients[index]) / quantile;
    const alone = Math.sqrt(best.noiseVariance() / model.information[index * (model.size + 1)]);
    return (
      size !== undefined &&
      reach > Math.abs(coefficients[index]) &&
      (reach > ENTANGLED * alone || reach > size)
    );
  });
  const isLoose = (index: number) => high[index] - low[index] > SAME_LAW * Math.abs(coefficients[index]);
  const isCurved =
    profiled &&
    (columns.slice(best.terms.length).some(isLoose) ||
      (columns.some(isLoose) && outrunsRows(problem, profiled)));
  const stretches = isCurved ? profileStretches(problem, profiled, best, quantile, undetermined) : undefined;
  columns.forEach((index, a) => {
    const diagonal = a * (columns.length + 1);
    const reach = Math.sqrt(
      square(high[index] - coefficients[index]) + covariance[diagonal] - plain[diagonal],
    );
    const centre = coefficients[index];
    const [below, above] = stretches?.[a] ?? [1, 1];
    const ends = [centre - reach * below, centre + reach * above];
    // An interval must hold every value that fits, even where the data allow none between.
    for (const values of mirrors) {
      const value = values[index - coefficientCount(space)] ?? centre;
      const margin = (reach * Math.abs(value)) / Math.max(reach, Math.abs(centre));
      if (value < ends[0]) ends[0] = value - margin;
      if (value > ends[1]) ends[1] = value + margin;
    }
    const limits = limitsAt(space, index);
    [low[index], high[index]] = [Math.max(limits.low, ends[0]), Math.min(limits.high, ends[1])];
    if (undetermined.includes(index)) [low[index], high[index]] = [-Infinity, Infinity];
  });
  return { low, high, covariance, quantile, undetermined };
}

/** The Jacobian at some rows of a fit's path. */
export function jacobiansOf({ space, data }: Problem, { parameters, path }: Fit): Float64Array[] {
  const size = space.variables.length;
  const width = space.library.symbols.length;
  const dynamics = new Dynamics(space, parameters);
  const { points, times } = samplePoints(data, path, size, SPOT_CHECKS);
  const rates = new Float64Array(size);
  return Array.from(times, (time, k) => {
    const jacobian = new Float64Array(size * size);
    dynamics.registers.set(points.subarray(k * width, (k + 1) * width));
    dynamics.registers[dynamics.timeRegister] = time;
    dynamics.writeAll(rates, 0, jacobian, rates);
    return jacobian;
  });
}

/** Whether some disturbance typically dies away between one row and the next. */
function outrunsRows(problem: Problem, fit: Fit): boolean {
  const size = problem.scales.length;
  const decays = jacobiansOf(problem, fit).map((jacobian) =>
    Math.max(...problem.scales.map((_, i) => -jacobian[i * (size + 1)])),
  );
  return !problem.space.map && median(decays) * problem.step > 1;
}
