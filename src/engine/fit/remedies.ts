// When no library explains a table, the fault may lie with the kind of model, or with one of the runs.
import { isInputError } from '../errors.ts';
import { analyse, type Analysis } from '../likelihood/stateSpace/analyse.ts';
import { isBetter } from '../likelihood/stateSpace/climb.ts';
import { unexplained } from '../likelihood/stateSpace/replay.ts';
import { lawOf } from '../likelihood/stateSpace/searched.ts';
import { square } from '../numerics/math.ts';
import { sum } from '../numerics/statistics.ts';
import { describeColumn } from '../dataset/columns.ts';
import { adviceFor } from '../report/verdict.ts';
import {
  CLOSE,
  CONVICTION,
  FAR_BETTER,
  LEAST_FREEDOM,
  MOST_TRIALS,
  NOISE_EXCESS,
  SWAMPED,
} from '../thresholds.ts';
import type { Judgement } from '../verdict/types.ts';
import { offerOf } from './space.ts';
import type { Dataset, FitOptions } from './types.ts';

/** The analysis, unless the rows or the library are refused, or the model explains next to nothing. */
function attempt(dataset: Dataset, options: FitOptions): Analysis | undefined {
  try {
    const analysis = analyse(dataset, offerOf(dataset, options), options);
    const isSound =
      analysis.posterior.freedom >= LEAST_FREEDOM &&
      analysis.replay.explained.every((share) => share > SWAMPED);
    return isSound ? analysis : undefined;
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

/** A change of options under which a model fits: a map for rows that jump about, or order 2 for a lone oscillation. */
export function findRemedy(
  analysis: Analysis,
  judgement: Judgement,
  options: FitOptions,
): { advice: Partial<FitOptions>; judgement: Judgement } | undefined {
  const { prepared, replay, found, posterior } = analysis;
  const { dataset } = prepared;
  if (options.order === 2 || options.map || options.model !== undefined || judgement.reason === 'unchanging')
    return undefined;
  const isPoor = replay.explained.some((share) => share < CLOSE);
  const isRough = dataset.variables.some(
    (_, m) => describeColumn(dataset.runs.map(({ columns }) => columns[m])).roughness > 1,
  );
  const asMap = isRough && isPoor ? attempt(dataset, { ...options, map: true }) : undefined;
  if (asMap && FAR_BETTER * unexplained(asMap.replay) < unexplained(replay)) {
    return { advice: { map: true }, judgement: { verdict: 'library-short', reason: 'map' } };
  }

  // One column's oscillation can also be put down to a force that varies in time, which explains nothing.
  const isForced =
    dataset.variables.length === 1 &&
    lawOf(analysis.searched)[0].some(({ form }) => form.shape?.name === 'periodic forcing');
  const isUnexplained = found.patterned && isPoor && !found.fit.noise.wander && !judgement.outside?.fits;
  if (dataset.variables.length > 2 || !(isUnexplained || isForced)) return undefined;
  const isLone = dataset.variables.length === 1;
  const second = attempt(dataset, {
    ...options,
    order: 2,
    terms: undefined,
    automatic: options.automatic && isLone,
  });
  if (!second) return undefined;
  // With twice the variables, some long model will follow any short table.
  const isGain = isUnexplained
    ? isLone || isBetter(second.found.fit, found.fit)
    : second.posterior.best.columns.length <= posterior.best.columns.length;
  if (!isGain) return undefined;
  const outside = second.found.patterned && isLone ? second.outside() : undefined;
  if (second.found.patterned && !(outside?.fits && outside.probability > CONVICTION)) return undefined;
  return {
    advice: { order: 2, ...(outside && adviceFor(second.offer.space, outside)) },
    judgement: { verdict: 'library-short', reason: 'order' },
  };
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
