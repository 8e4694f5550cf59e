import { serve } from './serve.ts';
import { fitInFull } from '../engine/data/fit.ts';
import { suggestStarts } from '../engine/data/suggest.ts';
import type { Dataset, OnProgress } from '../engine/data/types.ts';
import { simulationOf } from '../engine/report/export/simulation.ts';
import type { Range } from '../engine/numerics/box.ts';
import { readTables } from '../engine/tables/read.ts';
import { findColumn } from '../engine/tables/roles.ts';
import { surveyTable } from '../engine/tables/survey.ts';
import { decodeTable } from '../engine/tables/text.ts';
import type { Reading, TableReport, TableText } from '../engine/tables/types.ts';
import { readWork, type Work } from '../engine/tables/work.ts';
import { fitOptionsOf } from '../engine/tables/workOptions.ts';

export type Request = Pick<Work, 'tables' | 'read' | 'fit' | 'switchedOff'>;

/** What the page needs of a reading. The measurements themselves stay here. */
export interface ReadSummary extends Omit<Reading, 'dataset'> {
  variables: string[];
  inputs: string[];
  /** The least and greatest value of each variable, and then each input. */
  extents: Range[];
}

/** Told of the columns first, and of the whole reading if that succeeds. */
export type OnRead = (tables: TableReport[], summary?: ReadSummary) => void;

let last: { request: Request; reading: Reading } | undefined;

/** Most requests change only the library, and need not read the tables again. */
function read(request: Request, onReports?: OnRead): Reading {
  const { tables, read: options } = request;
  const isSame =
    last?.request.tables.length === tables.length &&
    last.request.tables.every(({ name, text }, i) => name === tables[i].name && text === tables[i].text) &&
    JSON.stringify(last.request.read) === JSON.stringify(options);
  if (!isSame) {
    last = undefined;
    last = { request, reading: readTables(tables, options, onReports) };
  }
  return last!.reading;
}

function extentsOf({ variables, inputs, runs }: Dataset): Range[] {
  return [...variables, ...inputs].map((_, column) => {
    let [low, high] = [Infinity, -Infinity];
    for (const { columns } of runs) {
      for (const value of columns[column]) {
        if (value < low) low = value;
        if (value > high) high = value;
      }
    }
    return [low, high];
  });
}

const api = {
  /** Checks that each source is a table, and says whether they go with the tables already there. */
  async admit(sources: (File | TableText)[], current?: TableText) {
    const tables: TableText[] = [];
    for (const source of sources) {
      tables.push(
        source instanceof File
          ? decodeTable(source.name, new Uint8Array(await source.arrayBuffer()))
          : source,
      );
    }
    const [first] = tables.map(surveyTable);
    let isRelated = false;
    try {
      const known = current && surveyTable(current);
      const shared = known?.columns.filter(({ name, kind }) => kind === 'number' && findColumn(first, name));
      // Nearly all tables share the name of their time, so it takes more than that.
      const needed = known?.columns.some(({ kind }) => kind === 'date' || kind === 'clock') ? 1 : 2;
      isRelated = first.header ? (shared?.length ?? 0) >= needed : first.width === known?.width;
    } catch {
      // The tables already there cannot be read, so the new ones stand alone.
    }
    return { tables, isRelated };
  },

  async openSaved(file: File) {
    return readWork(file.name, await file.text());
  },

  fit(request: Request, onRead: OnRead, onProgress: OnProgress) {
    const { dataset, ...rest } = read(request, onRead);
    const { variables, inputs } = dataset;
    const reading: ReadSummary = { ...rest, variables, inputs, extents: extentsOf(dataset) };
    onRead(rest.tables, reading);
    const fitted = fitInFull(dataset, fitOptionsOf(request, dataset), { drawing: true, onProgress });
    return { reading, result: { ...fitted.result, simulation: simulationOf(fitted) } };
  },

  suggest(request: Request, ranges: Work['ranges'], onProgress: OnProgress) {
    const { dataset } = read(request);
    const named = Object.fromEntries(
      ranges.map(({ name, low, high }): [string, Range] => [name, [low, high]]),
    );
    return suggestStarts(dataset, fitOptionsOf(request, dataset), { ranges: named }, { onProgress }).next;
  },
};

export type DataApi = typeof api;
export type Fitted = ReturnType<DataApi['fit']>['result'];

serve(api);
