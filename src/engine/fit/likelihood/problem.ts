import { mentions, named } from '../../expression/build.ts';
import { differentiate } from '../../expression/differentiate.ts';
import { TermEvaluator } from '../../library/evaluate.ts';
import { type Library, remembered, termDegree, termNames } from '../../library/library.ts';
import { coefficientCount, type ModelSpace } from '../../library/model.ts';
import { columnOf } from '../../numerics/arrays.ts';
import { clamp, square } from '../../numerics/math.ts';
import { mean, rms } from '../../numerics/statistics.ts';
import { sampleOf } from '../../preprocess/columns.ts';
import {
  type Measurements,
  pickRanges,
  rangesOf,
  type RowRange,
  writeInputs,
} from '../../preprocess/measurements.ts';
import type { Prepared } from '../../preprocess/prepare.ts';
import { NOISE_FLOOR, WORKING_ROWS } from '../../thresholds.ts';
import { termCosts, termWidths } from '../selection/prior.ts';
import { supportOf } from '../selection/search.ts';
import { Readout } from './readout.ts';
import type { Problem } from './types.ts';

const evaluatorOf = remembered((library: Library) => new TermEvaluator(library));

/** The terms that some equations may use, by name. An equation that is not listed may use any. */
export type AllowedTerms = Record<string, string[]>;

export function problemOf(prepared: Prepared, space: ModelSpace, listed: AllowedTerms = {}): Problem {
  const { dataset, order, columns, data, segments } = prepared;
  const { variables, library } = space;
  const size = variables.length;
  const measured = dataset.variables.length;
  const sensors = dataset.variables.map((_, m) => {
    const { scale, resolution, noise, mostNoise } = columns[m];
    const floor = Math.max(NOISE_FLOOR * scale, resolution / Math.sqrt(12));
    return { scale, floor, mostNoise, noise: clamp(noise, floor, scale) };
  });
  const measures = dataset.variables.map((name, m) => dataset.measures?.[m] ?? named(name));

  // A variable that hardly changes might have: at a tenth of the rate that would cross its spread in one segment.
  const span = segments.reduce((most, { times }) => Math.max(most, times[times.length - 1] - times[0]), 0);
  const scales = new Float64Array(size);
  const rates = new Float64Array(size);
  variables.forEach((_, i) => {
    scales[i] = i < measured ? columns[i].scale : rates[i - measured];
    rates[i] = Math.max(typicalSize(sampleOf([columnOf(data.slopes, size, i)])), scales[i] / span / 10);
  });

  const names = termNames(library);
  const known = new Float64Array(coefficientCount(space) + library.constants.length);
  const velocities = new Float64Array(size * size);
  const allowed = new Uint8Array(coefficientCount(space));
  // Any function of an input with two values is a line through them, and so repeats the plainer terms.
  const switches = dataset.inputs.filter((_, i) => columns[measured + i].isSwitch);
  const repeats = library.terms.map((term) =>
    switches.some((name) => mentions(differentiate(term, name), name)),
  );
  variables.forEach((variable, e) => {
    if (order === 2 && e < measured) {
      known[e * names.length + names.indexOf(variables[e + measured])] = velocities[e * size + e + measured] =
        1;
      return;
    }
    const lists = [variable, variables[e % measured]]
      .filter((name) => Object.hasOwn(listed, name))
      .map((name) => listed[name]);
    names.forEach(
      (name, j) =>
        (allowed[e * names.length + j] = Number(
          lists.length > 0 ? lists.flat().includes(name) : !repeats[j],
        )),
    );
  });
  known.set(
    library.constants.map(({ value }) => value),
    allowed.length,
  );

  const readout = new Readout(space, measures);
  const costs = new Float64Array(known.length).fill(Infinity);
  const widths = new Float64Array(known.length);
  costs.set(termCosts(space, allowed));
  widths.set(termWidths(rates, termSizes(space, data)));
  widths.set(
    library.constants.map(({ low, high }) => (high - low) / Math.sqrt(12)),
    allowed.length,
  );
  return {
    ...{ space, data, sensors, readout, known, velocities, scales },
    prior: {
      costs,
      widths,
      constantsOf: library.constants.length > 0 ? constantsFinder(space, known, readout.sensed) : undefined,
    },
    pace: 1 / rms(rates.map((rate, i) => rate / scales[i])),
    step: mean(rangesOf(data).map(([from, to]) => (data.times[to - 1] - data.times[from]) / (to - from - 1))),
  };
}

/** An inner constant is fitted whenever a term that holds it is in the model, or a column measures it. */
function constantsFinder(
  space: ModelSpace,
  known: Float64Array,
  sensed: number[],
): (terms: number[]) => number[] {
  const { terms, constants } = space.library;
  const first = coefficientCount(space);
  const held = terms.map((term) =>
    constants.flatMap(({ name }, k) => (mentions(term, name) ? first + k : [])),
  );
  const always = [
    ...sensed,
    ...supportOf(known.subarray(0, first)).flatMap((index) => held[index % terms.length]),
  ];
  return (chosen) =>
    [...new Set([...always, ...chosen.flatMap((index) => held[index % terms.length])])].sort((a, b) => a - b);
}

/** The symbols at rows from all over the smoothed curve, one row after another, and those rows' times. */
function samplePoints({ variables, library }: ModelSpace, data: Measurements) {
  const size = variables.length;
  const width = library.symbols.length;
  const stride = Math.ceil((2 * data.times.length) / WORKING_ROWS);
  const times = data.times.filter((_, k) => k % stride === 0);
  const points = new Float64Array(times.length * width);
  times.forEach((_, n) => {
    for (let i = 0; i < size; i++) points[n * width + i] = data.curve[n * stride * size + i];
    writeInputs(data, n * stride, 0, points, n * width + size);
  });
  return { points, times };
}

/**
 * How much each term varies, which is what its effect on a rate depends on. The constant must be able to
 * offset a linear term whose variable lies far from zero.
 */
function termSizes(space: ModelSpace, data: Measurements): number[] {
  const { terms } = space.library;
  const { points, times } = samplePoints(space, data);
  const matrix = evaluatorOf(space.library).matrix(points, times);
  let offset = 1;
  const sizes = terms.map((term, j) => {
    const values = columnOf(matrix, terms.length, j);
    const centre = mean(values);
    const spread = typicalSize(values.map((value) => value - centre));
    const size = spread > NOISE_FLOOR * NOISE_FLOOR * Math.abs(centre) ? spread : Math.abs(centre);
    if (termDegree(term) === 1) offset = Math.max(offset, Math.abs(centre) / size || 0);
    return size;
  });
  return terms.map((term, j) => (termDegree(term) === 0 ? 1 / offset : sizes[j]));
}

/** The square of the mean square root. Unlike the RMS, it is not ruled by a few spikes. */
function typicalSize(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += Math.sqrt(Math.abs(values[i]));
  return square(total / values.length);
}

/** The ranges cut into nearly equal pieces of at most `longest` rows. */
export function cutRanges(ranges: RowRange[], longest: (range: RowRange) => number): RowRange[] {
  return ranges.flatMap(([from, to]) => {
    const pieces = Math.ceil((to - from) / longest([from, to]));
    const edge = (piece: number) => from + Math.round((piece * (to - from)) / pieces);
    return Array.from({ length: pieces }, (_, piece): RowRange => [edge(piece), edge(piece + 1)]);
  });
}

/** The multiplications that one pass of the search over the whole library may cost. */
const PASS_BUDGET = 3e8;

/** Pieces from all over the table, as many as the search can afford. */
export function workingPart(problem: Problem): Problem {
  const { data, known, scales } = problem;
  const affordable = clamp(
    PASS_BUDGET / (scales.length * square(known.length)),
    WORKING_ROWS / 2,
    WORKING_ROWS,
  );
  if (data.times.length <= 1.5 * affordable) return problem;
  const pieces = cutRanges(rangesOf(data), () => WORKING_ROWS / 6);
  const count = Math.ceil((pieces.length * affordable) / data.times.length);
  const chosen = Array.from({ length: count }, (_, i) => pieces[Math.floor((i * pieces.length) / count)]);
  return { ...problem, data: pickRanges(data, chosen) };
}
