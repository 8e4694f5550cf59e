import { InputError, quoted } from '../errors.ts';
import { TrackFilter } from '../fit/filter/kalman.ts';
import { leastDrift, tolerancesOf } from '../fit/filter/noise.ts';
import { quadraticOf } from '../fit/filter/quadratic.ts';
import { Stepper } from '../fit/filter/stepper.ts';
import type { Track } from '../fit/filter/types.ts';
import { exponentOf } from '../report/print.ts';
import { columnOf, rowOf } from '../numerics/arrays.ts';
import { type Box, latinHypercube } from '../numerics/box.ts';
import { clamp, square } from '../numerics/math.ts';
import { Random } from '../numerics/random.ts';
import { InformationGain } from '../design/informationGain.ts';
import type { Analysis } from './analyse.ts';
import type { Redundant } from './columns.ts';
import { fitInFull } from './fit.ts';
import { samplePoints } from './problem.ts';
import { simulatorOf } from './replay.ts';
import { describeResolution } from './resolves.ts';
import { dataSpace } from './space.ts';
import { breaksTie, findTies } from './ties.ts';
import { sliceTrack } from './tracks.ts';
import type { Dataset, FitExtras, FitOptions, SuggestOptions, SuggestResult } from './types.ts';
import { briefNumber, listed } from './wording.ts';

const POOL = 200;

/** A planned run is scored on this many rows at most. */
const MOST_ROWS = 150;

/** Suggested starts are at least this share of the ranges apart, as long as there is room. */
const APART = 0.2;

/** A model is not believed further than this many times the span of what was seen or can be reached. */
const TRUSTED = 2;

/** Fits the data, and finds the starts within reach from which one more run would teach most. */
export function suggestStarts(
  dataset: Dataset,
  options: Partial<FitOptions>,
  { ranges, count = 5, seed = 1 }: SuggestOptions,
  extras: FitExtras = {},
): SuggestResult {
  const { symbols } = dataSpace(dataset, options).library;
  checkRanges(ranges, symbols, dataset.variables);
  const { result, analysis, redundant } = fitInFull(dataset, options, extras);
  const copies = copiesAmong(redundant, dataset.variables, options.order);
  const free = freeRanges(ranges, copies);
  const names = symbols.filter((name) => Object.hasOwn(free, name));
  const box: Box = names.map((name) => free[name]);
  const random = new Random(seed, 'suggest', dataset.runs.length);
  const pool = latinHypercube(box, POOL, random);
  // The best starts tend to lie on the edge of what can be reached, where an even spread has few.
  for (let at = 0; at < pool.length / 2; at++) {
    const [low, high] = box[at % box.length];
    pool[at] = clamp(low + 2 * (pool[at] - low) - (high - low) / 2, low, high);
  }

  const planner = plannerOf(analysis, free);
  const scored = Array.from({ length: POOL }, (_, i) => {
    const point = rowOf(pool, box.length, i).map((value, axis) => rounded(value, box[axis]));
    const start = Object.fromEntries(names.map((name, axis) => [name, point[axis]]));
    return { point, start, gain: planner.gainFrom(start) };
  }).sort((a, b) => b.gain - a.gain);
  const distance = (a: Float64Array, b: Float64Array) =>
    Math.max(...box.map(([low, high], axis) => Math.abs(a[axis] - b[axis]) / (high - low) || 0));
  const chosen: typeof scored = [];
  for (const apart of [APART, 0]) {
    for (const each of scored) {
      if (chosen.length < count && chosen.every(({ point }) => distance(point, each.point) > apart))
        chosen.push(each);
    }
  }
  const unseen = redundant.filter(({ name }) => names.includes(name) && ranges[name][0] < ranges[name][1]);
  for (const { name } of unseen) {
    result.notes.push(
      `The data say nothing yet of what ${quoted(name)} does on its own, so its suggested values are spread at random.`,
    );
  }
  const ties = findTies(analysis);
  for (const tie of ties.filter((each) => chosen.some(({ start }) => breaksTie(start, each)))) {
    result.notes.push(
      `The suggested starts do not keep to ${tie.relation}, so they would test the model where it has no data. If the tie must hold, adjust them to it.`,
    );
  }
  const valueIn = (start: Record<string, number>, name: string) => {
    const copy = copies.find((each) => each.name === name);
    if (!copy) return start[name];
    return clamp(Number((copy.factor * start[copy.original]).toPrecision(12)), ...ranges[name]);
  };
  const asked = symbols.filter((name) => Object.hasOwn(ranges, name));
  const next = chosen
    .sort((a, b) => b.gain - a.gain)
    .map(({ start, gain }) => {
      const broken = ties.filter((tie) => breaksTie(start, tie)).map(({ relation }) => relation);
      const warning = broken.length > 0 ? ` It breaks ${listed(broken)}, which all the data obeyed.` : '';
      return {
        start: Object.fromEntries(asked.map((name) => [name, valueIn(start, name)])),
        gain,
        resolves: planner.describe(start) + warning,
      };
    });
  return { ...result, next };
}

type Copy = Required<Pick<Redundant, 'name' | 'original' | 'factor'>>;

/** The columns that are copies, and with order 2 their velocities. */
function copiesAmong(redundant: Redundant[], variables: string[], order = 1): Copy[] {
  return redundant.flatMap(({ name, original, factor }) => {
    if (original === undefined) return [];
    const velocity = { name: `${name}'`, original: `${original}'`, factor };
    return [{ name, original, factor }, ...(order === 2 && variables.includes(name) ? [velocity] : [])];
  });
}

/** The ranges to choose from. A copy follows its original, which must then keep to both of their ranges. */
function freeRanges(ranges: SuggestOptions['ranges'], copies: Copy[]): SuggestOptions['ranges'] {
  const free = new Map(Object.entries(ranges));
  for (const { name, original, factor } of copies) {
    const ends = free.get(name)?.map((end) => Number((end / factor).toPrecision(12)));
    if (!ends) continue;
    const [low, high] = free.get(original) ?? [-Infinity, Infinity];
    const [from, to] = [Math.min(...ends), Math.max(...ends)];
    // The factor is known only as well as the columns were rounded.
    if (Math.max(from - high, low - to) > 1e-5 * Math.max(-from, to)) {
      throw new InputError(
        `${quoted(name)} is ${briefNumber(factor, 5)} times ${quoted(original)} in every row, and no start fits both of their ranges.`,
      );
    }
    free.delete(name);
    free.set(original, [clamp(from, low, high), clamp(to, low, high)]);
  }
  return Object.fromEntries(free);
}

/** Imagines runs that are timed like the last one and follow the best model. */
function plannerOf(analysis: Analysis, ranges: SuggestOptions['ranges']) {
  const { problem, posterior, quadratic, coefficients, searched, dataset } = analysis;
  const { space, scales } = problem;
  const { symbols } = space.library;
  const size = scales.length;
  const { weighing } = searched.found.best;
  const template = templateOf(analysis);
  const simulate = simulatorOf(problem, coefficients, 1e-5);
  const seen = samplePoints(space, problem.tracks);
  const trusted = space.variables.map((name, i) => {
    const values = [
      ...columnOf(seen, symbols.length, i),
      ...(Object.hasOwn(ranges, name) ? ranges[name] : []),
    ];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, reach: TRUSTED * Math.max(high - low, scales[i]) };
  });
  const noise = {
    ...weighing.noise,
    drift: weighing.noise.drift.map((drift, i) =>
      Math.max(drift, leastDrift(problem, weighing.noise.measurement)[i]),
    ),
  };
  const tolerances = tolerancesOf(problem, noise).map((tolerance, i) =>
    Math.max(tolerance, 1e-3 * scales[i]),
  );

  /** The information that a run would add about some of the quadratic's columns. */
  const informer = (columns: number[]) => {
    const indices = columns.map((c) => quadratic.columns[c]);
    const stepper = new Stepper(space, coefficients, indices, scales, tolerances);
    return (start: Record<string, number>): Float64Array => {
      const valueOf = (name: string) => (Object.hasOwn(start, name) ? start[name] : undefined);
      const inputs = template.inputs.map((value, at) => {
        const held = valueOf(dataset.inputs[(at >> 2) % dataset.inputs.length]);
        return held === undefined ? value : at % 4 === 0 ? held : 0;
      });
      const state = Float64Array.from(space.variables, (name) => valueOf(name) ?? 0);
      const { states, count } = simulate([{ ...template, inputs }], state, template.times);
      const strays = states.findIndex(
        (value, at) => square(value - trusted[at % size].middle) > square(trusted[at % size].reach),
      );
      const rows = strays < 0 ? count : Math.floor(strays / size);
      const nothing = new Float64Array(square(columns.length));
      if (rows < 2) return nothing;
      const track: Track = { ...template, inputs, times: template.times.subarray(0, rows), values: states };
      const steps = stepper.along(track, states);
      if (!steps) return nothing;
      const filter = new TrackFilter(track, steps, noise, scales);
      return quadraticOf(problem, [filter], coefficients, indices, weighing).model.information;
    };
  };
  const gain = new InformationGain(posterior);
  const inform = informer(gain.columns);
  return {
    gainFrom: (start: Record<string, number>) => Math.max(0, gain.of(inform(start))) || 0,
    describe: (start: Record<string, number>) =>
      describeResolution(analysis, (columns) => informer(columns)(start)),
  };
}

/** The timing and inputs of the last run, with every variable that has a column measured at every row. */
function templateOf({ problem: { tracks, scales }, dataset }: Analysis): Track {
  const lastRun = tracks[tracks.length - 1].stretch.run;
  const first = tracks.find(({ stretch }) => stretch.run === lastRun) ?? tracks[0];
  const track = sliceTrack(first, 0, Math.min(MOST_ROWS, first.times.length));
  const weights = track.weights.map((weight, cell) =>
    cell % scales.length < dataset.variables.length ? weight || 1 : 0,
  );
  return { ...track, weights };
}

/** A value that can be dialled in: to about a thousandth of its range. */
function rounded(value: number, [low, high]: [number, number]): number {
  const digits = clamp(exponentOf(value) - exponentOf(high - low) + 3, 1, 17);
  return clamp(Number(value.toPrecision(digits)), low, high);
}

function checkRanges(ranges: SuggestOptions['ranges'], symbols: string[], needed: string[]): void {
  for (const [name, [low, high]] of Object.entries(ranges)) {
    if (!symbols.includes(name))
      throw new InputError(`There is a range for ${quoted(name)}, but no such column.`);
    if (!(low <= high && Number.isFinite(high - low))) {
      throw new InputError(`The range of ${quoted(name)} must be two numbers, the lower first.`);
    }
  }
  const missing = needed.find((name) => !Object.hasOwn(ranges, name));
  if (missing !== undefined) throw new InputError(`Give the range that ${quoted(missing)} can start in.`);
}
