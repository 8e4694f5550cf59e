/** Writes lines for people. Control characters in a user's text are not passed on to the terminal. */
export function printLines(lines: string[]): void {
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function printable(text: string): string {
  return text.replace(/\p{Control}/gu, ' ');
}

/** Rewrites one line of progress on a terminal, and says nothing elsewhere. Empty text clears it. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}
