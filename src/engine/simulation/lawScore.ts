import { Matrix, solve } from 'ml-matrix';
import type { Estimate } from '../fit/types.ts';
import { termNames } from '../library/library.ts';
import { coefficientCount, type Model, type ModelSpace } from '../library/model.ts';
import { rowOf, toRows } from '../numerics/arrays.ts';
import type { Box } from '../numerics/box.ts';
import type { VectorField } from '../numerics/ode.ts';
import { dot, rms } from '../numerics/statistics.ts';
import { MOST_STEPS } from '../thresholds.ts';
import { pointsAround, ratesAt, shareOf } from '../verdict/extrapolation.ts';
import type { Score } from './types.ts';

export type LawScorer = (model: Model, law: NonNullable<Estimate['law']>, byName: Score) => Score;

/** Rates that differ by less than this share are equal, and a term that adds less is not needed. */
const EQUAL = 1e-3;

/**
 * Scores a model that has terms from beyond the library, whose names cannot be compared with the truth's. It is
 * exact if its parameters can be tuned to give the true rates, with no term to spare.
 */
export function lawScorer(space: ModelSpace, field: VectorField, box: Box, duration: number): LawScorer {
  const size = box.length;
  const own = new Set(termNames(space.library));
  const points = pointsAround([...box, [0, duration]], 1);
  const wanted = new Float64Array((points.length / (size + 1)) * size);
  toRows(points, size + 1).forEach((point, p) =>
    field(Float64Array.from(point), rowOf(wanted, size, p), point[size]),
  );

  function reachesTruth({
    space: fitted,
    parameters: start,
    columns: free,
  }: NonNullable<Estimate['law']>): boolean {
    const columns = free.filter(
      (index) => !fitted.library.constants[index - coefficientCount(fitted)]?.label?.startsWith('drift['),
    );
    const parameters = start.slice();
    for (let step = 0; step < MOST_STEPS && columns.length > 0; step++) {
      const { rates, slopes } = ratesAt({ space: fitted, parameters }, points, columns);
      const misses = wanted.map((rate, i) => rate - rates[i]);
      if (!Number.isFinite(dot(misses, misses) + dot(slopes, slopes))) return false;
      const design = Matrix.from1DArray(rates.length, columns.length, slopes);
      const sizes = columns.map((_, c) => rms(design.getColumn(c)) || 1);
      const change = solve(design.divRowVector(sizes), Matrix.columnVector([...misses]), true).to1DArray();
      if (shareOf(misses, wanted, size).share < EQUAL / 10) {
        return columns.every(
          (index, c) =>
            index >= coefficientCount(fitted) || Math.abs(parameters[index]) * sizes[c] > EQUAL * rms(wanted),
        );
      }
      columns.forEach((index, c) => (parameters[index] += change[c] / sizes[c]));
    }
    return false;
  }

  return (model, law, byName) => {
    if (Object.values(model).every((terms) => Object.keys(terms).every((name) => own.has(name))))
      return byName;
    const misses = ratesAt(law, points).rates.map((rate, i) => rate - wanted[i] || 0);
    const errors = { error: Math.min(1e9, rms(misses) / rms(wanted)) || 0, rmse: Math.min(1e9, rms(misses)) };
    const isExact = byName.exact || reachesTruth(law);
    return { ...byName, ...errors, ...(isExact && { exact: true, missing: [], spurious: [] }) };
  };
}
