// Reshapes one equation at a time, from thousands of terms that are screened without being integrated.
import { NOISE_EXCESS } from '../../dataset/columns.ts';
import { SCREENED_ROWS } from '../../dataset/prepare.ts';
import { mentions, namesIn } from '../../expression/build.ts';
import { printExpression } from '../../expression/print.ts';
import { type Expression, TIME } from '../../expression/syntax.ts';
import { atomsOf, type Form, keyOf, type Piece, piecesOf, type Term, withPieces } from '../../law/law.ts';
import { findPath } from '../../likelihood/stateSpace/fit.ts';
import { hasPattern } from '../../likelihood/stateSpace/innovations.ts';
import { partOfGuess } from '../../likelihood/stateSpace/parts.ts';
import type { Fit, Guess } from '../../likelihood/stateSpace/types.ts';
import { once, remembered } from '../../numerics/memo.ts';
import { argmax, dot, rms } from '../../numerics/statistics.ts';
import { sharedWith } from '../../prior/shapes.ts';
import { degreeOf } from '../../prior/widths.ts';
import { MOST_SHAPES } from '../screen/neighbours.ts';
import { termRegression } from '../screen/regression.ts';
import { type EquationRows, equationRows, rateOf } from '../screen/rows.ts';
import { screen } from '../screen/screen.ts';
import { unlistedScore } from '../screen/unlisted.ts';
import { HOPEFUL, type Move, NARROW, type Proposal } from '../search.ts';
import { proposalFrom } from './proposal.ts';

/** How many of an equation's screened sets are put forward. */
const MOST_PROPOSED = 24;

/** A set that leaves under this share of the misfit may be more than chance. */
const CLOSER = 0.8;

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

/** `termsFor` gives the terms on offer besides the library's, and `screened` the fit on the rows to read. */
export function reshape(
  termsFor: (from: Fit) => Term[],
  hasCatchAll: boolean,
  screened = onFewerRows,
): Move<Fit> {
  return {
    stage: 'Trying other kinds of term',
    beam: 3,
    propose(from, search) {
      const { problem, law } = from;
      const offered = termsFor(from);
      const guess = offered.length > 0 ? screened(from) : undefined;
      const share = guess ? guess.problem.data.times.length / problem.data.times.length : 1;
      const rowsOf =
        guess && equationRows(guess, Math.max(1, share * Math.max(search.temperature, from.temperature)));
      if (!rowsOf) return [];
      const pieces = piecesOf(law);
      const all = [
        ...new Map([...offered, ...problem.prior.library].map((term) => [term.key, term])).values(),
      ];
      const proposalWith = (changes: Map<number, Piece[]>, excess?: number) => {
        const next = [
          ...pieces.filter(({ term }) => !changes.has(term.equation)),
          ...[...changes.values()].flat(),
        ];
        return proposalFrom(from, {
          terms: next.map(({ term }) => term),
          excess,
          solve: once(() => ({ law: withPieces(law, next) })),
        });
      };

      const best = new Map<number, Piece[]>();
      let gain = 0;
      const proposals = [...new Set(offered.map(({ equation }) => equation))].flatMap(
        (e): Proposal<Fit>[] => {
          const rows = rowsOf(e);
          const own = pieces.filter(({ term }) => term.equation === e);
          const regression = termRegression(
            rows,
            problem.prior.sizer,
            law.terms.filter((term) => term.equation !== e),
          );
          const terms = all.filter(({ equation }) => equation === e);
          const { held, rivals } = screen(rows, regression, terms, own, [
            ...seedsFor(from, own, e),
            ...withoutFactors(own, terms),
          ]);
          problem.work.onSpent?.();
          if (!held) return [];
          if (rivals[0]?.score < held.score) {
            best.set(e, rivals[0].pieces);
            gain += rivals[0].score - held.score;
          }
          const listed = rivals.slice(0, MOST_PROPOSED).map(({ pieces: next, score }) => {
            // The same terms at another optimum, as with two rates swapped, count only once they are fitted.
            const isMirror =
              next.length === own.length &&
              next.every(({ term }) => own.some((piece) => piece.term.key === term.key));
            return proposalWith(
              new Map([[e, next]]),
              isMirror && score < held.score + NARROW ? undefined : score - held.score,
            );
          });
          // Process noise or a temperature hides the gain of a law that would end the pattern, so the closest fit is really tried.
          const short = rivals.filter(({ pieces: next }) => next.length <= own.length + 1);
          const closest = short[argmax(short.map(({ misfit }) => -misfit))];
          if (hasPattern(from) && closest?.misfit < CLOSER * held.misfit)
            listed.push(proposalWith(new Map([[e, closest.pieces]])));
          const everywhere = rivals.map((rival) => replacedEverywhere(pieces, e, rival.pieces)).find(Boolean);
          if (everywhere) listed.push(proposalWith(everywhere, HOPEFUL));
          // Where one variable gains just what another loses, a change in only one equation breaks their balance and fails.
          const balanced = best.has(e) && inBalance(rows, pieces, best.get(e)!, all);
          if (balanced) listed.push(proposalWith(balanced, balanced.size * (rivals[0].score - held.score)));
          if (!hasCatchAll) return listed;
          const excess =
            unlistedScore(rows, regression, problem.prior.sizer, held, law.frame.symbols) - held.score;
          const unlisted = {
            key: keyOf(e, 'smooth'),
            frame: law.frame,
            terms: [],
            isOutside: true,
            unlisted: 'smooth' as const,
            excess,
          };
          return Number.isFinite(excess) ? [...listed, unlisted] : listed;
        },
      );
      return best.size > 1 ? [proposalWith(best, gain), ...proposals] : proposals;
    },
  };
}

/** If an equation's `next` pieces replace one shape that other equations share, the same change in all of them. */
function replacedEverywhere(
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
function inBalance(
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

/** The fit on as many rows as a screen can afford. */
export function onFewerRows(from: Fit): Guess | undefined {
  const { problem, law } = from;
  const { data, coarse, dataset } = problem.prepared;
  const partFrom = (guess: Guess) => {
    const part = partOfGuess(guess, SCREENED_ROWS);
    return part.problem === problem ? from : findPath(part);
  };
  if (coarse === data || dataset.measures) return partFrom(from);
  const pooled = partFrom({ problem: { ...problem, data: coarse }, law, path: coarse.curve });
  // Rows are pooled about the smoothed curve. Where that cuts a sharp corner, they would refute the true law.
  return pooled && (hasPattern(from) || rms(pooled.innovations) < NOISE_EXCESS) ? pooled : partFrom(from);
}

/** The equation with each shape in turn freed of its factor. Its constants need only shift a little, which no grid of starts would show. */
function withoutFactors(own: Piece[], terms: Term[]): Piece[][] {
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
function seedsFor(from: Fit, own: Piece[], equation: number): Piece[][] {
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
    seed.map((term) => ({ term, constants: [], coefficient: 0 })),
  );
}
