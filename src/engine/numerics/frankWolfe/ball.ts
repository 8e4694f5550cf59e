// The problem that both Frank–Wolfe variants solve: minimise ½ cᵀ G c − bᵀ c subject to ‖c‖₁ ≤ α.
// Both read the whole of G, not only its lower triangle.

/** Sees each iterate, from the start to the last. `coefficients` is reused, so copy it to keep it. */
export type StepWatcher = (step: number, coefficients: Float64Array, gap: number) => void;

/** The largest entry of the gradient. The best vertex of the ball lies along it, against its sign. */
export function steepestTerm(gradient: Float64Array): number {
  let steepest = 0;
  for (let j = 1; j < gradient.length; j++) {
    if (Math.abs(gradient[j]) > Math.abs(gradient[steepest])) steepest = j;
  }
  return steepest;
}

export function l1Norm(coefficients: Float64Array): number {
  return coefficients.reduce((total, value) => total + Math.abs(value), 0);
}
