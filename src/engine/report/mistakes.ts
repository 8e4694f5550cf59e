import { InputError } from '../errors.ts';
import { EquationError } from '../expression/syntax.ts';

/** How much of a long line is shown on each side of a mistake. */
const CONTEXT = 40;

/** A mistake in typed text, placed by its line. `pointer` is that line, over one that marks the place. */
export class PlacedMistake extends InputError {
  readonly pointer: string[];

  constructor(source: string, text: string, { problem, span }: EquationError) {
    const lines = text.slice(0, span.from).split('\n');
    super(`In ${source}, line ${lines.length}: ${problem}`, 'equation');
    const before = lines.at(-1)!.slice(-CONTEXT);
    const [marked] = text.slice(span.from, span.to).split('\n');
    const [rest] = text.slice(span.from, span.to + CONTEXT).split('\n');
    this.pointer = [before + rest, ' '.repeat(before.length) + '^'.repeat(marked.length || 1)];
  }
}

/** What `read` makes of the text. `source` says where the text came from. */
export function readTyped<Value>(source: string, text: string, read: (text: string) => Value): Value {
  try {
    return read(text);
  } catch (error) {
    throw error instanceof EquationError ? new PlacedMistake(source, text, error) : error;
  }
}
