// Allocation-free kernels for the hot loops. Matrices are square and stored row by row.

/** A pivot this small beside its diagonal entry means that the column repeats earlier ones. */
const DEPENDENT = 1e-13;

/**
 * Overwrites the lower triangle of the symmetric matrix `a` with its Cholesky factor, and returns the
 * rank. A column that depends on earlier ones is set to zero, and the solves below give it zero.
 */
export function cholesky(a: Float64Array, size: number): number {
  let rank = 0;
  for (let j = 0; j < size; j++) {
    const rowJ = j * size;
    let pivot = a[rowJ + j];
    const floor = DEPENDENT * pivot;
    for (let k = 0; k < j; k++) pivot -= a[rowJ + k] * a[rowJ + k];
    const independent = pivot > floor && pivot > 0;
    const root = independent ? Math.sqrt(pivot) : 0;
    const inverse = independent ? 1 / root : 0;
    if (independent) rank++;
    a[rowJ + j] = root;
    for (let i = j + 1; i < size; i++) {
      const rowI = i * size;
      let value = a[rowI + j];
      for (let k = 0; k < j; k++) value -= a[rowI + k] * a[rowJ + k];
      a[rowI + j] = value * inverse;
    }
  }
  return rank;
}

/** Overwrites `b` with the solution of L x = b. */
export function solveLower(factor: Float64Array, size: number, b: Float64Array): void {
  for (let i = 0; i < size; i++) {
    const row = i * size;
    let value = b[i];
    for (let k = 0; k < i; k++) value -= factor[row + k] * b[k];
    b[i] = factor[row + i] === 0 ? 0 : value / factor[row + i];
  }
}

/** Overwrites `b` with the solution of L Lᵀ x = b. */
export function solveCholesky(factor: Float64Array, size: number, b: Float64Array): void {
  solveLower(factor, size, b);
  for (let i = size - 1; i >= 0; i--) {
    let value = b[i];
    for (let k = i + 1; k < size; k++) value -= factor[k * size + i] * b[k];
    const pivot = factor[i * size + i];
    b[i] = pivot === 0 ? 0 : value / pivot;
  }
}

/** The inverse of the matrix whose factor is given. E-SINDy's bits rest on this order of sums. */
export function invertCholesky(factor: Float64Array, size: number): Float64Array {
  const inverse = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    const row = inverse.subarray(i * size, (i + 1) * size);
    row[i] = 1;
    solveCholesky(factor, size, row);
  }
  return inverse;
}

/** Overwrites the factor L with its inverse, and returns that. */
export function invertLower(factor: Float64Array, size: number): Float64Array {
  for (let i = 0; i < size; i++) {
    const row = i * size;
    const reciprocal = factor[row + i] === 0 ? 0 : 1 / factor[row + i];
    for (let j = 0; j < i; j++) {
      let total = 0;
      for (let k = j; k < i; k++) total -= factor[row + k] * factor[k * size + j];
      factor[row + j] = total * reciprocal;
    }
    factor[row + i] = reciprocal;
  }
  return factor;
}

/** (L Lᵀ)⁻¹ from L⁻¹. That takes a third of the steps of solving for each column. */
export function inverseFrom(root: Float64Array, size: number): Float64Array {
  const inverse = new Float64Array(size * size);
  for (let a = 0; a < size; a++) {
    for (let b = 0; b <= a; b++) {
      let total = 0;
      for (let row = a * size; row < size * size; row += size) total += root[row + a] * root[row + b];
      inverse[a * size + b] = inverse[b * size + a] = total;
    }
  }
  return inverse;
}

/** The inverse of a symmetric matrix, which is left as it is. */
export function inverseOf(matrix: Float64Array, size: number): Float64Array {
  const factor = matrix.slice();
  cholesky(factor, size);
  return inverseFrom(invertLower(factor, size), size);
}
