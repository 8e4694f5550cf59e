export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function rms(values: ArrayLike<number>): number {
  return Math.sqrt(dot(values, values) / values.length);
}

/** Divides by the count, not the count less one. */
export function standardDeviation(values: ArrayLike<number>): number {
  const centre = mean(values);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += (values[i] - centre) * (values[i] - centre);
  return Math.sqrt(total / values.length);
}

/** Interpolates linearly between neighbours in an ascending list. */
export function quantileOfSorted(sorted: ArrayLike<number>, share: number): number {
  const position = share * (sorted.length - 1);
  const below = Math.floor(position);
  const fraction = position - below;
  return fraction === 0 ? sorted[below] : sorted[below] + fraction * (sorted[below + 1] - sorted[below]);
}

export function quantile(values: ArrayLike<number>, share: number): number {
  return quantileOfSorted(Float64Array.from(values).sort(), share);
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

/** The first index of the largest value, or −1 if every value is NaN or −Infinity. */
export function argmax(values: ArrayLike<number>): number {
  let best = -1;
  let largest = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] > largest) {
      best = i;
      largest = values[i];
    }
  }
  return best;
}

/** The square of the mean square root. Unlike the RMS, it is not ruled by a few spikes. */
export function typicalSize(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += Math.sqrt(Math.abs(values[i]));
  return (total / values.length) * (total / values.length);
}

/** The probability of an interval or a band, and what a law needs in order to settle. */
export const CONFIDENCE = 0.95;
