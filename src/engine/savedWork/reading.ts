import { type OnReports, readSurveys } from '../io/tables/read.ts';
import { findColumn } from '../io/tables/roles.ts';
import { requireSheet, surveySources } from '../io/tables/sources.ts';
import type { Reading, ReadOptions } from '../io/tables/types.ts';
import type { Work } from './work.ts';

/**
 * Reads saved work. Its choices outlive the tables that they were made for, so any that names what no table
 * has is passed over. The options `given` come first, and must apply.
 */
export function readWorkTables(
  { tables: sources, read }: Pick<Work, 'tables' | 'read'>,
  given: ReadOptions = {},
  onReports?: OnReports,
): Reading {
  requireSheet(sources, given.sheet);
  const sheet = given.sheet ?? read.sheet;
  const tables = surveySources(sources, sheet);
  const exists = (name: string) => tables.some((table) => findColumn(table, name));
  // An empty list is a choice too, unlike one whose columns have all gone.
  const remaining = (names?: string[]) =>
    names?.length === 0 || names?.some(exists) ? names.filter(exists) : undefined;
  const kept: ReadOptions = {
    ...read,
    time: read.time && (exists(read.time) ? read.time : undefined),
    run: read.run && remaining([read.run].flat()),
    columns: remaining(read.columns),
    inputs: remaining(read.inputs),
  };
  return readSurveys(tables, { ...kept, ...given }, onReports);
}
