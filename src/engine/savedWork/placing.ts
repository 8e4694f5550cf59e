import { attempt } from '../errors.ts';
import { checkArrayFile, holdsField } from '../io/fields/index.ts';
import { type Fate, withAdded } from './fates.ts';
import { findColumn } from '../io/tables/roles.ts';
import { surveySources } from '../io/tables/sources.ts';
import type { Column, Survey } from '../io/tables/survey.ts';
import { isIndex } from '../io/tables/timeColumn.ts';
import type { TableSource } from '../io/tables/types.ts';
import { headValues } from '../io/tables/values.ts';
import type { Work } from './work.ts';
import { readWorkTables } from './reading.ts';

/** A table under another name replaces one only if it has nearly all of its rows. */
const NEARLY_ALL = 0.8;

/** A fate for each table, or why they cannot join, which is worth saying if they have the same columns. */
export type Placement = { fates: Fate[] } | { apart: string; isRelated: boolean };

/** Throws an InputError for a source that holds no table. A workbook's sheet can be chosen later. */
export function checkIsTable(source: TableSource): void {
  if ('base64' in source) checkArrayFile(source);
  else if (!holdsField([source]) && (!('sheets' in source) || source.sheets.length < 2))
    surveySources([source]);
}

export function placeTables(work: Pick<Work, 'tables' | 'read'>, added: TableSource[]): Placement {
  if (holdsField(work.tables, work.read) || holdsField(added)) return placeField(work.tables[0], added);
  const survey = (source: TableSource) => attempt(() => surveySources([source], work.read.sheet)[0]);
  const open = work.tables.map(survey);
  const surveyed = added.map(survey);
  const taken = new Set<number>();
  const fates = added.map((source, i): Fate => {
    const same = work.tables.findIndex((table) => isSameContent(table, source));
    if (same >= 0) return { kind: 'same', index: same };
    const index = work.tables.findIndex((table, k) => {
      const isNamedAlike = table.name === source.name;
      const isMending =
        isNamedAlike && typeof attempt(() => readWorkTables({ ...work, tables: [table] })) === 'string';
      return !taken.has(k) && (isCopy(open[k], surveyed[i], isNamedAlike) || isMending);
    });
    taken.add(index);
    return index < 0 ? { kind: 'joined' } : { kind: 'replaced', index };
  });
  if (fates.every(({ kind }) => kind !== 'joined')) return { fates };

  const together = attempt(() => readWorkTables({ ...work, tables: withAdded(work.tables, added, fates) }));
  if (typeof together !== 'string') return { fates };
  // Work that still waits for an answer, such as which column is time, may be joined by more of its kind.
  const isAlike = surveyed.every((table) => namesOf(table) === namesOf(open[0]));
  return isAlike && typeof attempt(() => readWorkTables(work)) === 'string'
    ? { fates }
    : { apart: together, isRelated: isAlike };
}

/** A field stands alone, so only another copy of its file can take its place. */
function placeField(open: TableSource, added: TableSource[]): Placement {
  if (added.length > 1 || added[0].name !== open.name)
    return { apart: 'A field is fitted on its own.', isRelated: false };
  return { fates: [{ kind: isSameContent(open, added[0]) ? 'same' : 'replaced', index: 0 }] };
}

export function isSameContent(a: TableSource, b: TableSource): boolean {
  if ('base64' in a || 'base64' in b) return 'base64' in a && 'base64' in b && a.base64 === b.base64;
  const [first, second] = [a, b].map((source) => ('sheets' in source ? source.sheets : [source]));
  return first.length === second.length && first.every(({ text }, i) => text === second[i].text);
}

function namesOf(table: Survey | string): string {
  return typeof table === 'string' ? table : table.columns.map(({ name }) => name).join('\n');
}

/** Whether the new table is the old one corrected or grown, by their first rows in the columns that they share. */
function isCopy(old: Survey | string, next: Survey | string, isNamedAlike: boolean): boolean {
  if (typeof old === 'string' || typeof next === 'string') return false;
  // Deleting one row changes the number of each after it.
  const shared = old.columns.filter(
    (column) =>
      column.kind !== 'text' && !isIndex(column, old.header !== undefined) && findColumn(next, column.name),
  );
  if (shared.length < Math.min(2, old.columns.length)) return false;
  const [before, after] = [shared, shared.map(({ name }) => findColumn(next, name)!)].map(changingRows);
  const kept = [...before].filter((row) => after.has(row)).length;
  return kept > NEARLY_ALL * before.size || (isNamedAlike && 2 * kept > Math.min(before.size, after.size));
}

/** Separate runs may come to rest at the same values, so rows in which only time changes are left out. */
function changingRows(columns: Column[]): Set<string> {
  const lists = columns.map(headValues);
  const rows = new Set<string>();
  lists[0].forEach((_, row) => {
    const changes = lists.filter((values) => !Object.is(values[row], values[row - 1])).length;
    if (changes >= Math.min(2, lists.length)) rows.add(lists.map((values) => values[row]).join());
  });
  return rows;
}
