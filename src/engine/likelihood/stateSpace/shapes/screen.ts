// A beam search for one equation's law among thousands of forms. It only draws up a short list: the real fit decides.
import type { Form, Piece } from '../../../prior/forms.ts';
import { MOST_SHAPES, MOST_TRIALS, PARAMETER_COST, WINDOW } from '../../../thresholds.ts';
import { leaders, moveFinder } from './moves.ts';
import { formRegression, type Screened } from './regression.ts';
import type { EquationRows, FormValues } from './rows.ts';

/** Sets with the same forms, and constants that agree to one digit, count as one. */
const keyOf = (pieces: Piece[]) =>
  pieces
    .map(({ form, constants }) => `${form.key}${constants.map((value) => value.toPrecision(1))}`)
    .sort()
    .join();

/**
 * The laws worth a real fit: the best, and for each way of leaving terms out of the present law, the best
 * stand-ins. `seeds` are further sets of forms to grow from.
 */
export function screen(
  rows: EquationRows,
  values: FormValues,
  costs: Map<Form, number>,
  present: Piece[],
  seeds: Form[][],
): { held?: Screened; listed: Screened[] } {
  const regression = formRegression(rows, values, costs);
  const movesFrom = moveFinder(rows, values, [...costs.keys()], regression);
  const tried = new Set<string>();
  const found = new Map<string, Screened>();
  function tryOut(pieces: Piece[]): Screened[] {
    if (tried.size === tried.add(keyOf(pieces)).size) return [];
    const result = regression.fitted(pieces);
    if (!result) return [];
    const known = found.get(keyOf(result.pieces));
    if (!known || result.score < known.score) found.set(keyOf(result.pieces), result);
    return known ? [] : [result];
  }

  const [held] = tryOut(present);
  let beam = [
    ...(held ? [held] : []),
    ...seeds.flatMap((forms) => tryOut(forms.map((form) => ({ form, constants: [], coefficient: 0 })))),
  ];
  let best = Math.min(...beam.map(({ score }) => score));
  for (let level = 0; beam.length > 0 && level <= MOST_SHAPES + 1; level++) {
    const grown = beam.flatMap((from) => {
      const moves = movesFrom(from).filter(
        ({ hope, evenScore }) => hope < from.score + WINDOW || evenScore < from.evenScore + WINDOW,
      );
      return leaders(moves, 3 * MOST_TRIALS)
        .flatMap(({ pieces }) => tryOut(pieces))
        .map((set) => ({ set, from }));
    });
    best = Math.min(best, ...grown.map(({ set }) => set.score));
    // A set goes on if it is near the best, or is still gaining fast from a small seed.
    const alive = grown.filter(
      ({ set, from }) => set.score < from.score - (set.score < best + WINDOW ? 0 : WINDOW),
    );
    beam = alive
      .map(({ set }) => set)
      .sort((a, b) => a.score - b.score)
      .slice(0, MOST_TRIALS + 1);
  }

  const rivals = [...found.values()].filter(
    (set) => set !== held && keyOf(set.pieces) !== keyOf(held?.pieces ?? []),
  );
  const listed = rivals
    .filter(({ score }) => score < best + WINDOW)
    .sort((a, b) => a.score - b.score)
    .slice(0, MOST_TRIALS + 1);
  return { held, listed: [...new Set([...listed, ...standIns(rivals, present, held)])] };
}

/** For each way of leaving pieces out of the present law, the best two sets that fit about as well for their length. */
function standIns(rivals: Screened[], present: Piece[], held?: Screened): Screened[] {
  const lacking = ({ pieces }: Screened) =>
    present
      .filter(({ form }) => !pieces.some((piece) => piece.form.key === form.key))
      .map(({ form }) => form.key)
      .join();
  const counts = new Map<string, number>();
  return rivals
    .filter(({ evenScore }) => evenScore < (held?.evenScore ?? -Infinity) + PARAMETER_COST)
    .filter((set) => lacking(set) !== '' || set.pieces.length <= present.length)
    .sort((a, b) => a.evenScore - b.evenScore)
    .filter((set) => {
      const count = counts.get(lacking(set)) ?? 0;
      counts.set(lacking(set), count + 1);
      return count < 2;
    });
}
