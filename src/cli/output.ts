/** Writes lines for people. Control characters in a user's text are not passed on to the terminal. */
export function printLines(lines: string[]): void {
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

/** The same on standard error, which leaves standard output to the result. */
export function printAside(lines: string[]): void {
  for (const line of lines) process.stderr.write(`${printable(line)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

function printable(text: string): string {
  return text.replace(/\p{Control}/gu, ' ');
}

/** Rewrites one line of progress on a terminal, and says nothing elsewhere. Empty text clears it. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export function showFitProgress(share: number, stage: string): void {
  showProgress(`${stage}: ${Math.round(100 * share)}%`);
}

/** Rows of cells as lines, with the columns aligned. */
export function aligned(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((cell, i) => cell.padEnd(widths[i]))
      .join('  ')
      .trimEnd(),
  );
}

/** A heading over aligned rows, or nothing if there are no rows. */
export function section(heading: string, rows: string[][]): string[] {
  return rows.length === 0 ? [] : ['', heading, ...aligned(rows).map((line) => `  ${line}`)];
}
