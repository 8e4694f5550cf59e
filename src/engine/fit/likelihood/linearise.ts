import type { ModelSpace } from '../../library/model.ts';
import type { QuadraticModel } from '../selection/types.ts';
import { type Segment, SegmentRows } from './segmentRows.ts';

/** Segments, and the standard deviation of each variable's noise, which weights them. */
export interface ShootingProblem {
  space: ModelSpace;
  segments: Segment[];
  noise: Float64Array;
}

/** The unknowns: the coefficients over the whole library, and each segment's true state at its first time. */
export interface Guess {
  coefficients: Float64Array;
  starts: Float64Array[];
}

/**
 * χ² near a guess, as a quadratic in some coefficients, with every start at its best for them. Entry a of
 * the quadratic model is coefficient `columns[a]`.
 */
export interface Linearisation extends QuadraticModel {
  columns: number[];
  guess: Guess;
  /** χ² at the guess itself. `misfit` is lower by what better starts would gain. */
  chiSquared: number;
  /** The guess's states at each segment's times. */
  paths: Float64Array[];
  /** How many of each variable's values are used up in fitting the starts. */
  leverage: Float64Array;
  /** For each segment, `SegmentRows.shares`. */
  shares: Float64Array[];
}

/** Undefined if the guess blows up on any segment. `columns` is every coefficient unless it is given. */
export function linearise(
  { space, segments, noise }: ShootingProblem,
  guess: Guess,
  columns: number[] = indices(guess.coefficients.length),
): Linearisation | undefined {
  const size = columns.length;
  const rows = new SegmentRows(space, guess.coefficients, columns, noise);
  const residual = rows.flow.width;
  const information = new Float64Array(size * size);
  const gradient = new Float64Array(size);
  const leverage = new Float64Array(noise.length);
  const paths: Float64Array[] = [];
  const shares: Float64Array[] = [];
  let chiSquared = 0;
  let misfit = 0;
  for (let s = 0; s < segments.length; s++) {
    paths.push(new Float64Array(segments[s].states.length));
    if (!rows.follow(segments[s], guess.starts[s], paths[s])) return undefined;
    chiSquared += rows.product(residual, residual);
    rows.eliminateStart();
    rows.addInformation(information);
    rows.addLeverage(leverage);
    for (let a = 0; a < size; a++) gradient[a] += rows.product(noise.length + a, residual);
    misfit += rows.product(residual, residual);
    shares.push(rows.shares.slice());
  }
  let total = chiSquared + misfit;
  for (let i = 0; i < size; i++) {
    total += information[i * size + i];
    for (let j = 0; j < i; j++) information[j * size + i] = information[i * size + j];
  }
  if (!Number.isFinite(total)) return undefined;
  const centre = new Float64Array(columns.map((column) => guess.coefficients[column]));
  return { size, information, gradient, misfit, centre, columns, guess, chiSquared, paths, leverage, shares };
}

function indices(count: number): number[] {
  const all: number[] = [];
  for (let i = 0; i < count; i++) all.push(i);
  return all;
}

/** The guess with new values for the linearisation's columns, and the starts that then fit best. */
export function guessAt({ guess, columns, centre, shares }: Linearisation, values: Float64Array): Guess {
  const coefficients = guess.coefficients.slice();
  columns.forEach((column, a) => (coefficients[column] = values[a]));
  const starts = guess.starts.map((start, s) => {
    const size = start.length;
    const width = size + columns.length + 1;
    const share = shares[s];
    const move = new Float64Array(size);
    for (let v = size - 1; v >= 0; v--) {
      const row = v * width;
      let rest = share[row + width - 1];
      for (let a = 0; a < columns.length; a++) rest -= share[row + size + a] * (values[a] - centre[a]);
      for (let u = v + 1; u < size; u++) rest -= share[row + u] * move[u];
      move[v] = share[row + v] ? rest / share[row + v] : 0;
    }
    for (let v = 0; v < size; v++) move[v] += start[v];
    return move;
  });
  return { coefficients, starts };
}
