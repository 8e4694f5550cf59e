type Piece = { text: string } | { latex: string; inline: boolean };

/** Pandoc's rule, which leaves "$5 and $10" alone: no space inside a single dollar, and no digit after the second. */
const MATHS = /\\\$|\$\$([^]+?)\$\$|\$([^\s$](?:[^$\n]*[^\s$\\])?)\$(?!\d)/g;

/** Splits a text at `$inline$` and `$$displayed$$` LaTeX. `\$` is a dollar. */
export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const { 0: whole, 1: displayed, 2: inline, index } of text.matchAll(MATHS)) {
    const latex = displayed ?? inline;
    pieces.push({ text: text.slice(end, index) }, latex ? { latex, inline: !displayed } : { text: '$' });
    end = index + whole.length;
  }
  return [...pieces, { text: text.slice(end) }];
}
