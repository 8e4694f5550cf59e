// What the screen is given: the shapes that a fit asks for, and the sets of terms to grow from.
import { SCREENED_ROWS } from '../../dataset/prepare.ts';
import { mentions, namesIn } from '../../expression/build.ts';
import { printExpression } from '../../expression/print.ts';
import { type Expression, TIME } from '../../expression/syntax.ts';
import { type Form, type Piece, piecesOf, plainPiece, type Term } from '../../law/law.ts';
import { hasPattern } from '../../likelihood/stateSpace/innovations.ts';
import type { Fit } from '../../likelihood/stateSpace/types.ts';
import { remembered } from '../../numerics/memo.ts';
import { degreeOf } from '../../prior/widths.ts';
import { MOST_SHAPES } from '../screen/neighbours.ts';

/**
 * The catalogue's terms. Residuals that are only noise ask for none, so a shape is then on offer only in place of a
 * term that holds its factor, or else its operand. In a few rows a missing term can pass for noise, so there every shape
 * without a factor is on offer. Most starts are frequencies, so plain sines and cosines stand in for those with a phase.
 */
export function shapesFor(from: Fit): Term[] {
  const all = from.problem.prior.shapes(from.path);
  const { terms } = from.law;
  if (hasPattern(from)) return all;
  const isTimed = terms.some(({ expression }) => mentions(expression, TIME));
  const isShort = from.problem.data.times.length <= 2 * SCREENED_ROWS;
  return all.filter(({ equation, form, constants, expression }) => {
    const { operands, factor } = form!;
    if (mentions(operands[0], TIME)) return isTimed || (isShort && !factor && constants.length < 2);
    const couldReplace = (own: Term) =>
      own.equation === equation &&
      mentions(own.expression, symbolsOf(factor ?? operands[0])[0]) &&
      (own.form || symbolsOf(own.expression).every((name) => mentions(expression, name)));
    return (isShort && !factor) || terms.some(couldReplace);
  });
}

const symbolsOf = remembered((expression: Expression) => namesIn(expression).map(({ name }) => name));

/** Composed terms are tried at so many starts, in all the equations together. */
const COMPOSED_STARTS = 9000;

/** Whether two of the terms are shapes or powers that hold the same symbol. Together they can imitate some other curve. */
function mayImitate(own: Piece[]): boolean {
  const bent = own.flatMap(({ term: { form, expression } }) => {
    const distinct = new Set(symbolsOf(expression));
    return form || distinct.size < symbolsOf(expression).length ? [...distinct] : [];
  });
  return new Set(bent).size < bent.length;
}

/** Composed terms, for the equations that ask for them: by a pattern, or by terms that may be an imitation. */
export function partsFor(from: Fit): Term[] {
  const { problem, law, path } = from;
  const { variables } = law.frame;
  return variables.flatMap((_, e) => {
    const own = piecesOf(law).filter(({ term }) => term.equation === e);
    const asks = hasPattern(from) || own.some(({ term }) => term.constants.length > 0) || mayImitate(own);
    return asks
      ? problem.prior.parts(path, e, piecesOf(law), COMPOSED_STARTS / Math.max(2, variables.length))
      : [];
  });
}

/** The equation with each shape in turn freed of its factor. Its constants need only shift a little, which no grid of starts would show. */
export function withoutFactors(own: Piece[], terms: Term[]): Piece[][] {
  return own.flatMap((piece, p) => {
    const { form } = piece.term;
    const isBare = ({ template, operands, factor }: Form) =>
      !factor &&
      template === form!.template &&
      operands.every((each, i) => printExpression(each) === printExpression(form!.operands[i]));
    const term = form?.factor && terms.find((each) => each.form && isBare(each.form));
    return term && !own.some((other) => other.term.key === term.key) ? [own.with(p, { ...piece, term })] : [];
  });
}

/** A shape often shows only once the plain terms are in, and a long polynomial or a law in time is far from any short one. */
export function seedsFor(from: Fit, own: Piece[], equation: number): Piece[][] {
  const isLong = own.length > MOST_SHAPES && mayImitate(own);
  if (!hasPattern(from) && !isLong && !own.some(({ term }) => mentions(term.expression, TIME))) return [];
  const plain = from.problem.prior.library.filter((term) => term.equation === equation);
  const upTo = (degree: number) => plain.filter(({ expression }) => degreeOf(expression) <= degree);
  const cheapest = plain.toSorted((a, b) => a.cost - b.cost).slice(0, 1);
  const name = from.law.frame.variables[equation];
  const ownPowers = upTo(2).filter(
    ({ expression }) =>
      namesIn(expression).length > 0 && namesIn(expression).every((each) => each.name === name),
  );
  return [[], cheapest, [...new Set([...cheapest, ...upTo(0)])], upTo(1), ownPowers].map((seed) =>
    seed.map(plainPiece),
  );
}
