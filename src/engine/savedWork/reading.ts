import { InputError } from '../errors.ts';
import { formulaHeading } from '../io/tables/formulas.ts';
import { type OnReports, readSurveys, surveyAll } from '../io/tables/read.ts';
import { requireSheets } from '../io/tables/sheets.ts';
import { findColumn } from '../io/tables/survey.ts';
import type { Reading, ReadOptions, TableSource } from '../io/tables/types.ts';
import type { Typed } from '../law/typed/namedColumns.ts';
import { fittedAmong, type Work } from './work.ts';

/** No file has this name. */
const LIKE = '\0';

/** The model or the terms that are in use, and may bring a column into use. */
export function typedIn({
  model,
  terms,
  fit,
  read,
}: Partial<Pick<Work, 'model' | 'terms' | 'fit' | 'read'>>): Typed {
  if (read?.literal) return {};
  if (model?.inUse) return { model: model.text, perRun: model.perRun };
  return fit?.automatic ? {} : { terms };
}

/**
 * Reads saved work. Its choices outlive the tables that they were made for, so any that names what no table
 * has is passed over. The options `given` come first, and must apply.
 */
export function readWorkTables(
  { tables: sources, read }: Pick<Work, 'tables' | 'read'>,
  given: ReadOptions = {},
  extras: { onReports?: OnReports; typed?: Typed; like?: TableSource } = {},
): Reading {
  requireSheets(sources, given.sheet);
  const formulas = [...(read.define ?? []), ...(given.define ?? [])];
  const define = [...new Map(formulas.map((text) => [formulaHeading(text).name, text])).values()];
  const fitted = fittedAmong(sources);
  if (fitted.length === 0 && sources.length > 0)
    throw new InputError(
      'No table is left to fit, since a test is never fitted. Add one, or switch off a test.',
    );
  // A table with no header takes that of the one that it is `like`, which is then left out.
  const surveyed = extras.like ? [{ ...extras.like, name: LIKE }, ...fitted] : fitted;
  const tables = surveyAll(surveyed, { ...read, ...given, define }, extras.typed).filter(
    ({ name }) => !name.startsWith(LIKE),
  );
  const exists = (name: string) => tables.some((table) => findColumn(table, name));
  const byName = <Value>(
    saved: Record<string, Value> = {},
    asked = {},
    columnsOf = (entry: [string, Value]) => [entry[0]],
  ) => ({
    ...Object.fromEntries(Object.entries(saved).filter((entry) => columnsOf(entry).every(exists))),
    ...asked,
  });
  // An empty list is a choice too, unlike one whose columns have all gone.
  const remaining = (names?: string[]) =>
    names?.length === 0 || names?.some(exists) ? names.filter(exists) : undefined;
  const kept: ReadOptions = {
    ...read,
    time: read.time && (exists(read.time) ? read.time : undefined),
    run: read.run && remaining([read.run].flat()),
    columns: remaining(read.columns),
    inputs: remaining(read.inputs),
    ignored: remaining(read.ignored),
    names: remaining(read.names ? [read.names] : undefined)?.[0],
    values: remaining(read.values ? [read.values] : undefined)?.[0],
    ...given,
    sd: byName(read.sd, given.sd, (both) => both),
    dose: byName(read.dose, given.dose, ([, column]) => [column]),
    limit: byName(read.limit, given.limit),
    noise: byName(read.noise, given.noise),
  };
  return readSurveys(tables, kept, extras);
}
