import { analyse, type Analysis } from '../likelihood/stateSpace/analyse.ts';
import type { Offer } from '../likelihood/stateSpace/searchLaws.ts';
import { RUN } from '../law/library.ts';
import type { ModelSpace } from '../law/model.ts';
import { unwrapAngles } from '../dataset/angles.ts';
import { findConservationLaws } from '../dataset/conservation.ts';
import { setAsideColumns } from '../dataset/redundant.ts';
import {
  describeAngle,
  describeBlowUp,
  describeLaw,
  describeModelNotes,
  describeRedundant,
  describeRows,
} from '../report/notes.ts';
import { spellOut } from '../report/spell.ts';
import { describeUndetermined } from '../report/undetermined.ts';
import { adviceFor, describeVerdict } from '../report/verdict.ts';
import { CLOSE } from '../thresholds.ts';
import { judgeAnalysis } from '../verdict/analysis.ts';
import type { Judgement } from '../verdict/types.ts';
import { checkFit } from './check.ts';
import { drawRuns, freeRun } from './drawing.ts';
import { layOut } from './layOut.ts';
import { findDisagreeingRun, findRemedy } from './remedies.ts';
import { restoreColumns } from './restore.ts';
import { offerOf } from './space.ts';
import type { Dataset, DataVerdict, FitExtras, FitOptions, FitResult } from './types.ts';

/** Finds the equations behind a table, how sure they are, and how well they reproduce it. */
export function fitData(
  dataset: Dataset,
  options: Partial<FitOptions> = {},
  extras: FitExtras = {},
): FitResult {
  return fitInFull(dataset, options, extras).result;
}

/** The columns that the estimator is given, and all that may go in their equations. */
export function layOutTable(dataset: Dataset, options: FitOptions): { dataset: Dataset; offer: Offer } {
  return options.model === undefined
    ? { dataset, offer: offerOf(dataset, options) }
    : layOut(dataset, options);
}

/** The variables and inputs of the model that these options ask for. */
export function fittedSpace(dataset: Dataset, options: FitOptions): ModelSpace {
  const { space } = layOutTable(dataset, options).offer;
  return {
    ...space,
    library: { ...space.library, symbols: space.library.symbols.filter((name) => name !== RUN) },
  };
}

/** A fit with its workings, from which predictions and suggestions follow without fitting again. */
export type FullFit = ReturnType<typeof fitInFull>;

export function fitInFull(given: Dataset, asked: Partial<FitOptions>, extras: FitExtras) {
  const options = checkFit(given, asked, extras);
  const { drawing, onProgress, onPartial } = extras;
  onProgress?.(0, 'Smoothing the measurements');
  const { dataset, angles } = options.map ? { dataset: given, angles: [] } : unwrapAngles(given);
  const whole = options.model === undefined ? offerOf(dataset, options) : undefined;
  const { kept, redundant } = whole ? setAsideColumns(dataset, whole) : { kept: dataset, redundant: [] };
  const { dataset: fitted, offer } = layOutTable(kept, options);
  // A typed model's result speaks of the columns that it uses, and not of its known starts.
  const shown = offer.model ? { ...fitted, variables: offer.model.columns.map(({ name }) => name) } : dataset;
  const runNames = given.runs.map(({ name }, run) => name ?? `run ${run + 1}`);

  function resultOf(
    analysis: Analysis,
    judgement: Judgement,
    advice: Partial<FitOptions> = {},
    notes: string[] = [],
    disagreeing?: number,
  ): FitResult {
    const plain = spellOut(analysis, judgement);
    const restored = restoreColumns(shown, (whole ?? plain).space, analysis, plain, redundant);
    const resolution = Object.values(restored.resolution);
    const summary = describeVerdict({
      ...plain,
      judgement,
      advice,
      resolution,
      columns: (whole ? kept : shown).variables,
      isTyped: !whole,
      disagreeing: disagreeing === undefined ? undefined : runNames[disagreeing],
      replay: analysis.replay,
      fitted: analysis.problem.space,
    });
    const settled = judgement.verdict === 'settled';
    return {
      ...restored,
      settled,
      summary,
      verdict: judgement.verdict as DataVerdict,
      ...(Object.keys(advice).length > 0 && { advice }),
      notes: [
        ...(settled ? [] : [summary]),
        ...angles.map(describeAngle),
        ...redundant.map(describeRedundant),
        ...notes,
        ...describeRows(analysis, runNames),
      ],
      ...(drawing && { drawing: drawRuns(analysis, shown, redundant) }),
    };
  }

  const onFirst =
    onPartial && ((first: Analysis) => onPartial(resultOf(first, { verdict: 'open', reason: 'searching' })));
  const analysis = analyse(fitted, { ...offer, angles }, { order: options.order, onProgress, onFirst });
  onProgress?.(0.9, 'Trying other libraries');
  const first = judgeAnalysis(analysis);
  const remedy = findRemedy(analysis, first, options);
  const judgement = remedy?.judgement ?? first;
  const advice =
    remedy?.advice ??
    (whole && first.verdict === 'library-short' && first.outside
      ? adviceFor(analysis.offer.space, first.outside)
      : {});
  const isUnexplained =
    whole &&
    analysis.found.patterned &&
    !remedy &&
    !first.outside?.fits &&
    analysis.replay.explained.some((share) => share < CLOSE);
  const disagreeing = isUnexplained ? findDisagreeingRun(analysis, options) : undefined;
  const { replay, prepared } = analysis;
  const laws = !whole
    ? []
    : findConservationLaws(
        prepared.dataset,
        prepared.dataset.variables.map((_, m) => Math.min(replay.misfits[m], prepared.columns[m].noise)),
      );
  const notes = [
    ...laws.map(describeLaw),
    ...describeUndetermined(analysis),
    ...describeModelNotes(analysis, judgement),
    ...describeBlowUp(freeRun(analysis, replay.windows[0], 0)),
  ];
  const result = resultOf(analysis, judgement, advice, notes, disagreeing);
  if (disagreeing !== undefined) result.disagreeingRuns = [disagreeing];
  return { result, analysis, judgement, redundant, laws, options, kept };
}
