// Objections that the errors are more than independent noise.
import type { Analysis } from '../../likelihood/stateSpace/analyse.ts';
import { driftsOf } from '../../likelihood/stateSpace/problem.ts';
import { absentTerms } from '../../likelihood/quadratic/absent.ts';
import { square } from '../../numerics/math.ts';
import { chiSquaredQuantile } from '../../numerics/quantiles.ts';
import { rangesOf } from '../../dataset/measurements.ts';
import { CONFIDENCE, LEAST_FREEDOM } from '../../thresholds.ts';
import type { Objection } from '../types.ts';

/** The χ² that chance passes, in any of so many tests, in one fit of twenty. */
const byChance = (freedom: number, tests: number) =>
  chiSquaredQuantile(1 - (1 - CONFIDENCE) / tests, freedom);

/** A drift in a sensor is a rival too, and the data must not favour it, whatever its prior. */
export function drifts({ problem, posterior }: Analysis): Objection | undefined {
  const sensors = driftsOf(problem);
  // The intervals already allow for a slight drift, so this takes half the usual risk of a false alarm.
  const likely = absentTerms(posterior, sensors).find(
    ({ value, variance }) => square(value) > byChance(1, 2 * sensors.length) * variance,
  );
  return likely && { reason: 'drifting', columns: [sensors.indexOf(likely.term)] };
}

/** Innovations that keep one sign for long, too faintly for a model of the noise to show it, still bias the coefficients. */
export function slowError({ part: { data, sensors }, searched, posterior }: Analysis): Objection | undefined {
  const { innovations } = searched.found.fit;
  const fitted = posterior.best.columns.length / sensors.filter(({ isKnown }) => !isKnown).length;
  const length = Math.ceil(data.times.length / (2 * LEAST_FREEDOM));
  const column = sensors.findIndex(({ isKnown }, m) => {
    if (isKnown) return false;
    let [squares, blocks] = [0, 0];
    for (const [from, to] of rangesOf(data)) {
      for (let first = from; first < to; first += length) {
        let [total, count] = [0, 0];
        for (let k = first; k < Math.min(to, first + length); k++) {
          total += innovations[k * sensors.length + m];
          count += Number(data.weights[k * sensors.length + m] > 0);
        }
        squares += (total * total) / (count || 1);
        blocks += Number(count > 0);
      }
    }
    return blocks > fitted && squares > byChance(blocks - fitted, sensors.length);
  });
  return column < 0 ? undefined : { reason: 'slow-error', columns: [column] };
}
