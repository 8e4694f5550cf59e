// When no library explains a table, the fault may lie with the order of the model, or with one of the runs.
import { isInputError } from '../errors.ts';
import { analyse, type Analysis } from '../fit/likelihood/analyse.ts';
import type { ModelSpace } from '../library/model.ts';
import { square } from '../numerics/math.ts';
import { sum } from '../numerics/statistics.ts';
import { CLOSE, CONVICTION, LEAST_FREEDOM, MOST_TRIALS, NOISE_EXCESS, SWAMPED } from '../thresholds.ts';
import type { Judgement } from '../verdict/types.ts';
import { dataSpace } from './space.ts';
import type { Dataset, FitOptions } from './types.ts';

/** The analysis, unless the rows or the library are refused, or the model explains next to nothing. */
function attempt(dataset: Dataset, options: FitOptions): Analysis | undefined {
  try {
    const analysis = analyse(dataset, dataSpace(dataset, options), options);
    const isSound =
      analysis.posterior.freedom >= LEAST_FREEDOM &&
      analysis.replay.explained.every((share) => share > SWAMPED);
    return isSound ? analysis : undefined;
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

/** A lone column that oscillates has no first-order law. This is the verdict if a second-order one fits. */
export function trySecondOrder(
  { prepared: { dataset }, replay }: Analysis,
  options: FitOptions,
): { space: ModelSpace; judgement: Judgement } | undefined {
  if (
    options.order === 2 ||
    dataset.variables.length > 2 ||
    replay.explained.every((share) => share >= CLOSE)
  )
    return undefined;
  const second = attempt(dataset, { ...options, order: 2, terms: undefined });
  if (!second) return undefined;
  const outside = second.found.patterned && dataset.variables.length === 1 ? second.outside() : undefined;
  if (second.found.patterned && !(outside?.fits && outside.probability > CONVICTION)) return undefined;
  return { space: second.problem.space, judgement: { verdict: 'library-short', reason: 'order', outside } };
}

/** A run without which the rest agree on a model. The suspects are the newest, and those that are fitted worst. */
export function findDisagreeingRun(
  { prepared: { dataset, segments }, replay, problem }: Analysis,
  options: FitOptions,
): number | undefined {
  if (dataset.runs.length < 2) return undefined;
  const misfits = dataset.runs.map(() => 0);
  segments.forEach(({ run, columns }, s) => {
    const misses = problem.sensors.map(({ scale }, m) =>
      sum(replay.simulated[m][s].map((value, row) => square((value - columns[m][row]) / scale) || 0)),
    );
    misfits[run] += sum(misses) / dataset.runs[run].times.length;
  });
  const worstFirst = Array.from(misfits.keys()).sort((a, b) => misfits[b] - misfits[a]);
  return [...new Set([dataset.runs.length - 1, ...worstFirst])].slice(0, MOST_TRIALS).find((suspect) => {
    const rest = attempt({ ...dataset, runs: dataset.runs.filter((_, run) => run !== suspect) }, options);
    return (
      rest &&
      !rest.found.patterned &&
      rest.replay.misfits.some((misfit, m) => NOISE_EXCESS * misfit < replay.misfits[m])
    );
  });
}
