// A sensor's error may wander slowly. Each such error is one more state, which decays and is pushed at random
// (an Ornstein–Uhlenbeck process), and which the sensor reads on top of what it measures.
import type { Measurements } from '../../dataset/measurements.ts';
import { exp } from '../../numerics/math.ts';
import type { Linearisation } from './types.ts';

/** The steps with a state for each sensor's error, after the variables. The errors' path is zero. */
export function withWander(
  { times }: Measurements,
  steps: Linearisation,
  sensors: number,
  memory: number,
): Linearisation {
  const rows = times.length;
  const size = steps.path.length / rows;
  const all = size + sensors;
  const width = steps.columns.length + 1;
  const stride = steps.readings.length / (rows * sensors);
  const path = new Float64Array(rows * all);
  const transition = new Float64Array(rows * all * all);
  const sensitivity = new Float64Array(rows * all * width);
  const readings = new Float64Array(rows * sensors * (stride + sensors));
  for (let k = 0; k < rows; k++) {
    for (let i = 0; i < size; i++) {
      path[k * all + i] = steps.path[k * size + i];
      for (let j = 0; j < size; j++)
        transition[(k * all + i) * all + j] = steps.transition[(k * size + i) * size + j];
      for (let c = 0; c < width; c++)
        sensitivity[(k * all + i) * width + c] = steps.sensitivity[(k * size + i) * width + c];
    }
    for (let m = 0, cell = k * sensors; m < sensors; m++, cell++) {
      transition[(k * all + size + m) * all + size + m] = exp(
        -Math.abs(times[k + 1] - times[k] || 0) / memory,
      );
      for (let n = 0; n < stride; n++)
        readings[cell * (stride + sensors) + n + (n > size ? sensors : 0)] =
          steps.readings[cell * stride + n];
      readings[cell * (stride + sensors) + 1 + size + m] = 1;
    }
  }
  return { ...steps, path, transition, sensitivity, readings };
}

/** A path with the sensors' errors taken out again. */
export function withoutWander(path: Float64Array, rows: number, size: number): Float64Array {
  const all = path.length / rows;
  return all === size ? path : path.filter((_, at) => at % all < size);
}
