import { serve } from './serve.ts';
import { fitEnsembleData } from '../engine/data/ensemble.ts';
import { fitInFull } from '../engine/data/fit.ts';
import { holdOutRuns, predictData } from '../engine/data/predict.ts';
import { suggestStarts } from '../engine/data/suggest.ts';
import type { Dataset, FitResult, OnProgress, PredictOptions } from '../engine/data/types.ts';
import { fitField } from '../engine/fields/fit.ts';
import { readField } from '../engine/fields/read/index.ts';
import { fieldOptionsOf } from '../engine/fields/work.ts';
import { simulationOf } from '../engine/report/export/simulation.ts';
import type { Simulation } from '../engine/report/export/types.ts';
import { withRunNames } from '../engine/report/runNames.ts';
import type { Range } from '../engine/numerics/box.ts';
import { openTable } from '../engine/tables/open.ts';
import { checkIsTable, isSameContent, placeTables } from '../engine/tables/placing.ts';
import type { Reading, TableReport, TableSource } from '../engine/tables/types.ts';
import { readWork, type Work } from '../engine/tables/work.ts';
import { ensembleOptionsOf, type FitChoices, fitOptionsOf } from '../engine/tables/workOptions.ts';
import { readWorkTables } from '../engine/tables/workReading.ts';

export type Request = Pick<Work, 'tables' | 'read'> & FitChoices;

/** What the page needs of a reading. The measurements themselves stay here. */
export interface ReadSummary extends Omit<Reading, 'dataset'> {
  variables: string[];
  inputs: string[];
  /** The least and greatest value of each variable and input. */
  extents: Map<string, Range>;
}

/** Only a finished fit has a simulation. */
export type Fitted = FitResult & { simulation?: Simulation };

/** Told of the columns first, then of the whole reading if that succeeds, and then of any first model. */
export type OnRead = (tables: TableReport[], summary?: ReadSummary, first?: Fitted) => void;

let last: { request: Request; reading: Reading } | undefined;

/** Most requests change only the library, and need not read the tables again. */
function read(request: Request, onReports?: OnRead): Reading {
  const { tables, read: options } = request;
  const isSame =
    last?.request.tables.length === tables.length &&
    last.request.tables.every(
      (table, i) => table.name === tables[i].name && isSameContent(table, tables[i]),
    ) &&
    JSON.stringify(last.request.read) === JSON.stringify(options);
  if (!isSame) {
    last = undefined;
    last = { request, reading: readWorkTables(request, {}, onReports) };
  }
  return last!.reading;
}

function extentsOf({ variables, inputs, runs }: Dataset): Map<string, Range> {
  const extents = [...variables, ...inputs].map((name, column): [string, Range] => {
    let [low, high] = [Infinity, -Infinity];
    for (const { columns } of runs) {
      for (const value of columns[column]) {
        if (value < low) low = value;
        if (value > high) high = value;
      }
    }
    return [name, [low, high]];
  });
  return new Map(extents);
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

  async openSaved(file: File) {
    return readWork(file.name, await file.text());
  },

  fit(request: Request, onRead: OnRead, onProgress: OnProgress) {
    const { dataset, ...rest } = read(request, onRead);
    const { variables, inputs } = dataset;
    const reading: ReadSummary = { ...rest, variables, inputs, extents: extentsOf(dataset) };
    onRead(rest.tables, reading);
    const fitted = fitInFull(dataset, fitOptionsOf(request, dataset), {
      drawing: true,
      onProgress,
      onPartial: (first) => onRead(rest.tables, reading, withRunNames(first, rest.runNames)),
    });
    return {
      reading,
      result: { ...withRunNames(fitted.result, rest.runNames), simulation: simulationOf(fitted) },
    };
  },

  fitField(request: Request, onRead: OnRead, onProgress: OnProgress) {
    const { field, ...reading } = readField(request.tables, request.read, onRead);
    const result = fitField(field, fieldOptionsOf(request, field), { drawing: true, onProgress });
    return { ...result, drawing: result.drawing!, variables: field.variables, reading };
  },

  suggest(request: Request, ranges: Work['ranges'], onProgress: OnProgress) {
    const { dataset } = read(request);
    const named = Object.fromEntries(
      ranges.map(({ name, low, high }): [string, Range] => [name, [low, high]]),
    );
    const { next, worthMeasuring } = suggestStarts(
      dataset,
      fitOptionsOf(request, dataset),
      { ranges: named },
      { onProgress },
    );
    return { next, worthMeasuring };
  },

  predict(request: Request, wanted: PredictOptions, onProgress: OnProgress) {
    const { dataset, runNames } = read(request);
    const { times, paths, notes } = withRunNames(
      predictData(dataset, fitOptionsOf(request, dataset), wanted, { onProgress }),
      runNames,
    );
    return { times, paths, notes };
  },

  holdOut(request: Request, onProgress: OnProgress) {
    const { dataset } = read(request);
    return holdOutRuns(dataset, fitOptionsOf(request, dataset), { onProgress });
  },

  fitEnsemble(request: Request, threshold?: number) {
    const { dataset } = read(request);
    return fitEnsembleData(dataset, ensembleOptionsOf(request, dataset), { threshold });
  },
};

export type DataApi = typeof api;
export type FittedField = ReturnType<DataApi['fitField']>;

serve(api);
