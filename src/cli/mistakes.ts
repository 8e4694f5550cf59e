import { InputError } from '../engine/errors.ts';
import { EquationError } from '../engine/expression/syntax.ts';

/** How much of a long line is shown on each side of a mistake. */
const CONTEXT = 40;

/** A mistake in typed text. `pointer` is the line that holds it, over a line that marks it. */
export class PointedMistake extends InputError {
  readonly pointer: string[];

  constructor(source: string, text: string, { problem, span }: EquationError) {
    const lineStart = text.slice(0, span.from).lastIndexOf('\n') + 1;
    const line = text.includes('\n') ? `line ${text.slice(0, lineStart).split('\n').length}, ` : '';
    super(`In ${source}, at ${line}character ${span.from - lineStart + 1}: ${problem}`);
    const before = text.slice(Math.max(lineStart, span.from - CONTEXT), span.from);
    const [marked] = text.slice(span.from, span.to).split('\n');
    const [rest] = text.slice(span.from, span.to + CONTEXT).split('\n');
    this.pointer = [`  ${before}${rest}`, `  ${' '.repeat(before.length)}${'^'.repeat(marked.length || 1)}`];
  }
}

/** What `read` makes of the text. `source` says where the text came from. */
export function readTyped<Value>(source: string, text: string, read: (text: string) => Value): Value {
  try {
    return read(text);
  } catch (error) {
    throw error instanceof EquationError ? new PointedMistake(source, text, error) : error;
  }
}
