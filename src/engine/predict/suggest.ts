import { z } from 'zod';
import { valueUnder } from '../byName.ts';
import { COPY } from '../dataset/columns.ts';
import { breaks } from '../dataset/conservation.ts';
import { extentsOf, possibleRange } from '../dataset/extents.ts';
import type { Redundant } from '../dataset/redundant.ts';
import type { Dataset } from '../dataset/types.ts';
import { forecast } from '../design/forecast.ts';
import { planScorer } from '../design/plans.ts';
import { dialled, kindAt } from '../design/signals.ts';
import { PROBES } from '../design/timing.ts';
import { worthMeasuring } from '../design/worthMeasuring.ts';
import { InputError, quoted } from '../errors.ts';
import { checkFit } from '../fit/check.ts';
import { fitInFull, fittedSpace, type FullFit } from '../fit/table.ts';
import { withDerivatives } from '../law/order.ts';
import { hiddenOf } from '../law/typed/read.ts';
import { toRows } from '../numerics/arrays.ts';
import { type Box, latinHypercube } from '../numerics/box.ts';
import { roundTo } from '../numerics/digits.ts';
import { clamp } from '../numerics/math.ts';
import { Random } from '../numerics/random.ts';
import { mean } from '../numerics/statistics.ts';
import { describeForecast } from '../report/forecast.ts';
import { printLaw } from '../report/notes.ts';
import type { FitExtras, FitOptions, SuggestOptions, SuggestResult } from '../report/types.ts';
import { validated } from '../validate.ts';
import { briefNumber, listed } from '../words.ts';
import { nextRunPlanner, type Start } from './nextRun.ts';
import { asSignal, signalDrawer, withLevels } from './nextSignal.ts';

const POOL = 200;

/** Suggested starts are at least this share of the ranges apart, as long as there is room. */
const APART = 0.2;

const suggestSchema = z.strictObject({
  ranges: z.record(z.string(), z.tuple([z.number(), z.number()])).optional(),
  count: z.int().min(1).optional(),
  seed: z.int().optional(),
});

/** Fits the data, and finds the starts within reach from which one more run would teach most, and its times. */
export function suggestStarts(
  dataset: Dataset,
  options: Partial<FitOptions>,
  wanted: Partial<SuggestOptions> = {},
  extras: FitExtras = {},
): SuggestResult {
  const { variables, library } = fittedSpace(dataset, checkFit(dataset, options, extras));
  validated(suggestSchema, wanted, 'The ranges and count');
  checkRanges(wanted.ranges ?? {}, library.symbols);
  const fitted = fitInFull(dataset, options, extras);
  // A copy follows its original.
  const isFree = (name: string) =>
    !fitted.redundant.some((column) => column.name === name && column.original);
  const measured = [...extentsOf(dataset)].flatMap(([name, extent]) =>
    variables.includes(name) && isFree(name) ? [[name, possibleRange(extent)]] : [],
  );
  const ranges = { ...Object.fromEntries(measured), ...wanted.ranges };
  return suggestFrom(fitted, { ...wanted, ranges });
}

export function suggestFrom(fitted: FullFit, { ranges, count = 5, seed = 1 }: SuggestOptions): SuggestResult {
  const { analysis, redundant, laws, options, kept } = fitted;
  const result = { ...fitted.result, notes: [...fitted.result.notes] };
  const { symbols } = result.space.library;
  const copies = copiesAmong(redundant, result.space.variables, options.order);
  const free = freeRanges(ranges, copies);
  const names = symbols.filter((name) => Object.hasOwn(free, name));
  const box: Box = names.map((name) => free[name]);
  const random = new Random(seed, 'suggest', kept.runs.length);
  const pool = latinHypercube(box, POOL, random);
  // The best starts tend to lie on the edge of what can be reached, where an even spread has few.
  for (let at = 0; at < pool.length / 2; at++) {
    const [low, high] = box[at % box.length];
    pool[at] = clamp(low + 2 * (pool[at] - low) - (high - low) / 2, low, high);
  }

  const reach = analysis.fit.law.frame.variables.map((name) => valueUnder(free, name));
  const score = planScorer(analysis, reach);
  // With nothing to choose, a typed model's run is repeated.
  const starts = (box.length > 0 ? toRows(pool, box.length) : [[]]).map((point) =>
    Object.fromEntries(names.map((name, axis) => [name, dialled(point[axis], box[axis])])),
  );
  const planFrom = nextRunPlanner(analysis, reach, starts.slice(0, PROBES));
  const { inputs } = analysis.fit.problem.prepared.dataset;
  const drawLevels = signalDrawer(analysis, free, random);
  const scored = starts
    .map((held, index) => {
      const plain = planFrom(held);
      const levels = drawLevels(index, plain.times.length);
      const start = {
        ...held,
        ...Object.fromEntries(Array.from(levels, ([name, [first]]) => [name, first])),
      };
      const plan = levels.size > 0 ? withLevels(planFrom(start), inputs, levels) : plain;
      return { start, levels, plan, index, gain: Math.max(0, score(plan)) };
    })
    .sort((a, b) => b.gain - a.gain);
  type Scored = (typeof scored)[number];
  const gapIn = (name: string, a: Scored, b: Scored) => {
    const [own, other] = [a, b].map(({ levels, start }) => levels.get(name) ?? Float64Array.of(start[name]));
    return mean(own.map((value, k) => Math.abs(value - other[k])));
  };
  const distance = (a: Scored, b: Scored) =>
    Math.max(...names.map((name) => gapIn(name, a, b) / (free[name][1] - free[name][0]) || 0));
  const chosen: typeof scored = [];
  for (const apart of [APART, 0]) {
    for (const each of scored) {
      if (chosen.length < count && chosen.every((other) => distance(other, each) > apart)) chosen.push(each);
    }
  }
  const unseen = redundant.filter(({ name }) => names.includes(name) && ranges[name][0] < ranges[name][1]);
  for (const { name } of unseen) {
    result.notes.push(
      `The data say nothing yet of what ${quoted(name)} does on its own, so its suggested values are spread at random.`,
    );
  }
  for (const name of inputs.filter((each) => !Object.hasOwn(ranges, each))) {
    result.notes.push(
      `The input ${quoted(name)} has no range, so the next run is planned as if it did the same as in the last run. If you can set it, give it a range.`,
    );
  }
  for (const law of laws.filter((each) => chosen.some(({ start }) => breaks(start, each)))) {
    result.notes.push(
      `The suggested starts do not satisfy ${printLaw(law)}, so they would test the model where it has no data. If that must hold, adjust the starts.`,
    );
  }
  const valueIn = (start: Start, name: string) => {
    const copy = copies.find((each) => each.name === name);
    if (!copy) return start[name];
    return clamp(roundTo(copy.factor * start[copy.original], 12), ...ranges[name]);
  };
  const asked = symbols.filter((name) => Object.hasOwn(ranges, name));
  const next = chosen
    .sort((a, b) => b.gain - a.gain)
    .map(({ start, levels, plan, index, gain }) => {
      const broken = laws.filter((law) => breaks(start, law)).map(printLaw);
      const warning = broken.length > 0 ? ` It breaks ${listed(broken)}, which all the data obeyed.` : '';
      const times = Array.from(plan.times, (time) => roundTo(time - plan.times[0], 12));
      return {
        start: Object.fromEntries(asked.map((name) => [name, valueIn(start, name)])),
        ...(levels.size > 0 && {
          inputs: Object.fromEntries(Array.from(levels, ([name, own]) => [name, asSignal(times, own)])),
          signal: kindAt(index),
        }),
        times,
        gain,
        resolves: describeForecast(forecast(analysis, reach, plan)) + warning,
      };
    });
  const hidden = hiddenOf(analysis.specification.model);
  if (hidden.length === 0) return { ...result, next };
  const worth = worthMeasuring(analysis, hidden);
  if (worth[0].gain > 0)
    result.notes.push(`Of the hidden variables, ${quoted(worth[0].variable)} would help most to measure.`);
  return { ...result, next, worthMeasuring: worth };
}

type Copy = Required<Pick<Redundant, 'name' | 'original' | 'factor'>>;

/** The columns that are copies, and their derivatives below this order. */
function copiesAmong(redundant: Redundant[], variables: string[], order = 1): Copy[] {
  return redundant.flatMap(({ name, original, factor }) => {
    if (original === undefined) return [];
    const originals = withDerivatives([original], variables.includes(name) ? order : 1);
    return originals.map((each) => ({ name: name + each.slice(original.length), original: each, factor }));
  });
}

/** The ranges to choose from. A copy follows its original, which must then keep to both of their ranges. */
function freeRanges(ranges: SuggestOptions['ranges'], copies: Copy[]): SuggestOptions['ranges'] {
  const free = new Map(Object.entries(ranges));
  for (const { name, original, factor } of copies) {
    const ends = free.get(name)?.map((end) => roundTo(end / factor, 12));
    if (!ends) continue;
    const [low, high] = free.get(original) ?? [-Infinity, Infinity];
    const [from, to] = [Math.min(...ends), Math.max(...ends)];
    // The factor is known only as well as the columns were rounded.
    if (Math.max(from - high, low - to) > COPY * Math.max(-from, to)) {
      throw new InputError(
        `${quoted(name)} is ${briefNumber(factor, 5)} times ${quoted(original)} in every row, and no start fits both of their ranges.`,
      );
    }
    free.delete(name);
    free.set(original, [clamp(from, low, high), clamp(to, low, high)]);
  }
  return Object.fromEntries(free);
}

function checkRanges(ranges: SuggestOptions['ranges'], symbols: string[]): void {
  for (const [name, [low, high]] of Object.entries(ranges)) {
    if (!symbols.includes(name))
      throw new InputError(`There is a range for ${quoted(name)}, but no such column.`);
    if (!(low <= high && Number.isFinite(high - low))) {
      throw new InputError(`The range of ${quoted(name)} must be two numbers, the lower first.`);
    }
  }
}
