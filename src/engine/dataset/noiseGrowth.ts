import { log, square } from '../numerics/math.ts';
import { mean, sum } from '../numerics/statistics.ts';
import { NEGLIGIBLE, sampleStride } from './columns.ts';
import type { Segment } from './gaps.ts';

/** Growth must lower the deviance by this much. Neighbouring differences share a value, so each counts for less than one. */
const LEAST_GAIN = 21;

/** The variance at a column's typical size, over that at zero and less one, for the noises that are tried. */
const GROWTHS = [1, 4, 16, 64, 256];

/**
 * The g for which the noise's variance is most like 1 + g x², or zero if it may as well be the same everywhere.
 * It is judged on differences of residuals, which a smooth error of the model hardly touches.
 */
export function findGrowth(
  segments: Segment[],
  simulated: Float64Array[],
  column: number,
  scale: number,
): number {
  const sizes: number[] = [];
  const errors: number[] = [];
  const stride = sampleStride(simulated.reduce((count, { length }) => count + length, 0));
  let smooth = 0;
  simulated.forEach((model, s) => {
    const values = segments[s].columns[column];
    for (let row = 1; row < model.length; row += stride) {
      const [last, now] = [values[row - 1] - model[row - 1], values[row] - model[row]];
      if (Number.isNaN(now - last)) continue;
      sizes.push((square(model[row - 1]) + square(model[row])) / 2);
      errors.push(square(now - last));
      smooth += square(now + last);
    }
  });
  // Residuals that are mostly smooth, or tiny, are no noise at all.
  if (!(3 * sum(errors) > smooth && mean(errors) > square(2 * NEGLIGIBLE * scale))) return 0;
  const deviance = (growth: number) => {
    let squares = 0;
    let logs = 0;
    sizes.forEach((size, k) => {
      squares += errors[k] / (1 + growth * size);
      logs += log(1 + growth * size);
    });
    return sizes.length * log(squares) + logs;
  };
  let best = { growth: 0, deviance: deviance(0) - LEAST_GAIN };
  for (const growth of GROWTHS.map((ratio) => ratio / mean(sizes))) {
    const found = deviance(growth);
    if (found < best.deviance) best = { growth, deviance: found };
  }
  return best.growth;
}
