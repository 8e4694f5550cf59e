import { isText, isValue } from './cells.ts';
import { forEachRow, type Row, type Separator, SEPARATORS } from './rows.ts';

/** The separator that leaves the most cells as numbers or dates. A tie goes to the less ambiguous one. */
export function bestSplit(sample: string): { separator: Separator; rows: Row[] } {
  const splits = (Object.keys(SEPARATORS) as Separator[]).map((separator) => {
    const rows: Row[] = [];
    forEachRow(sample, separator, (row) => rows.push(row));
    let score = 0;
    for (const { cells } of rows) {
      const values = cells.length > 1 ? cells.filter(isValue).length : 0;
      // Spaces also part words, so it takes two values to count for them.
      if (values > (separator === ' ' ? 1 : 0)) score += values / (values + cells.filter(isText).length);
    }
    return { separator, rows, score };
  });
  const [byTabs, bySemicolons] = splits;
  // One column with decimal commas looks like two of whole numbers, but no whole number starts with a zero.
  const lines = byTabs.rows.filter(({ cells }) => cells.some(isValue)).map(({ cells }) => cells.join('\t'));
  if (lines.every((line) => /^-?\d+(,\d+)?$/.test(line)) && lines.some((line) => /,0\d/.test(line)))
    return byTabs;
  // Tabs and semicolons are seldom inside a cell, so they win whenever most rows hold them.
  const strong = [byTabs, bySemicolons].find(
    ({ rows, score }) => score > 0 && rows.filter(isSplitCleanly).length > rows.length / 2,
  );
  return strong ?? splits.reduce((best, split) => (split.score > best.score ? split : best));
}

function isSplitCleanly({ cells }: Row): boolean {
  return (
    cells.length > 1 &&
    cells.some(isValue) &&
    !cells.some((cell) => isText(cell) && /^[-+\d.e]+ [-+\d.e ]+$/i.test(cell))
  );
}
