import { InputError } from '../errors.ts';
import { columnOf } from '../numerics/arrays.ts';
import { dot } from '../numerics/statistics.ts';
import { NormalEquations, type GramProblem, type Rows } from '../numerics/gram.ts';
import { scaledRows } from '../eSindy/rows/stack.ts';

/** One equation's rows after the paper's two scalings. */
export interface ScaledProblem extends GramProblem {
  rows: Rows;
  /** A scaled coefficient times its entry here is in the user's units. */
  units: Float64Array;
}

/** Divides the target by its largest magnitude and each column by its length. Zeros stay zeros. */
export function scaleProblem(unscaled: Rows): ScaledProblem {
  const size = unscaled.design.length / unscaled.count;
  const peak = unscaled.targets.reduce((most, target) => Math.max(most, Math.abs(target)), 0) || 1;
  const lengths = Float64Array.from({ length: size }, (_, j) => {
    const column = columnOf(unscaled.design, size, j);
    return Math.sqrt(dot(column, column)) || 1;
  });
  if (!lengths.every(Number.isFinite)) {
    throw new InputError(
      'The terms of this recording are too large to compute with. Lower the degree, or use larger units.',
    );
  }
  const rows = { ...scaledRows(unscaled, lengths), targets: unscaled.targets.map((target) => target / peak) };
  const [{ gram, moments }] = new NormalEquations(size, 1).load(rows).mirror().problems;
  return { size, gram, moments, rows, units: lengths.map((length) => peak / length) };
}

export function inUserUnits({ units }: ScaledProblem, scaled: Float64Array): Float64Array {
  return scaled.map((value, j) => value * units[j]);
}
