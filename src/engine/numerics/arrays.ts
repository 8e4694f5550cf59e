export function concatenate(parts: Float64Array[]): Float64Array {
  const whole = new Float64Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Row `index` of a flat matrix, as a view. */
export function rowOf(flat: Float64Array, width: number, index: number): Float64Array {
  return flat.subarray(index * width, (index + 1) * width);
}

export function columnOf(flat: Float64Array, width: number, index: number): Float64Array {
  const column = new Float64Array(flat.length / width);
  for (let i = 0; i < column.length; i++) column[i] = flat[i * width + index];
  return column;
}

/** Adds a multiple of `values` to `out`. */
export function addScaled(out: Float64Array, factor: number, values: Float64Array): void {
  for (let k = 0; k < out.length; k++) out[k] += factor * values[k];
}

/** A flat matrix as plain nested arrays. */
export function toRows(flat: Float64Array, width: number): number[][] {
  return Array.from({ length: flat.length / width }, (_, i) => Array.from(rowOf(flat, width, i)));
}

/** vᵀ M v for the vector that starts at `vectors[from]`. Only the lower triangle of M is read. */
export function quadraticForm(
  matrix: Float64Array,
  size: number,
  vectors: Float64Array,
  from: number,
): number {
  let total = 0;
  for (let i = 0; i < size; i++) {
    let row = 0;
    for (let j = 0; j < i; j++) row += matrix[i * size + j] * vectors[from + j];
    total += vectors[from + i] * (2 * row + matrix[i * size + i] * vectors[from + i]);
  }
  return total;
}

/** The finite values stretched to fill [0, 1]. Equal values all become 1, and any others 0. */
export function minMaxScaled(values: Float64Array): Float64Array {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) continue;
    if (values[i] < low) low = values[i];
    if (values[i] > high) high = values[i];
  }
  const scaled = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) scaled[i] = high > low ? (values[i] - low) / (high - low) : 1;
  }
  return scaled;
}

/** out = a · b, for a square a and a b of `width` columns, which begin at `fromA` and `fromB`. */
export function multiply(
  a: Float64Array,
  fromA: number,
  b: Float64Array,
  fromB: number,
  out: Float64Array,
  size: number,
  width: number,
): void {
  // Most systems have two or three variables, where a loop over them would cost more than its arithmetic.
  if (size === 2 || size === 3) {
    for (let i = 0, row = fromA; i < size; i++, row += size) {
      const first = a[row];
      const second = a[row + 1];
      const third = size === 3 ? a[row + 2] : 0;
      const last = fromB + (size - 1) * width;
      for (let j = 0; j < width; j++)
        out[i * width + j] = first * b[fromB + j] + second * b[fromB + width + j] + third * b[last + j];
    }
    return;
  }
  for (let i = 0, to = 0; i < size; i++, to += width) {
    for (let j = 0; j < width; j++) out[to + j] = 0;
    for (let k = 0, from = fromB; k < size; k++, from += width) {
      // With many variables, few act on one another.
      const factor = a[fromA + i * size + k];
      for (let j = 0; factor !== 0 && j < width; j++) out[to + j] += factor * b[from + j];
    }
  }
}
