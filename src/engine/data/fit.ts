import { analyse, type Analysis, judgeAnalysis } from '../fit/likelihood/analyse.ts';
import { findConservationLaws } from '../preprocess/conservation.ts';
import { setAsideColumns } from '../preprocess/redundant.ts';
import { describeLaw, describeRedundant, describeRows } from '../report/notes.ts';
import { adviceFor, describeVerdict } from '../report/verdict.ts';
import { briefNumber } from '../report/wording.ts';
import { checkFit } from './check.ts';
import { drawRuns, freeRun } from './drawing.ts';
import { findDisagreeingRun, trySecondOrder } from './remedies.ts';
import { restoreColumns } from './restore.ts';
import { dataSpace } from './space.ts';
import type { Dataset, DataVerdict, FitExtras, FitOptions, FitResult } from './types.ts';

/** Finds the equations behind a table, how sure they are, and how well they reproduce it. */
export function fitData(
  dataset: Dataset,
  options: Partial<FitOptions> = {},
  extras: FitExtras = {},
): FitResult {
  return fitInFull(dataset, options, extras).result;
}

export function fitInFull(dataset: Dataset, given: Partial<FitOptions>, extras: FitExtras) {
  const options = checkFit(dataset, given, extras);
  const { drawing, onProgress } = extras;
  onProgress?.(0, 'Smoothing the measurements');
  const space = dataSpace(dataset, options);
  const { kept, redundant } = setAsideColumns(dataset, space, options.terms);
  const analysis = analyse(kept, dataSpace(kept, options), { ...options, onProgress });
  onProgress?.(0.9, 'Trying other libraries');
  const first = judgeAnalysis(analysis);
  const isUnexplained = analysis.found.patterned && !first.outside?.fits;
  const second = isUnexplained ? trySecondOrder(analysis, options) : undefined;
  const disagreeing = isUnexplained && !second ? findDisagreeingRun(analysis, options) : undefined;
  const { space: judged, judgement } = second ?? { space: analysis.problem.space, judgement: first };
  const { posterior, replay, prepared } = analysis;
  const summary = describeVerdict({
    space: judged,
    judgement,
    rivals: posterior.rivals(),
    columns: kept.variables,
    replay,
  });
  const settled = judgement.verdict === 'settled';
  const advice = {
    ...(judgement.outside && adviceFor(judged, judgement.outside)),
    ...(second && { order: 2 as const }),
  };
  const laws = findConservationLaws(
    prepared.dataset,
    replay.misfits.map((misfit, m) => Math.min(misfit, prepared.columns[m].noise)),
  );

  const result: FitResult = {
    ...restoreColumns(dataset, space, analysis, redundant),
    settled,
    verdict: judgement.verdict as DataVerdict,
    summary,
    ...(judgement.verdict === 'library-short' && Object.keys(advice).length > 0 && { advice }),
    ...(disagreeing !== undefined && { disagreeingRuns: [disagreeing] }),
    notes: [
      ...(settled ? [] : [summary]),
      ...(disagreeing === undefined
        ? []
        : [`Run ${disagreeing + 1} disagrees with the rest: without it, one model fits them.`]),
      ...redundant.map(describeRedundant),
      ...laws.map(describeLaw),
      ...describeRows(analysis),
      ...describeBlowUp(analysis),
    ],
  };
  if (drawing) result.drawing = drawRuns(analysis, dataset, redundant);
  return { result, analysis, redundant, laws };
}

function describeBlowUp(analysis: Analysis): string[] {
  const { times, blewUpAt } = freeRun(analysis, analysis.replay.windows[0], 0);
  if (blewUpAt === undefined) return [];
  const digits = Math.abs(times[0]) > blewUpAt - times[0] ? 10 : 4;
  return [
    `Left to run from the first start, the model blows up at time ${briefNumber(blewUpAt, digits)}, and the simulation stops there.`,
  ];
}
