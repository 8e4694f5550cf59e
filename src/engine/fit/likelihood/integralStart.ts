import type { ModelSpace } from '../../library/model.ts';
import { rowOf } from '../../numerics/arrays.ts';
import { selectRegression } from '../selection/regression.ts';
import type { Guess } from './linearise.ts';
import type { Segment } from './segmentRows.ts';
import { measuredTerms } from './sizes.ts';

/** The trapezoid rule is trusted to this share of a variable's movement, and no further. */
const QUADRATURE_ERROR = 0.01;

export interface RoughFit {
  guess: Guess;
  /** What the regression left unexplained, per variable: noise, or more. */
  noise: Float64Array;
}

/**
 * A first guess that needs no simulation: x(t) = start + c · ∫ terms dt is linear in c, when the
 * integral is taken over the measurements. Subtracting each segment's means removes the starts.
 */
export function integralStart(
  space: ModelSpace,
  segments: Segment[],
  costs: Float64Array,
  floors: Float64Array,
): RoughFit {
  const size = space.variables.length;
  const count = space.library.terms.length;
  const complete = segments.map((segment) => withoutGaps(segment, size));
  const rows = complete.reduce((total, { times }) => total + times.length, 0);
  const design = new Float64Array(rows * count);
  const targets = space.variables.map(() => new Float64Array(rows));
  const means: { integrals: Float64Array; states: Float64Array }[] = [];
  let first = 0;
  measuredTerms(space, complete).forEach((terms, s) => {
    const { times, states } = complete[s];
    const integrals = design.subarray(first * count, (first + times.length) * count);
    for (let i = count; i < terms.length; i++) {
      const k = Math.floor(i / count);
      integrals[i] = integrals[i - count] + ((times[k] - times[k - 1]) * (terms[i] + terms[i - count])) / 2;
    }
    const centred = states.slice();
    means.push({ integrals: subtractMeans(integrals, count), states: subtractMeans(centred, size) });
    centred.forEach((value, i) => (targets[i % size][first + Math.floor(i / size)] = value));
    first += times.length;
  });

  const coefficients = new Float64Array(size * count);
  const noise = floors.map((floor, v) => {
    const movement = Math.sqrt(targets[v].reduce((total, value) => total + value * value, 0) / rows);
    const { best } = selectRegression(design, targets[v], {
      costs: rowOf(costs, count, v),
      floor: Math.max(floor, QUADRATURE_ERROR * movement),
    });
    coefficients.set(best.coefficients(), v * count);
    return Math.sqrt(best.noiseVariance());
  });
  const starts = means.map(({ integrals, states }) =>
    states.map((mean, v) =>
      integrals.reduce((start, value, j) => start - value * coefficients[v * count + j], mean),
    ),
  );
  return { guess: { coefficients, starts }, noise };
}

/** The segment with each missing value replaced by the one before it, or failing that, after it. */
export function withoutGaps(segment: Segment, size: number): Segment {
  if (!segment.states.some(Number.isNaN)) return segment;
  const states = segment.states.slice();
  for (let i = size; i < states.length; i++) if (Number.isNaN(states[i])) states[i] = states[i - size];
  for (let i = states.length - 1; i >= 0; i--) if (Number.isNaN(states[i])) states[i] = states[i + size] ?? 0;
  return { ...segment, states };
}

/** Centres each column in place, and returns the means. */
function subtractMeans(matrix: Float64Array, width: number): Float64Array {
  const means = new Float64Array(width);
  for (let i = 0; i < matrix.length; i++) means[i % width] += (matrix[i] * width) / matrix.length;
  for (let i = 0; i < matrix.length; i++) matrix[i] -= means[i % width];
  return means;
}
