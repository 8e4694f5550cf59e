import type { Random } from './random.ts';

export type Range = [low: number, high: number];

/** One range per variable. */
export type Box = Range[];

/** `count` points, one after another, with exactly one in each of `count` equal slices of every axis. */
export function latinHypercube(box: Box, count: number, random: Random): Float64Array {
  const points = new Float64Array(count * box.length);
  box.forEach(([low, high], axis) => {
    const slices = random.distinct(count, count);
    for (let i = 0; i < count; i++) {
      points[i * box.length + axis] = low + ((high - low) * (slices[i] + random.uniform())) / count;
    }
  });
  return points;
}

export function uniformPoint(box: Box, random: Random): number[] {
  return box.map(([low, high]) => low + (high - low) * random.uniform());
}

/** The root mean square of a state's components, for states spread evenly over the box. */
export function boxRms(box: Box): number {
  const total = box.reduce((sum, [low, high]) => sum + (low * low + low * high + high * high) / 3, 0);
  return Math.sqrt(total / box.length);
}

/** The least and the greatest of the values. */
export function rangeOf(values: ArrayLike<number>): Range {
  let [low, high] = [Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  return [low, high];
}
