import { extentsOf } from '../engine/dataset/extents.ts';
import { attempt } from '../engine/errors.ts';
import { fitEnsembleData } from '../engine/fit/ensemble.ts';
import { fitField } from '../engine/fit/field/fit.ts';
import { fieldOptionsOf } from '../engine/savedWork/fieldOptions.ts';
import { type FullFit, searchTable } from '../engine/fit/table.ts';
import type { FitResult } from '../engine/report/types.ts';
import { readField } from '../engine/io/fields/index.ts';
import { openTable } from '../engine/io/tables/open.ts';
import { surveyAll } from '../engine/io/tables/read.ts';
import type { Reading, TableReport, TableSource } from '../engine/io/tables/types.ts';
import { namedColumns } from '../engine/law/typed/namedColumns.ts';
import { readModel, type TypedModel } from '../engine/law/typed/read.ts';
import type { OnProgress } from '../engine/likelihood/evidence.ts';
import type { Range } from '../engine/numerics/box.ts';
import { subjectOfFit } from '../engine/portrait/ofFit.ts';
import { holdOutFrom, predictFrom } from '../engine/predict/predict.ts';
import { suggestFrom } from '../engine/predict/suggest.ts';
import { testOn } from '../engine/predict/test.ts';
import { simulationOf } from '../engine/report/export/simulation.ts';
import type { Simulation } from '../engine/report/export/types.ts';
import { readTyped } from '../engine/report/mistakes.ts';
import { decidingStart } from '../engine/report/verdict.ts';
import {
  ensembleOptionsOf,
  type FitChoices,
  fitOptionsOf,
  predictOptionsOf,
  rangesByName,
} from '../engine/savedWork/options.ts';
import { checkIsTable, choicesAfterEdit, isSameContent, placeTables } from '../engine/savedWork/placing.ts';
import { readWorkTables, typedIn } from '../engine/savedWork/reading.ts';
import { readRecord } from '../engine/savedWork/records.ts';
import { templateFor } from '../engine/savedWork/template.ts';
import { fittedAmong, readWork, type Work } from '../engine/savedWork/work.ts';
import { type FilledTemplate, likelyTemplate } from '../engine/templates/fill.ts';
import { serve } from './serve.ts';

export type Request = Pick<Work, 'tables' | 'read'> & FitChoices;

/** What the page needs of a reading. The measurements themselves stay here. */
export interface ReadSummary extends Omit<Reading, 'dataset'> {
  variables: string[];
  inputs: string[];
  /** The least and greatest value of each variable and input. */
  extents: Map<string, Range>;
  /** Given if the table looks like a common lab. */
  template?: FilledTemplate;
}

/** Only a finished fit has a simulation, and the start that its verdict advises. */
export interface Fitted extends FitResult {
  typed?: TypedModel;
  simulation?: Simulation;
  decidingStart?: Map<string, number>;
}

/** Told of the columns first, then of the whole reading if that succeeds, and then of any first model. */
export type OnRead = (tables: TableReport[], summary?: ReadSummary, first?: Fitted) => void;

let last:
  | {
      request: Request;
      reading: Reading;
      options?: string;
      onProgress?: OnProgress;
      atRung?: (rung?: number) => FullFit;
      fitted?: FullFit;
    }
  | undefined;

/** Most requests change only the library, and need not read the tables again. */
function read(request: Request, onReports?: OnRead): Reading {
  const { read: options } = request;
  const [tables, earlier] = [request, last?.request].map((work) => fittedAmong(work?.tables ?? []));
  const namedBy = (work: Request) =>
    JSON.stringify(
      namedColumns(
        typedIn(work),
        last!.reading.tables[0].columns.map(({ name }) => name),
      ),
    );
  const isSame =
    last !== undefined &&
    earlier.length === tables.length &&
    earlier.every((table, i) => table.name === tables[i].name && isSameContent(table, tables[i])) &&
    JSON.stringify(last.request.read) === JSON.stringify(options) &&
    namedBy(last.request) === namedBy(request);
  if (!isSame) {
    // The last one's memory is let go first.
    last = undefined;
    last = { request, reading: readWorkTables(request, {}, { onReports, typed: typedIn(request) }) };
  }
  return last!.reading;
}

/** Predictions, suggestions and held-out runs all start from the fit that is on show. */
function fit(request: Request, onProgress: OnProgress, onPartial?: (first: FitResult) => void): FullFit {
  const { dataset } = read(request);
  const options = fitOptionsOf(request, dataset);
  const kept = last!;
  if (kept.options !== JSON.stringify(options)) kept.atRung = kept.fitted = undefined;
  kept.options = JSON.stringify(options);
  kept.onProgress = onProgress;
  kept.atRung ??= searchTable(dataset, options, {
    drawing: true,
    onProgress: (share, stage) => kept.onProgress!(share, stage),
    onPartial,
  });
  if (!kept.fitted || kept.fitted.options.rung !== request.rung) kept.fitted = kept.atRung(request.rung);
  return kept.fitted;
}

const api = {
  /** Opens each source, and checks that it holds a table. */
  async open(sources: (File | TableSource)[]) {
    const tables: TableSource[] = [];
    for (const source of sources) {
      tables.push(
        source instanceof File
          ? await openTable(source.name, new Uint8Array(await source.arrayBuffer()))
          : source,
      );
    }
    tables.forEach(checkIsTable);
    return tables;
  },

  placeTables,
  choicesAfterEdit,
  templateFor,

  checkFormulas(work: Request, read: Work['read']) {
    surveyAll(fittedAmong(work.tables), read, typedIn(work));
  },

  async openSaved(file: File) {
    return readWork(file.name, await file.text());
  },

  fit(request: Request, onRead: OnRead, onProgress: OnProgress) {
    const { dataset, ...rest } = read(request, onRead);
    const { variables, inputs } = dataset;
    const reading: ReadSummary = {
      ...rest,
      variables,
      inputs,
      extents: extentsOf(dataset),
      template: request.model ? undefined : likelyTemplate(dataset),
    };
    onRead(rest.tables, reading);
    const typed = request.model?.inUse
      ? readTyped('your model', request.model.text, (text) => readModel(text, dataset))
      : undefined;
    const fitted = fit(request, onProgress, (first) => onRead(rest.tables, reading, { ...first, typed }));
    const result: Fitted = {
      ...fitted.result,
      typed,
      simulation: simulationOf(fitted),
      decidingStart: decidingStart(fitted.judgement),
    };
    return { reading, result };
  },

  fitField(request: Request, onRead: OnRead, onProgress: OnProgress) {
    const { field, ...reading } = readField(request.tables, request.read, onRead);
    const result = fitField(field, fieldOptionsOf(request, field), { drawing: true, onProgress });
    return { ...result, drawing: result.drawing!, variables: field.variables, reading };
  },

  suggest(request: Request, ranges: Work['ranges'], onProgress: OnProgress) {
    const { next, worthMeasuring } = suggestFrom(fit(request, onProgress), { ranges: rangesByName(ranges) });
    return { next, worthMeasuring };
  },

  /** Its notes are only those that the fit does not have. */
  predict(request: Request, asked: NonNullable<Work['prediction']>, onProgress: OnProgress) {
    const source = request.tables.find(({ name }) => name === asked.inputsFrom);
    const wanted = {
      ...predictOptionsOf(asked),
      inputsFrom: source && readRecord(source, request, read(request)),
    };
    const fitted = fit(request, onProgress);
    const { times, paths, notes, simulation } = predictFrom(fitted, wanted, onProgress);
    return { times, paths, simulation, notes: notes.filter((note) => !fitted.result.notes.includes(note)) };
  },

  /** A record that cannot be simulated gives the reason, and the others still count. */
  test(request: Request, onProgress: OnProgress) {
    const fitted = fit(request, onProgress);
    return request.tables
      .filter(({ use }) => use === 'test')
      .map((source) =>
        attempt(() =>
          testOn(fitted, readRecord(source, request, read(request)), { drawing: true, onProgress }),
        ),
      );
  },

  holdOut(request: Request, onProgress: OnProgress) {
    return holdOutFrom(fit(request, onProgress), onProgress);
  },

  subject: (request: Request, onProgress: OnProgress) => subjectOfFit(fit(request, onProgress).analysis),

  fitEnsemble(request: Request, threshold?: number) {
    const { dataset } = read(request);
    return fitEnsembleData(dataset, ensembleOptionsOf(request, dataset), { threshold });
  },
};

export type DataApi = typeof api;
export type Tests = ReturnType<DataApi['test']>;
export type FittedField = ReturnType<DataApi['fitField']>;

serve(api);
