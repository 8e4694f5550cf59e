/** A string literal as Python writes it, in printable ASCII, on one line. */
export function asciiLiteral(text: string): string {
  const escaped = text.replace(/["\\]|[^ -~]/gu, (mark) => {
    if (mark === '"' || mark === '\\') return `\\${mark}`;
    const code = mark.codePointAt(0)!.toString(16);
    return code.length > 4 ? `\\U${code.padStart(8, '0')}` : `\\u${code.padStart(4, '0')}`;
  });
  return `"${escaped}"`;
}
