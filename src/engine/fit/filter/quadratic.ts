import { square } from '../../numerics/math.ts';
import { SetFit } from '../selection/setFit.ts';
import type { QuadraticModel, TermPrior } from '../selection/types.ts';
import type { TrackFilter } from './kalman.ts';
import { floorShare } from './noise.ts';
import type { Problem, Weighing } from './types.ts';

/** The misfit to second order in the coefficients `columns`. Its indices count along `columns`. */
export interface Quadratic {
  columns: number[];
  model: QuadraticModel;
  prior: TermPrior;
}

/** Rows are gathered in blocks, a column after another, so that products run along memory. */
const BLOCK = 64;

/** `filters` must have been made about `coefficients`, with steps for these `columns`. */
export function quadraticOf(
  problem: Problem,
  filters: Iterable<TrackFilter>,
  coefficients: Float64Array,
  columns: number[],
  { noise, widths, redundancy }: Weighing,
): Quadratic {
  const size = columns.length;
  // An even width lets the products be taken two by two.
  const width = size + 1 + ((size + 1) % 2);
  const sums = new Float64Array(width * width);
  const block = new Float64Array(width * BLOCK);
  let filled = 0;
  let count = 0;
  const gather = (row: Float64Array) => {
    for (let c = 0; c <= size; c++) block[c * BLOCK + filled] = row[c];
    count++;
    if (++filled < BLOCK) return;
    addProducts(block, filled, width, sums);
    filled = 0;
  };
  for (const filter of filters) {
    filter.whiten(gather);
    count -= problem.scales.length;
  }
  addProducts(block, filled, width, sums);

  const information = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      information[i * size + j] = information[j * size + i] = sums[i * width + j] / redundancy;
    }
  }
  const pick = (values: Float64Array) => Float64Array.from(columns, (index) => values[index]);
  return {
    columns,
    prior: { costs: pick(problem.prior.costs), widths: pick(widths) },
    model: {
      size,
      information,
      gradient: sums.slice(size * width, size * width + size).map((value) => value / redundancy),
      misfit: sums[size * width + size] / redundancy,
      centre: pick(coefficients),
      unknownNoise: { count: Math.max(1, count) / redundancy, floor: Math.sqrt(floorShare(problem, noise)) },
    },
  };
}

/** The best values for all of the quadratic's columns. */
export function fitAll({ columns, model, prior }: Quadratic): SetFit {
  return new SetFit(model, prior, Array.from(columns.keys()));
}

/** The whole model's coefficients for a fit to the quadratic. */
export function coefficientsOf({ known }: Problem, { columns }: Quadratic, fit: SetFit): Float64Array {
  const coefficients = known.slice();
  fit.terms.forEach((term, a) => (coefficients[columns[term]] = fit.values[a]));
  return coefficients;
}

/** How far a fit to the quadratic moves each of its columns. */
export function changeOf({ model }: Quadratic, fit: SetFit): Float64Array {
  return fit.coefficients().map((value, c) => value - model.centre[c]);
}

/** The variance of a whitened row, as the misfit suggests it when `fitted` coefficients were free. */
export function rowVariance({ unknownNoise }: QuadraticModel, misfit: number, fitted = 0): number {
  const { count = 1, floor = 0 } = unknownNoise ?? {};
  return misfit / Math.max(1, count - fitted) + square(floor);
}

function addProducts(block: Float64Array, rows: number, width: number, sums: Float64Array): void {
  for (let i = 0; i < width; i += 2) {
    for (let j = 0; j <= i; j += 2) {
      let s00 = 0;
      let s01 = 0;
      let s10 = 0;
      let s11 = 0;
      for (let a = i * BLOCK, b = j * BLOCK, end = a + rows; a < end; a++, b++) {
        const a0 = block[a];
        const a1 = block[a + BLOCK];
        const b0 = block[b];
        const b1 = block[b + BLOCK];
        s00 += a0 * b0;
        s01 += a0 * b1;
        s10 += a1 * b0;
        s11 += a1 * b1;
      }
      sums[i * width + j] += s00;
      sums[i * width + j + 1] += s01;
      sums[(i + 1) * width + j] += s10;
      sums[(i + 1) * width + j + 1] += s11;
    }
  }
}
