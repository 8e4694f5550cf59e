import { z } from 'zod';
import { valueUnder } from '../byName.ts';
import { describeColumn } from '../dataset/columns.ts';
import { pickRanges } from '../dataset/measurements.ts';
import type { Dataset } from '../dataset/types.ts';
import { InputError, quoted } from '../errors.ts';
import { checkFit } from '../fit/check.ts';
import { fitInFull, fittedSpace, type FullFit, layOutTable } from '../fit/table.ts';
import { inTable } from '../io/tables/survey.ts';
import { variableLags } from '../law/delays.ts';
import type { OnProgress } from '../likelihood/evidence.ts';
import type { Fit } from '../likelihood/stateSpace/types.ts';
import { LIMITS } from '../limits.ts';
import { roundTo } from '../numerics/digits.ts';
import { clamp, square } from '../numerics/math.ts';
import { evenTimes, type Stop } from '../numerics/ode.ts';
import { predictedSimulation, simulationAlong } from '../report/export/simulation.ts';
import type { Simulation } from '../report/export/types.ts';
import type {
  Band,
  FitExtras,
  FitOptions,
  FitResult,
  Forecast,
  HeldOut,
  PredictOptions,
} from '../report/types.ts';
import { analyse } from '../search/analyse.ts';
import type { Analysis } from '../search/analysis.ts';
import { chooseRung } from '../search/ladder/choose.ts';
import { validated } from '../validate.ts';
import { briefNumber, formatCount } from '../words.ts';
import { bandsOf } from './bands.ts';
import { columnBands } from './columnBands.ts';
import { noisyReadings } from './noisyReadings.ts';
import { recordSchema } from './record.ts';
import { recordedCourse } from './recordedCourse.ts';
import type { Course } from './simulateDraw.ts';

/** A prediction has at least this many steps, and more for a long one, up to the most. */
const STEPS = { least: 100, most: 1000 };
const MOST_HELD_OUT = 12;

const predictSchema = z.strictObject({
  start: z.record(z.string(), z.number()).default({}),
  until: z.number().optional(),
  inputsFrom: recordSchema.optional(),
});

/** Fits the data, and then simulates with a 95% band, from a start at time 0 or along a record of inputs. */
export function predictData(
  dataset: Dataset,
  options: Partial<FitOptions>,
  wanted: Partial<PredictOptions>,
  extras: FitExtras = {},
): FitResult & Forecast & { simulation: Simulation } {
  const { variables, library } = fittedSpace(dataset, checkFit(dataset, options, extras));
  const { start, until } = validated(predictSchema, wanted, 'The start and the end');
  const { inputsFrom } = wanted;
  if (!inputsFrom) validated(z.object({ until: z.number().positive() }), wanted, 'The start and the end');
  const stranger = Object.keys(start).find((name) => !library.symbols.includes(name));
  if (stranger !== undefined)
    throw new InputError(
      `The start has ${quoted(stranger)}, which is not one of ${library.symbols.join(', ')}.`,
    );
  for (const name of library.symbols.slice(variables.length)) {
    if (!inputsFrom && !Object.hasOwn(start, name))
      throw new InputError(
        `Give the level at which the input ${quoted(name)} is held, or a table of its values.`,
      );
    if (inputsFrom && Object.hasOwn(start, name))
      throw new InputError(
        `The input ${quoted(name)} follows ${inputsFrom.name}, so it cannot be held at a level too.`,
      );
  }
  return predictFrom(fitInFull(dataset, options, extras), { start, until, inputsFrom }, extras.onProgress);
}

/** From time 0, with each input at a level. */
function heldCourse({ problem }: Fit, valueOf: (name: string) => number | undefined, until: number): Course {
  const { frame, data, pace, step } = problem;
  const steps = frame.map
    ? Math.floor(until / step + 1e-9)
    : Math.round(
        frame.accumulated
          ? clamp(until / step, 1, STEPS.most)
          : clamp((8 * until) / pace, STEPS.least, STEPS.most),
      );
  if (steps > STEPS.most)
    throw new InputError(
      `That is ${formatCount(steps)} steps of the map, and the limit is ${formatCount(STEPS.most)}.`,
      'past-limit',
    );
  const levels = frame.symbols.slice(frame.variables.length).flatMap((name) => [valueOf(name) ?? 0, 0, 0, 0]);
  return {
    problem: { ...problem, data: { ...pickRanges(data, [[0, 1]]), inputs: Float64Array.from(levels) } },
    first: 0,
    times: evenTimes(steps + 1, frame.map ? step : until / steps),
    start: frame.variables.map(valueOf),
    notes: data.doses
      ? ['No dose is given after the start. For later doses, predict from a table of them.']
      : [],
  };
}

/** A simulation takes a step for each delay. One that is shorter than the time between rows needs no more steps than that. */
function checkReach({ law, problem }: Fit, span: number): void {
  const most = LIMITS.predictedDelays * Math.max(Math.min(...variableLags(law)), problem.step);
  if (span > most)
    throw new InputError(
      `Because of its delay, this model can be predicted for a time of ${briefNumber(most)} at most. Choose an earlier end.`,
      'past-limit',
    );
}

export function predictFrom(
  fitted: FullFit,
  { start, until, inputsFrom }: PredictOptions,
  onProgress?: OnProgress,
) {
  const { result, analysis, redundant } = fitted;
  const { variables } = result.space;
  const { frame } = analysis.fit.problem;
  const valueOf = (name: string) => valueUnder(start, name);
  const course = inputsFrom
    ? inTable(inputsFrom.name, () =>
        recordedCourse(fitted, inputsFrom.dataset, frame.variables.map(valueOf), until),
      )
    : heldCourse(analysis.fit, valueOf, until!);
  const { times } = course;
  checkReach(analysis.fit, times.at(-1)! - times[0]);
  const stops: Stop[] = [];
  const bands = bandsOf(analysis, {
    ...course,
    onStop: (stop) => stops.push(stop),
    onShare: (share) => onProgress?.(share, 'Predicting'),
  });

  const reached = Array.from(times.subarray(0, bands[0].mean.length), (time) =>
    roundTo(time, inputsFrom ? 17 : 12),
  );
  // A column that was set aside follows its original, or stays as it is.
  const paths = variables.flatMap((name): [string, Band][] => {
    const { original, factor = 1 } = redundant.find((column) => column.name === name) ?? { original: name };
    const band = bands[frame.variables.indexOf(original!)];
    const scaled = (values?: number[]) =>
      reached.map((_, k) => (values ? factor * values[k] : (valueOf(name) ?? factor)));
    return band || !original
      ? [
          [
            name,
            {
              mean: scaled(band?.mean),
              low: scaled(factor < 0 ? band?.high : band?.low),
              high: scaled(factor < 0 ? band?.low : band?.high),
            },
          ],
        ]
      : [];
  });
  const columns = columnBands(analysis, course, reached.length);
  const notes = [...result.notes, ...course.notes, ...columns.notes];
  const early = stops.filter(({ time }) => time <= times[reached.length]);
  const isTooStiff = early.filter(({ cause }) => cause === 'too-stiff').length > early.length / 2;
  if (reached.length < times.length)
    notes.push(
      `The prediction ends at time ${briefNumber(reached.at(-1) ?? 0)}, since models that fit the data ${isTooStiff ? 'are too stiff or too fast to follow further' : 'blow up there'}.`,
    );
  if (frame.perRun?.length)
    notes.push('The prediction is for a new run, so it allows for the constants of any earlier run.');
  const predicted = {
    ...result,
    notes,
    times: reached,
    paths: Object.fromEntries([...paths, ...columns.paths]),
  };
  const recorded = inputsFrom && simulationAlong(fitted, course.problem, course.first, []);
  return { ...predicted, simulation: predictedSimulation(predicted, start, recorded) };
}

/** Each run in turn, predicted from its start by a fit to the others. */
export function holdOutRuns(
  table: Dataset,
  asked: Partial<FitOptions> = {},
  extras: FitExtras = {},
): HeldOut[] {
  return holdOutFrom(fitInFull(table, asked, extras), extras.onProgress);
}

export function holdOutFrom({ analysis: whole, options, kept }: FullFit, onProgress?: OnProgress): HeldOut[] {
  if (kept.runs.length < 2)
    throw new InputError('Predicting each run from the others needs at least two runs.');
  const runs = [...new Set(whole.fit.problem.prepared.segments.map(({ run }) => run))];
  const stride = Math.ceil(runs.length / MOST_HELD_OUT);
  return runs
    .filter((_, n) => n % stride === 0)
    .map((run, n, { length }) => {
      onProgress?.((n + 1) / (length + 1), 'Predicting each run from the others');
      const rest = { ...kept, runs: kept.runs.filter((_, other) => other !== run) };
      checkFit(rest, options);
      const { dataset, specification } = layOutTable(rest, options);
      return predictRun(
        whole,
        chooseRung(
          analyse(
            dataset,
            { ...specification, angles: whole.specification.angles },
            { order: options.order },
          ),
          options.rung,
        ).analysis,
        run,
      );
    });
}

/** The run's first segment as `others` foresees it. Only its start is taken from the fit to every run. */
function predictRun({ fit, replay, specification }: Analysis, others: Analysis, run: number): HeldOut {
  const { prepared } = fit.problem;
  const window = replay().windows.find(({ segment }) => prepared.segments[segment].run === run)!;
  const data = pickRanges(prepared.data, [
    [window.first, prepared.data.segments.lastIndexOf(window.segment) + 1],
  ]);
  const { times, values, weights } = data;
  const { sensors } = others.fit.problem;
  const problem = { ...others.fit.problem, prepared, data };
  const bands = bandsOf(others, {
    problem,
    first: 0,
    times,
    start: Array.from(window.start, (value, i) =>
      i < specification.space.variables.length ? value : undefined,
    ),
    read: noisyReadings(others, problem, 0, times, weights),
  });
  const columns = prepared.dataset.variables.slice(0, specification.model?.columns.length).map((name, m) => {
    const rows = Array.from(times.keys()).filter((k) => weights[k * sensors.length + m] > 0);
    const measured = Float64Array.from(rows, (k) => values[k * sensors.length + m]);
    const { mean, low, high } = bands[m];
    const missed = rows.reduce((total, k, n) => total + square(measured[n] - mean[k]), 0);
    const explained = Math.max(0, 1 - missed / rows.length / square(describeColumn([measured]).spread)) || 0;
    return {
      name,
      band: bands[m],
      explained,
      inside: rows.map((k, n) => low[k] <= measured[n] && measured[n] <= high[k]),
    };
  });
  const inside = columns.flatMap((column) => column.inside);
  return {
    run,
    times: Array.from(times.subarray(0, bands[0].mean.length)),
    paths: Object.fromEntries(columns.map(({ name, band }) => [name, band])),
    explained: Object.fromEntries(columns.map(({ name, explained }) => [name, explained])),
    inside: inside.filter(Boolean).length / inside.length,
  };
}
