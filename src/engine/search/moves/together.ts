// The screen changes one equation at a time. Some changes gain only if other equations change with it.
import { atomsOf, type Piece, type Term } from '../../law/law.ts';
import { dot } from '../../numerics/statistics.ts';
import { sharedWith } from '../../prior/shapes.ts';
import { type EquationRows, rateOf } from '../screen/rows.ts';

/** If an equation's `next` pieces replace one shape that other equations share, the same change in all of them. */
export function replacedEverywhere(
  pieces: Piece[],
  equation: number,
  next: Piece[],
): Map<number, Piece[]> | undefined {
  const inEquation = (e: number) => pieces.filter(({ term }) => term.equation === e);
  const only = (some: Piece[], others: Piece[]) =>
    some.filter(({ term }) => !others.some((other) => other.term.key === term.key));
  const [[gone, ...lost], [fresh, ...gained]] = [
    only(inEquation(equation), next),
    only(next, inEquation(equation)),
  ];
  if (!gone?.term.form || !fresh?.term.form || lost.length + gained.length > 0) return undefined;
  if (String(atomsOf(gone.term)) === String(atomsOf(fresh.term))) return undefined;
  const changes = new Map([[equation, next]]);
  for (const { term, coefficient } of pieces) {
    if (term.name !== gone.term.name || term.equation === equation) continue;
    const shared = {
      term: sharedWith(fresh.term, term.equation),
      coefficient: (coefficient * fresh.coefficient) / gone.coefficient,
      constants: fresh.constants,
    };
    changes.set(term.equation, [...inEquation(term.equation).filter((piece) => piece.term !== term), shared]);
  }
  return changes.size > 1 ? changes : undefined;
}

/** Two rates are in balance if a multiple of one leaves under this share of the other's square. */
const BALANCE = 1e-3;

/** An equation's `next` pieces, with their multiple in each equation whose rate is now a multiple of its own. Undefined if there is none. */
export function inBalance(
  { equation, values }: EquationRows,
  pieces: Piece[],
  next: Piece[],
  offered: Term[],
): Map<number, Piece[]> | undefined {
  const own = rateOf(values, pieces, equation);
  const changes = new Map([[equation, next]]);
  for (const e of new Set(offered.map((term) => term.equation))) {
    const rate = rateOf(values, pieces, e);
    const ratio = dot(rate, own) / dot(own, own);
    if (e === equation || !(ratio * dot(rate, own) > (1 - BALANCE) * dot(rate, rate))) continue;
    const there = (term: Term) =>
      offered.find((each) => each.equation === e && each.name === term.name) ?? sharedWith(term, e);
    changes.set(
      e,
      next.map(({ term, coefficient, constants }) => ({
        term: there(term),
        coefficient: ratio * coefficient,
        constants,
      })),
    );
  }
  return changes.size > 1 ? changes : undefined;
}
