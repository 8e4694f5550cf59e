import { readXlsx, streamXlsxRows } from 'hucre/xlsx';
import Papa from 'papaparse';
import { InputError, isInputError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { formatCount } from '../../words.ts';
import { numberStyle } from './numbers.ts';
import { checkTableBytes } from './text.ts';
import type { TableText, Workbook } from './types.ts';
import { unpackedSize } from './zip.ts';

/** A workbook keeps a time of day or a duration as a date just after its first day. */
const FIRST_DAY = Date.UTC(1899, 11, 31);
const LONGEST_DURATION_MS = 59 * 86_400_000;

/** Each sheet that is on show and not empty, as CSV, so that it is read by the same rules. */
export async function readWorkbook(name: string, bytes: Uint8Array): Promise<Workbook> {
  try {
    checkUnpackedSize(name, bytes);
    const sheets: TableText[] = [];
    let size = 0;
    for (const sheet of await listSheets(bytes)) {
      const lines: string[] = [];
      for await (const { index, values } of streamXlsxRows(bytes, { sheet })) {
        const cells = values.slice(0, values.findLastIndex((value) => value !== null) + 1).map(cellText);
        if (cells.length === 0) continue;
        // Empty rows stay, so that messages give the sheet's own row numbers.
        lines[index] = Papa.unparse([cells]);
        checkTableBytes((size += lines[index].length));
      }
      if (lines.length > 0) sheets.push({ name: sheet, text: lines.join('\n') });
    }
    return { name, sheets };
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError(
      `${name} is damaged, or is not an .xlsx workbook. Save it again, as .xlsx or as CSV.`,
    );
  }
}

function checkUnpackedSize(name: string, bytes: Uint8Array): void {
  const size = unpackedSize(bytes);
  if (size <= LIMITS.tableBytes) return;
  throw new InputError(
    `${name} unpacks to ${formatCount(Math.ceil(size / 1e6))} MB, and the limit is ${LIMITS.tableBytes / 1e6} MB. Save the sheet as CSV, which is smaller.`,
    'past-limit',
  );
}

async function listSheets(bytes: Uint8Array): Promise<string[]> {
  const names: string[] = [];
  await readXlsx(bytes, {
    sheets({ name, hidden, veryHidden }) {
      if (!hidden && !veryHidden) names.push(name);
      return false;
    },
  });
  return names;
}

function cellText(value: unknown): string {
  if (value instanceof Date) return dateText(value);
  const text = String(value ?? '');
  // A number in a workbook is never in doubt, but the text 1.234 could be.
  return typeof value === 'number' && numberStyle(text) === 'unclear' ? `${text}0` : text;
}

function dateText(date: Date): string {
  const [day, clock] = date
    .toISOString()
    .replace(/(\.000)?Z$/, '')
    .split('T');
  const elapsed = date.getTime() - FIRST_DAY;
  if (elapsed >= 0 && elapsed < LONGEST_DURATION_MS)
    return `${Math.floor(elapsed / 3_600_000)}${clock.slice(2)}`;
  return clock === '00:00:00' ? day : `${day}T${clock}`;
}
