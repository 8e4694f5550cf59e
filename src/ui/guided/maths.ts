import { superscript, symbolText } from '../model/termParts.ts';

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

const ACCENTS: Record<string, string> = { dot: '\u0307', ddot: '\u0308', hat: '\u0302', bar: '\u0304' };
const SIGNS = new Map(
  Object.entries({
    cdot: '·',
    times: '×',
    pm: '±',
    le: '≤',
    ge: '≥',
    approx: '≈',
    to: '→',
    partial: '∂',
    sqrt: '√',
  }),
);

function plainMaths(latex: string): string {
  const grouped = (part: string) => (/[-+ ]/.test(part) ? `(${part})` : part);
  return latex
    .replace(/\\(left|right|text|mathrm|mathbf)\b|\\[,;!]/g, '')
    .replace(
      /\\([a-z]+)/gi,
      (whole, name: string) => SIGNS.get(name) ?? (symbolText(name) === name ? whole : symbolText(name)),
    )
    .replace(/\\(d?dot|hat|bar)\s*(?:\{(\p{L})\}|(\p{L}))/gu, (_, accent, a, b) => (a ?? b) + ACCENTS[accent])
    .replace(/\^(?:\{(\d+)\}|(\d))/g, (_, a, b) => superscript(a ?? b))
    .replace(/([√^_])\{([^{}]*)\}/g, (_, mark, part) => mark + grouped(part))
    .replace(
      /\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g,
      (_, above, below) => `${grouped(above)}/${grouped(below)}`,
    )
    .replace(/[\\{}]/g, '')
    .normalize();
}

/** A tour's text for a place that cannot typeset, such as a menu or a button's name. */
export const plainWords = (text: string) =>
  piecesOf(text)
    .map((piece) => ('text' in piece ? piece.text : plainMaths(piece.latex)))
    .join('');
