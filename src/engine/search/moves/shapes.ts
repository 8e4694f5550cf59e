// Reshapes one equation at a time, from thousands of terms that are screened without being integrated.
import { NOISE_EXCESS } from '../../dataset/columns.ts';
import { SCREENED_ROWS } from '../../dataset/prepare.ts';
import { keyOf, type Piece, piecesOf, type Term, withPieces } from '../../law/law.ts';
import { findPath } from '../../likelihood/stateSpace/fit.ts';
import { hasPattern } from '../../likelihood/stateSpace/innovations.ts';
import { partOfGuess } from '../../likelihood/stateSpace/parts.ts';
import type { Fit, Guess } from '../../likelihood/stateSpace/types.ts';
import { once } from '../../numerics/memo.ts';
import { argmax, rms } from '../../numerics/statistics.ts';
import { termRegression } from '../screen/regression.ts';
import { equationRows } from '../screen/rows.ts';
import { screen } from '../screen/screen.ts';
import { unlistedScore } from '../screen/unlisted.ts';
import { HOPEFUL, type Move, NARROW, type Proposal } from '../search.ts';
import { seedsFor, withoutFactors } from './offers.ts';
import { proposalFrom } from './proposal.ts';
import { inBalance, replacedEverywhere } from './together.ts';

/** How many of an equation's screened sets are put forward. */
const MOST_PROPOSED = 24;

/** A set that leaves under this share of the misfit may be more than chance. */
const CLOSER = 0.8;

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
