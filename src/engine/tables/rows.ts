import Papa from 'papaparse';

export const SEPARATORS = { '\t': 'tabs', ';': 'semicolons', ',': 'commas', '|': 'bars', ' ': 'spaces' };
export type Separator = keyof typeof SEPARATORS;

export interface Row {
  /** Counted from 1, as a spreadsheet shows it. */
  number: number;
  /** Trimmed, and without the empty ones at the end. */
  cells: string[];
  /** Whether a quote was opened and not closed, which swallows the rows after it. */
  brokenQuote: boolean;
}

/** Visits the rows that are not empty, one at a time, so that the cells of a large table are never all held. */
export function forEachRow(text: string, separator: Separator, visit: (row: Row) => void): void {
  let number = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    // The fast mode splits the whole text at once.
    fastMode: false,
    step({ data, errors }) {
      number++;
      const cells =
        separator === ' ' ? data.join('\t').split('\t').map(tidyCell).filter(Boolean) : data.map(tidyCell);
      while (cells.at(-1) === '') cells.pop();
      if (cells.length > 0) visit({ number, cells, brokenQuote: errors.length > 0 });
    },
  });
}

/** Comments, and the fence around a table that was copied from Markdown. #1 and #N/A are cells. */
export function isComment({ cells }: Row): boolean {
  return /^(#(?!\d+$|n\/a$|[a-z/0]+[!?]$)|%|\/\/|```)/i.test(cells[0]);
}

/** A quoted cell after ", " keeps its quotes in the parser. */
function tidyCell(cell: string): string {
  const trimmed = cell.trim();
  return cell[0] === ' ' && /^".*"$/.test(trimmed) ? trimmed.slice(1, -1).trim() : trimmed;
}
