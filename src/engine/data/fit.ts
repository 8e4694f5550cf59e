import { quoted } from '../errors.ts';
import { byTerm, type ModelSpace, toModel } from '../library/model.ts';
import { termNames } from '../library/library.ts';
import { analyseWithCare, type Analysis } from './analyse.ts';
import { checkFit } from './check.ts';
import { describeRedundant, type Redundant, setAsideColumns } from './columns.ts';
import { drawRuns, freeRun } from './drawing.ts';
import type { Stray } from './reweigh.ts';
import { dataSpace, withDefaults } from './space.ts';
import { describeTie, findTies } from './ties.ts';
import type { Dataset, FitExtras, FitOptions, FitResult } from './types.ts';
import { judge } from './verdict.ts';
import { briefNumber, listed, listedNames } from './wording.ts';

const MOST_ALTERNATIVES = 6;

/** Finds the equations behind a table, how sure they are, and how well they reproduce it. */
export function fitData(
  dataset: Dataset,
  options: Partial<FitOptions> = {},
  extras: FitExtras = {},
): FitResult {
  return fitInFull(dataset, options, extras).result;
}

export function fitInFull(dataset: Dataset, given: Partial<FitOptions>, { drawing, onProgress }: FitExtras) {
  const options = withDefaults(given);
  checkFit(dataset, options);
  onProgress?.(0, 'Smoothing the measurements');
  const { kept, redundant } = setAsideColumns(dataset, options);
  const { analysis, strays } = analyseWithCare(kept, options, onProgress);
  const judgement = judge(analysis, (share) => onProgress?.(0.9 + 0.1 * share, 'Trying other libraries'));
  const settled = judgement.verdict === 'settled';

  const space = dataSpace(dataset, options);
  const sources = sourcesOf(space, analysis, redundant, options.order);
  const { posterior, quadratic, contenders, agreements, replays } = analysis;
  const restore = restorerOf(space, analysis.problem.space, sources);
  const spreadOut = (values: Float64Array) => {
    const all = new Float64Array(analysis.coefficients.length);
    quadratic.columns.forEach((index, c) => (all[index] = values[c]));
    return all;
  };
  const coefficients = restore(analysis.coefficients);
  const { low, high } = posterior.intervals();
  // The posterior's noise is the most likely one, which the fitted coefficients have made too small.
  const widening = Math.sqrt(analysis.evidence / Math.max(1, analysis.evidence - contenders[0].terms.length));
  // Where tuning on the windows moved a coefficient, its interval covers both values.
  const shiftOf = (c: number) =>
    Math.abs(analysis.coefficients[quadratic.columns[c]] - posterior.coefficients[c]);
  const reach = restore(
    spreadOut(high.map((end, c) => (Math.max(1, widening) * (end - low[c])) / 2 + shiftOf(c))),
  );
  const inclusion = restore(
    spreadOut(posterior.inclusion).map((share, i) => (analysis.problem.known[i] ? 1 : share)),
    false,
  );
  const byVariable = (
    pick: (v: number, factor: number) => number,
    constant: (column?: Redundant) => number,
  ) =>
    Object.fromEntries(
      dataset.variables.map((name, e) => {
        const { source, factor } = sources[e];
        return [
          name,
          source < 0 ? constant(redundant.find((column) => column.name === name)) : pick(source, factor),
        ];
      }),
    );
  const result: FitResult = {
    model: toModel(space, coefficients),
    intervals: byTerm(space, (i) =>
      coefficients[i]
        ? [coefficients[i] - Math.abs(reach[i]), coefficients[i] + Math.abs(reach[i])]
        : undefined,
    ),
    settled,
    alternatives: contenders.slice(0, MOST_ALTERNATIVES).map((contender, i) => ({
      model: toModel(space, restore(contender.coefficients)),
      probability: posterior.sets[i].probability,
    })),
    notes: [
      ...(settled ? [] : [judgement.summary]),
      ...redundant.map(describeRedundant),
      ...notesOn(analysis, strays),
    ],
    ...judgement,
    inclusion: byTerm(space, (i) => (inclusion[i] >= 0.001 ? inclusion[i] : undefined)),
    noise: byVariable(
      (v, factor) => Math.abs(factor) * agreements[v].misfit,
      (column) => column?.noise ?? 0,
    ),
    explained: byVariable(
      (v) => agreements[v].explained,
      (column) => (column?.noise ? 0 : 1),
    ),
    space,
    coefficients: Array.from(coefficients),
    starts: replays
      .filter(({ stretch }, i) => stretch.run !== replays[i - 1]?.stretch.run)
      .map(({ stretch, windows }) => ({
        run: stretch.run,
        time: stretch.times[0],
        state: sources.map(({ source, factor }) => (source < 0 ? factor : factor * windows[0].start[source])),
      })),
  };
  if (drawing) result.drawing = drawRuns(analysis, dataset, redundant);
  return { result, analysis, redundant };
}

/** A variable is `factor` times the fitted variable `source`, or just `factor` if that is −1. */
interface Source {
  source: number;
  factor: number;
}

function sourcesOf(
  space: ModelSpace,
  { dataset }: Analysis,
  redundant: Redundant[],
  order: number,
): Source[] {
  const positions = space.variables.slice(0, space.variables.length / order).map((name) => {
    const { original = name, factor = 1 } = redundant.find((column) => column.name === name) ?? {};
    return { source: dataset.variables.indexOf(original), factor };
  });
  const velocities = positions.map(({ source, factor }) =>
    source < 0 ? { source, factor: 0 } : { source: source + dataset.variables.length, factor },
  );
  return order === 2 ? [...positions, ...velocities] : positions;
}

/** Lays out values of the fitted space in the whole one. A copy's equation is its original's, scaled. */
function restorerOf(whole: ModelSpace, fitted: ModelSpace, sources: Source[]) {
  const fittedNames = termNames(fitted.library);
  const places = termNames(whole.library).map((name) => fittedNames.indexOf(name));
  return (values: Float64Array, scaled = true) =>
    Float64Array.from(
      sources.flatMap(({ source, factor }) =>
        places.map((j) =>
          source < 0 || j < 0 ? 0 : (scaled ? factor : 1) * values[source * fittedNames.length + j] + 0,
        ),
      ),
    );
}

function notesOn(analysis: Analysis, strays: Stray[]): string[] {
  const { dataset, replays, sketched } = analysis;
  const notes = findTies(analysis).map(describeTie);
  if (strays.length > 0) {
    const shown = strays
      .slice(0, 3)
      .map(
        ({ run, row, variable }) =>
          `${quoted(dataset.variables[variable])} at time ${briefNumber(dataset.runs[run].times[row], 10)}${dataset.runs.length > 1 ? ` of run ${run + 1}` : ''}`,
      );
    if (strays.length > shown.length) shown.push(`${strays.length - shown.length} more`);
    notes.push(`Left out as stray, being far from both the model and the rows beside: ${listed(shown)}.`);
  }
  const growing = dataset.variables.filter((_, v) => sketched.growths[v] > 0);
  if (growing.length > 0) {
    notes.push(
      `The noise in ${listedNames(growing)} grows with the value, so small values were given more weight.`,
    );
  }
  const gaps = replays.filter(({ stretch }, i) => stretch.run === replays[i - 1]?.stretch.run).length;
  if (gaps > 0) {
    notes.push(
      `The measurements have ${gaps === 1 ? 'a gap' : `${gaps} gaps`}. The model starts afresh after a gap.`,
    );
  }
  const rows = dataset.runs.reduce((count, { times }) => count + times.length, 0);
  const unused = replays.reduce((count, { stretch }) => count - stretch.times.length, rows);
  if (unused > 0) {
    notes.push(
      `${unused === 1 ? '1 row was' : `${unused} rows were`} left out, for standing alone or where a column is blank for long.`,
    );
  }
  const { blewUpAt } = freeRun(analysis, replays[0], 0);
  if (blewUpAt !== undefined) {
    const [{ stretch }] = replays;
    const digits = Math.abs(stretch.times[0]) > blewUpAt - stretch.times[0] ? 10 : 4;
    notes.push(
      `Left to run from the first start, the model blows up at time ${briefNumber(blewUpAt, digits)}, and the simulation stops there.`,
    );
  }
  return notes;
}
