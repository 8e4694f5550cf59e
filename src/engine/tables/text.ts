import { InputError } from '../errors.ts';
import { formatCount, LIMITS } from '../limits.ts';
import type { TableText } from './types.ts';

const WORKBOOK = /\.(xls[xmb]?|ods|numbers)$/i;
const SAVE_AS_CSV = 'Save it as "CSV UTF-8", or copy its cells and paste them into the app.';
/** Room for titles and for an empty line after every row. The exact limit is kept as the rows are read. */
const MOST_LINES = 2 * LIMITS.tableRows + 10_000;
const MOST_FILLED_LINES = LIMITS.tableRows + 1_000;
const LONGEST_LINE = 100_000;

/** Call this with the sizes of the files before reading any of them. */
export function checkTableBytes(bytes: number): void {
  if (bytes <= LIMITS.tableBytes) return;
  const megabytes = formatCount(Math.ceil(bytes / 1e6));
  throw new InputError(
    `That is ${megabytes} MB of tables, and the limit is ${LIMITS.tableBytes / 1e6} MB. Keep fewer rows or columns.`,
  );
}

export function tooManyRows(): InputError {
  return new InputError(
    `There are more rows than the limit of ${formatCount(LIMITS.tableRows)}. Keep fewer rows.`,
  );
}

export function decodeTable(name: string, bytes: Uint8Array): TableText {
  checkTableBytes(bytes.length);
  if (WORKBOOK.test(name)) throw new InputError(`${name} is a workbook. ${SAVE_AS_CSV}`);
  try {
    return { name, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) };
  } catch {
    throw notText(name);
  }
}

/** The text with each line ending in \n, once it is known to be text and of a size that can be read. */
export function checkedText({ name, text }: TableText): string {
  checkTableBytes(text.length);
  if (text.includes('\0')) throw notText(name);
  let lines = 0;
  let filled = 0;
  let start = 0;
  let hasBareReturn = false;
  for (const { index, 0: end } of text.matchAll(/\r{0,2}\n|\r|$/g)) {
    if (index - start > LONGEST_LINE) {
      throw new InputError(
        `${name} has a line past the limit of ${formatCount(LONGEST_LINE)} characters. A table needs one row for each time.`,
      );
    }
    if (index > start) filled++;
    hasBareReturn ||= end.endsWith('\r');
    if (++lines > MOST_LINES || filled > MOST_FILLED_LINES) throw tooManyRows();
    start = index + end.length;
  }
  // Cells are trimmed, so a Windows line end needs no copy of the text.
  // Splitting takes far less memory than a million replacements.
  return hasBareReturn ? text.split(/\r\n?/).join('\n') : text;
}

function notText(name: string): InputError {
  return new InputError(
    `${name} is not UTF-8 text: it is in another encoding, or is a workbook or other binary file. ${SAVE_AS_CSV}`,
  );
}
