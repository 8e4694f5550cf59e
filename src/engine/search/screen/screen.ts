// A beam search for one equation's law among thousands of terms. It only proposes: the real fit decides.
import type { Piece, Term } from '../../law/law.ts';
import { WINDOW } from '../../likelihood/evidence.ts';
import { bestFew, MOST_SHAPES, neighbourFinder } from './neighbours.ts';
import type { Screened, TermRegression } from './regression.ts';
import type { EquationRows } from './rows.ts';

/** How many sets go on from each level, and how many neighbours of each have their constants fitted. */
const BEAM = { width: 4, fitted: 9 };

/** Sets with the same terms, and constants that agree to one digit, count as one. */
const nameOf = (pieces: Piece[]) =>
  pieces
    .map(({ term, constants }) => `${term.key} ${constants.map((value) => value.toPrecision(1))}`)
    .sort()
    .join();

/** The present set, and the others that were fitted, best first. `seeds` are further sets to grow from. */
export function screen(
  rows: EquationRows,
  regression: TermRegression,
  terms: Term[],
  present: Piece[],
  seeds: Piece[][],
): { held?: Screened; rivals: Screened[] } {
  const neighboursOf = neighbourFinder(rows, terms, regression);
  const tried = new Set<string>();
  const found = new Map<string, Screened>();
  function tryOut(pieces: Piece[]): Screened[] {
    if (tried.size === tried.add(nameOf(pieces)).size) return [];
    const result = regression.fitted(pieces);
    if (!result) return [];
    const name = nameOf(result.pieces);
    const known = found.get(name);
    if (!known || result.score < known.score) found.set(name, result);
    return known ? [] : [result];
  }
  const roughScoreOf = ({ pieces, columns, misfit }: Screened) =>
    regression.roughScore(regression.costWith(pieces), columns.length, misfit);

  const [held] = tryOut(present);
  let beam = [...(held ? [held] : []), ...seeds.flatMap(tryOut)];
  let best = Math.min(...beam.map(({ score }) => score));
  for (let level = 0; beam.length > 0 && level <= MOST_SHAPES + 1; level++) {
    const grown = beam.flatMap((from) => {
      const most = roughScoreOf(from) + 1.5 * WINDOW;
      return bestFew(neighboursOf(from, most), BEAM.fitted)
        .flatMap(({ pieces }) => tryOut(pieces))
        .map((set) => ({ set, from }));
    });
    best = Math.min(best, ...grown.map(({ set }) => set.score));
    // A set goes on if it is near the best, or is still gaining fast from a small seed.
    beam = grown
      .filter(({ set, from }) => set.score < from.score - (set.score < best + WINDOW ? 0 : WINDOW))
      .map(({ set }) => set)
      .sort((a, b) => a.score - b.score)
      .slice(0, BEAM.width);
  }
  const own = held && nameOf(held.pieces);
  const rivals = [...found].flatMap(([name, set]) => (name === own ? [] : set));
  return { held, rivals: rivals.sort((a, b) => a.score - b.score) };
}
