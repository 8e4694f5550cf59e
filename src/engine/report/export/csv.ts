import Papa from 'papaparse';
import { equationsOf } from './equations.ts';
import type { Exportable } from './types.ts';

/** A leading apostrophe keeps a spreadsheet from running a name as a formula. */
export function spreadsheetText(text: string): string {
  return /^[\s=+\-@]/.test(text) ? `'${text}` : text;
}

/** One row for each term. */
export function toCsv(exportable: Exportable): string {
  const data = equationsOf(exportable).flatMap(({ variable, terms }) =>
    terms.map(({ name, coefficient, interval }) => [
      spreadsheetText(variable),
      spreadsheetText(name),
      coefficient,
      interval?.[0] ?? '',
      interval?.[1] ?? '',
    ]),
  );
  // Names are always quoted, since a spreadsheet may split at semicolons or tabs as well.
  const header = ['variable', 'term', 'coefficient', 'low', 'high'];
  return `${Papa.unparse([header, ...data], { newline: '\n', quotes: [true, true, false, false, false] })}\n`;
}
