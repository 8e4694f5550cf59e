import { mentions, minus, named, number, plus, times } from '../../expression/build.ts';
import { differentiate } from '../../expression/differentiate.ts';
import { type Expression, TIME } from '../../expression/syntax.ts';
import { TermEvaluator } from '../../law/evaluate.ts';
import { type InnerConstant, type Library, termDegree, termNames } from '../../law/library.ts';
import { coefficientCount, type ModelSpace } from '../../law/model.ts';
import { widerIndex } from '../../prior/widen.ts';
import { columnOf } from '../../numerics/arrays.ts';
import { clamp } from '../../numerics/math.ts';
import { remembered } from '../../numerics/memo.ts';
import { mean, rms, typicalSize } from '../../numerics/statistics.ts';
import { sampleOf } from '../../dataset/columns.ts';
import { type Measurements, rangesOf, samplePoints } from '../../dataset/measurements.ts';
import type { Prepared } from '../../dataset/prepare.ts';
import { DRIFT, NEAR_ZERO, NOISE_FLOOR, POWER_COST, WORKING_ROWS } from '../../thresholds.ts';
import { termCosts, termWidths } from '../../prior/costs.ts';
import { supportOf } from '../quadratic/search.ts';
import { Readout } from './filter/readout.ts';
import type { Problem, Sensor } from './types.ts';

/** The terms that some equations may use, by name. An equation that is not listed may use any. */
export type AllowedTerms = Record<string, string[]>;

/** The space with a rate of drift for each variable's sensor. They come first among the inner constants. */
const withDrifts = remembered((space: ModelSpace): ModelSpace => {
  const drifts = space.variables.map((name, i) => ({
    name: `#${i}`,
    label: `drift[${name}]`,
    value: 0,
    low: -Infinity,
    high: Infinity,
  }));
  return { ...space, library: { ...space.library, constants: [...drifts, ...space.library.constants] } };
});

/** Where the sensors' rates of drift stand among the parameters. */
export function driftsOf({ space, drifts }: Problem): number[] {
  return Array.from({ length: drifts }, (_, m) => coefficientCount(space) + m);
}

export function sensorsOf({ dataset, columns }: Prepared): Sensor[] {
  return dataset.variables.map((_, m) => {
    const { scale, resolution, noise, mostNoise } = columns[m];
    const floor = Math.max(NOISE_FLOOR * scale, resolution / Math.sqrt(12));
    return { scale, floor, mostNoise, noise: clamp(noise, floor, scale) };
  });
}

/** The time that the longest segment lasts. */
export function spanOf({ segments }: Prepared): number {
  return segments.reduce((most, { times }) => Math.max(most, times[times.length - 1] - times[0]), 0);
}

/** The problem of choosing terms for a dataset whose columns are the variables, and with order 2 their positions. */
export function problemOf(
  prepared: Prepared,
  plain: ModelSpace,
  { terms: listed = {}, automatic }: { terms?: AllowedTerms; automatic?: boolean } = {},
): Problem {
  const { dataset, order, columns, data } = prepared;
  const space = withDrifts(plain);
  const { variables, library } = space;
  const size = variables.length;
  const measured = dataset.variables.length;
  const span = spanOf(prepared);
  const scales = new Float64Array(size);
  const rates = new Float64Array(size);
  variables.forEach((_, i) => {
    scales[i] = i < measured ? columns[i].scale : rates[i - measured];
    // A variable that hardly changes might have: at a tenth of the rate that would cross its spread in one segment.
    const slope = Math.max(typicalSize(sampleOf([columnOf(data.slopes, size, i)])), scales[i] / span / 10);
    rates[i] = space.map ? scales[i] : slope;
  });

  const names = termNames(library);
  const first = coefficientCount(space);
  const known = new Float64Array(first + library.constants.length);
  const velocities = new Float64Array(size * size);
  const allowed = new Uint8Array(first);
  const repeats = library.terms.map((term) => repeatsSwitch(prepared, term));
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
  const costs = new Float64Array(known.length).fill(Infinity);
  const widths = new Float64Array(known.length);
  costs.set(termCosts(space, allowed));
  const sizes = termSizes(library, size, data);
  widths.set(termWidths(rates, sizes));
  const bends = automatic ? bendingPowers(library, size, data) : [];
  for (let index = 0; index < first; index++) {
    const j = index % names.length;
    if (bends[j]) costs[index] += POWER_COST;
    if (Number.isNaN(sizes[j])) costs[index] = Infinity;
  }
  const undefinedTerms = names.filter((_, j) => Number.isNaN(sizes[j]));
  library.constants.forEach((constant, k) => {
    known[first + k] = constant.value;
    widths[first + k] = k < size ? scales[k] / span : widthOf(constant);
  });

  // A sensor may drift, unless time has lost its name to a column.
  const drifts = !space.map && !library.symbols.includes(TIME);
  const since = minus(named(TIME), number(data.times[0]));
  const measures = dataset.variables.map((name, m) => {
    const exact = dataset.measures?.[m] ?? named(name);
    return drifts ? plus(exact, times(named(library.constants[m].name), since)) : exact;
  });
  if (drifts) costs.fill(DRIFT.cost, first, first + measured);
  const step = stepOf(data);
  const pace = space.map ? step : 1 / rms(rates.map((rate, i) => rate / scales[i]));
  return completed(
    {
      space,
      data,
      sensors: sensorsOf(prepared),
      measures,
      known,
      velocities,
      scales,
      rates,
      pace,
      step,
      undefinedTerms,
      drifts: size,
    },
    costs,
    widths,
  );
}

/** Which terms are powers beyond the square that keep one sign on the data. */
function bendingPowers(library: Library, variables: number, data: Measurements): boolean[] {
  return termValues(library, variables, data, data.curve).map((values, j) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return termDegree(library.terms[j]) > 2 && Math.min(-low, high) < NEAR_ZERO * NEAR_ZERO * (high - low);
  });
}

/** Any function of an input with two values is a line through them, and so repeats the plainer terms. */
export function repeatsSwitch({ dataset, columns }: Prepared, term: Expression): boolean {
  return dataset.inputs.some(
    (name, i) => columns[dataset.variables.length + i].isSwitch && mentions(differentiate(term, name), name),
  );
}

export function stepOf(data: Measurements): number {
  return mean(rangesOf(data).map(([from, to]) => (data.times[to - 1] - data.times[from]) / (to - from - 1)));
}

/** An inner constant's prior standard deviation. One that must be positive is known to a factor, not to an amount. */
export function widthOf({ value, low, high, leastWidth }: InnerConstant): number {
  if (leastWidth !== undefined) return Math.max(leastWidth, 2 * Math.abs(value)) || 1;
  const span = (high - low) / Math.sqrt(12);
  return low > 0 || span === Infinity ? Math.min(span, 2 * Math.abs(value) || 1) : span;
}

/** Adds what follows from the rest. */
export function completed(
  rest: Omit<Problem, 'prior' | 'readout'>,
  costs: Float64Array,
  widths: Float64Array,
): Problem {
  const { space, known, measures, drifts } = rest;
  const { terms, constants } = space.library;
  const readout = new Readout(space, measures);
  const first = coefficientCount(space);
  // An inner constant is fitted whenever a term that holds it is in the model, or a column measures it.
  const held =
    constants.length > drifts
      ? terms.map((term) => constants.flatMap(({ name }, k) => (mentions(term, name) ? first + k : [])))
      : undefined;
  const heldBy = (indices: number[]) =>
    indices.flatMap((index) => (index < first ? held![index % terms.length] : []));
  const always = held
    ? [...readout.sensed.filter((index) => index >= first + drifts), ...heldBy(supportOf(known))]
    : [];
  const constantsOf =
    held && ((chosen: number[]) => [...new Set([...always, ...heldBy(chosen)])].sort((a, b) => a - b));
  return { ...rest, readout, prior: { costs, widths, constantsOf } };
}

/** The problem in a wider space, whose terms and constants begin with its own. `costOf` prices each further term, and `path` sizes it. */
export function widened(
  problem: Problem,
  wider: ModelSpace,
  path: Float64Array,
  costOf: (equation: number, term: number) => number,
): Problem {
  const { space, prior, rates, data } = problem;
  const { terms, constants } = wider.library;
  const own = space.library.terms.length;
  const first = coefficientCount(wider);
  const sizes = termSizes(furtherOf(wider.library)(own), space.variables.length, data, path);
  const [known, costs, widths] = [0, 1, 2].map(() => new Float64Array(first + constants.length));
  termWidths(rates, sizes).forEach((width, at) => {
    const [e, j] = [Math.floor(at / sizes.length), own + (at % sizes.length)];
    widths[e * terms.length + j] = width;
    costs[e * terms.length + j] =
      Number.isFinite(width) && Number.isFinite(sizes[at % sizes.length]) ? costOf(e, j) : Infinity;
  });
  constants.forEach((constant, k) => {
    [known[first + k], costs[first + k], widths[first + k]] = [constant.value, Infinity, widthOf(constant)];
  });
  problem.known.forEach((value, index) => {
    const at = widerIndex(space, wider, index);
    [known[at], costs[at], widths[at]] = [value, prior.costs[index], prior.widths[index]];
  });
  return completed({ ...problem, space: wider, known }, costs, widths);
}

/** The library of the terms from some place on. It is remembered, and so is its evaluator. */
const furtherOf = remembered((library: Library) => {
  let further: Library | undefined;
  return (from: number) => (further ??= { ...library, terms: library.terms.slice(from) });
});

const evaluatorOf = remembered((library: Library) => new TermEvaluator(library));

/** Each term at a sample of the path's rows. */
function termValues(
  library: Library,
  variables: number,
  data: Measurements,
  path: Float64Array,
): Float64Array[] {
  const { points, times } = samplePoints(data, path, variables, WORKING_ROWS / 2);
  const matrix = evaluatorOf(library).matrix(points, times);
  return library.terms.map((_, j) => columnOf(matrix, library.terms.length, j));
}

/**
 * How much each term varies, which is what its effect on a rate depends on. The constant must be able to
 * offset a linear term whose variable lies far from zero. It is NaN for a term that is undefined on the data.
 */
export function termSizes(
  library: Library,
  variables: number,
  data: Measurements,
  path = data.curve,
): number[] {
  const { terms } = library;
  let offset = 1;
  const sizes = termValues(library, variables, data, path).map((values, j) => {
    const centre = mean(values);
    const spread = typicalSize(values.map((value) => value - centre));
    const size = spread <= NOISE_FLOOR * NOISE_FLOOR * Math.abs(centre) ? Math.abs(centre) : spread;
    if (termDegree(terms[j]) === 1) offset = Math.max(offset, Math.abs(centre) / size || 0);
    return size;
  });
  return terms.map((term, j) => (termDegree(term) === 0 ? 1 / offset : sizes[j]));
}
