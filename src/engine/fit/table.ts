import { unwrapAngles } from '../dataset/angles.ts';
import { CLOSE } from '../dataset/columns.ts';
import { findConservationLaws } from '../dataset/conservation.ts';
import { markJumps } from '../dataset/jumps.ts';
import { setAsideColumns } from '../dataset/redundant.ts';
import { settingsAsInputs } from '../dataset/settings.ts';
import type { Dataset } from '../dataset/types.ts';
import { attempt } from '../errors.ts';
import { type ModelSpace, toModel } from '../law/model.ts';
import type { OnProgress } from '../likelihood/evidence.ts';
import { hasPattern } from '../likelihood/stateSpace/innovations.ts';
import type { Specification } from '../prior/prior.ts';
import { adviceFor } from '../report/advice.ts';
import {
  describeAngle,
  describeBlowUp,
  describeLaw,
  describeModelNotes,
  describeRedundant,
  describeRows,
  describeSetting,
} from '../report/notes.ts';
import { describeUndetermined } from '../report/undetermined.ts';
import { describeVerdict } from '../report/verdict.ts';
import { analyse } from '../search/analyse.ts';
import type { Analysis } from '../search/analysis.ts';
import { type Choice, chooseRung } from '../search/ladder/choose.ts';
import type { OtherKind } from '../search/problems.ts';
import { judgeAnalysis } from '../verdict/trajectories.ts';
import type { Judgement } from '../verdict/types.ts';
import { checkFit } from './check.ts';
import { findDisagreeingRun } from './disagreeing.ts';
import { drawRuns, freeRun } from './drawing.ts';
import { findHiddenState, type HiddenState } from './hiddenState.ts';
import { checkLags, layOut } from './layOut.ts';
import { spellOutTable } from './perRun.ts';
import { restoreColumns } from './restore.ts';
import { specificationOf } from './space.ts';
import { labelsOf } from './labels.ts';
import type { DataVerdict, FitExtras, FitOptions, FitResult } from '../report/types.ts';

/** Finds the equations behind a table, how sure they are, and how well they reproduce it. */
export function fitData(
  dataset: Dataset,
  options: Partial<FitOptions> = {},
  extras: FitExtras = {},
): FitResult {
  return fitInFull(dataset, options, extras).result;
}

/** The columns that the estimator is given, and all that may go in their equations. */
export function layOutTable(
  dataset: Dataset,
  options: FitOptions,
): { dataset: Dataset; specification: Specification } {
  if (options.model !== undefined) return layOut(dataset, options);
  const specification = specificationOf(dataset, options);
  checkLags(specification.space.library.terms.concat(...specification.typed!), dataset);
  return { dataset, specification };
}

/** The variables and inputs of the model that these options ask for. */
export function fittedSpace(dataset: Dataset, options: FitOptions): ModelSpace {
  return layOutTable(withSettings(dataset, options).dataset, options).specification.space;
}

/** A typed model or a list of terms says for itself which columns have equations. */
function withSettings(dataset: Dataset, { model, terms = {} }: FitOptions) {
  return settingsAsInputs(dataset, model === undefined ? Object.keys(terms) : dataset.variables);
}

/** A table may turn out to be a map, or of a higher order. */
function otherKindFor(dataset: Dataset, options: FitOptions): OtherKind | undefined {
  if (options.map || options.model !== undefined) return undefined;
  return (kind) => {
    const automatic = options.automatic && (kind.map || dataset.variables.length === 1);
    const specification = attempt(() =>
      specificationOf(dataset, { ...options, ...kind, automatic, ...(kind.order && { terms: undefined }) }),
    );
    return typeof specification === 'string' ? undefined : specification;
  };
}

/** A fit with its workings, from which predictions and suggestions follow without fitting again. */
export type FullFit = ReturnType<ReturnType<typeof searchTable>>;

export function fitInFull(given: Dataset, asked: Partial<FitOptions>, extras: FitExtras) {
  return searchTable(given, asked, extras)(asked.rung);
}

/** Searches once, and then gives the fit with any rung of the ladder on show. */
export function searchTable(given: Dataset, asked: Partial<FitOptions>, extras: FitExtras) {
  const options = checkFit(given, asked, extras);
  const { drawing, onProgress, onPartial } = extras;
  onProgress?.(0, 'Smoothing the measurements');
  const { dataset: driven, settings } = withSettings(given, options);
  const { dataset, angles } = options.map ? { dataset: driven, angles: [] } : unwrapAngles(driven);
  const whole = options.model === undefined ? specificationOf(dataset, options) : undefined;
  const { kept, redundant } = whole ? setAsideColumns(dataset, whole) : { kept: dataset, redundant: [] };
  const { dataset: laidOut, specification } = layOutTable(kept, options);
  const fitted = options.map ? laidOut : markJumps(laidOut);
  // A typed model's result speaks of the columns that it uses, and not of its known starts.
  const shown = specification.model
    ? { ...fitted, variables: specification.model.columns.map(({ name }) => name) }
    : dataset;
  const runNames = given.runs.map(({ name }, run) => name ?? `run ${run + 1}`);

  function resultOf(
    analysis: Analysis,
    judgement: Judgement,
    diagnosis: Diagnosis = { notes: [] },
    choice?: Choice,
  ): FitResult {
    const { notes, disagreeing, hidden } = diagnosis;
    const plain = spellOutTable(analysis, given.runs);
    const { corrections, ...restored } = restoreColumns(
      shown,
      (whole ?? plain).space,
      analysis,
      plain,
      redundant,
      choice,
    );
    const change = hidden
      ? { model: hidden.text }
      : whole && disagreeing === undefined
        ? adviceFor(specification.space, judgement)
        : undefined;
    const advice = settings.length > 0 ? { ...change, inputs: [...settings, ...given.inputs] } : change;
    const labels = labelsOf(given, analysis.fit.law, fitted.variables, restored, options.model);
    const summary = describeVerdict({
      space: plain.space,
      model: toModel(plain.space, plain.coefficients),
      law: analysis.fit.law,
      judgement,
      advice,
      hidden,
      resolution: Object.values(restored.resolution),
      columns: (whole ? kept : shown).variables,
      units: labels.units,
      isTyped: !whole,
      disagreeing: disagreeing === undefined ? undefined : runNames[disagreeing],
      replay: analysis.replay(),
    });
    const settled = judgement.verdict === 'settled';
    return {
      ...restored,
      ...labels,
      probability: analysis.belief().probability,
      settled,
      summary,
      verdict: judgement.verdict as DataVerdict,
      ...(judgement.verdict === 'approximate' && { corrections }),
      ...(advice && { advice }),
      ...(disagreeing !== undefined && { disagreeingRuns: [disagreeing] }),
      notes: [
        ...(settled ? [] : [summary]),
        ...settings.map(describeSetting),
        ...angles.map(describeAngle),
        ...redundant.map(describeRedundant),
        ...notes,
        ...describeRows(analysis, runNames),
      ],
      ...(drawing && { drawing: drawRuns(analysis, shown, redundant) }),
    };
  }

  const found = analyse(
    fitted,
    { ...specification, angles },
    {
      order: options.order,
      otherKind: otherKindFor(kept, options),
      onProgress,
      onFirst: onPartial && ((first) => onPartial(resultOf(first, { verdict: 'open', reason: 'searching' }))),
    },
  );

  return (rung?: number) => {
    const choice = chooseRung(found, rung);
    const { analysis } = choice;
    const judgement = judgeAnalysis(analysis);
    const { prepared } = analysis.fit.problem;
    const replay = analysis.replay();
    const noises = prepared.dataset.variables.map((_, m) =>
      Math.min(replay.misfits[m], prepared.columns[m].noise),
    );
    const laws = whole ? findConservationLaws(prepared.dataset, noises) : [];
    const notes = [
      ...laws.map(describeLaw),
      ...describeUndetermined(analysis),
      ...describeModelNotes(analysis),
      ...describeBlowUp(freeRun(analysis, replay.windows[0], 0)),
    ];
    const causes =
      whole && choice.chosen === choice.usual ? findCauses(kept, options, choice, judgement, onProgress) : {};
    const result = resultOf(analysis, judgement, { notes, ...causes }, choice);
    return { result, analysis, judgement, redundant, laws, options: { ...options, rung }, kept };
  };
}

interface Diagnosis {
  notes: string[];
  /** A run without which the rest agree. */
  disagreeing?: number;
  hidden?: HiddenState;
}

/** Why no law of the library is exact, unless a law outside it is. */
function findCauses(
  table: Dataset,
  options: FitOptions,
  choice: Choice,
  { rival }: Judgement,
  onProgress?: OnProgress,
): Omit<Diagnosis, 'notes'> {
  const { fit, replay } = choice.analysis;
  if (rival?.fits && rival.law.frame === fit.law.frame) return {};
  const isFar = hasPattern(fit) && replay().explained.some((share) => share < CLOSE);
  // Nothing says how much work is left, so the share only creeps toward the end.
  let steps = 0;
  const creep = (stage: string) => () => onProgress?.(1 - 5 / (100 + steps++), stage);
  const disagreeing = isFar ? findDisagreeingRun(choice.analysis, creep('Comparing the runs')) : undefined;
  if (disagreeing !== undefined) return { disagreeing };
  const hidden = findHiddenState(table, options, choice, creep('Trying a hidden variable'));
  return hidden?.isExact || !rival?.fits ? { hidden } : {};
}
