// The search where each equation has rows of its own, as a recording's and a field's do. A law's evidence is then the
// sum of its equations', so a move changes one equation and the others keep their fits.
import { type Frame, givenLaw, piecesOf, type Term, valueKeys, withPieces } from '../law/law.ts';
import type { Evidence, FittedLaw } from '../likelihood/evidence.ts';
import {
  fitRegression,
  type Regression,
  type RegressionFit,
  type Weighed,
  type Weighing,
} from '../likelihood/quadratic/regression.ts';
import { once, remembered } from '../numerics/memo.ts';
import { sum } from '../numerics/statistics.ts';
import { costOf } from '../prior/costs.ts';
import { termsKey } from './carry.ts';
import { type Move, type Proposal, Search } from './search.ts';

export interface JointFit<Part extends RegressionFit = RegressionFit> extends Evidence {
  /** One for each equation. */
  parts: Part[];
}

/** A proposal for one equation. One with no `excess` is always fitted, unless its terms have been already. */
export interface Change<Part> {
  terms: Term[];
  excess?: number;
  solve(): FittedLaw;
  /** `leader` is the fit of this equation that it has to beat. Without this it stays a rival, however good. */
  fit?(leader: Part): Part | undefined;
}

/** The budget for each equation. Only laws that all leave a pattern come near it. */
const MOST_FITS = 40;

const hasOutside = (terms: Term[]) => terms.some(({ isOutside }) => isOutside);

/** Proposed sets as changes that are fitted to some rows. */
export function fittedTo(
  rows: Regression,
  sets: Omit<Change<RegressionFit>, 'fit'>[],
): Change<RegressionFit>[] {
  return sets.map(({ terms, excess, solve }) => ({
    terms,
    excess,
    solve,
    fit: () => fitRegression(rows, solve().law),
  }));
}

const kept = <Part extends RegressionFit>(part: Part): Change<Part> => ({
  terms: part.law.terms,
  excess: undefined,
  solve: () => part,
  fit: () => part,
});

/** Searches from a fit of each equation. */
export function searchFrom<Part extends RegressionFit>(
  parts: Part[],
  moves: Move<JointFit<Part>>[],
): Search<JointFit<Part>> {
  const meter = { spent: 0, onSpent: () => meter.spent++ };
  const search = new Search(moves, meter, MOST_FITS * parts.length);
  search.start(proposalOf(parts[0].law.frame, parts.map(kept), () => parts));
  return search.run();
}

/** The move that makes some changes to one equation. They are worked out, and fitted, once for each fit of it. */
export function moveOn<Part extends RegressionFit>(
  equation: number,
  changesTo: (part: Part) => Change<Part>[],
): Move<JointFit<Part>> {
  const changesOf = remembered((part: Part) =>
    changesTo(part).map(({ terms, excess, solve, fit }) => {
      let fitted: Part | undefined;
      return { terms, excess, solve, fit: fit && ((leader: Part) => (fitted ??= fit(leader))) };
    }),
  );
  return {
    stage: 'Choosing terms',
    isWanted: ({ parts }) => parts.length > 0,
    propose({ law, parts, cost }, search) {
      const leaderFor = (isOutside: boolean) =>
        (isOutside ? search.fitted.find((fit) => fit.law.frame === law.frame) : search.shown)!.parts;
      const known = new Set(search.fitted.map((fit) => termsKey(fit.law)));
      return changesOf(parts[equation]).flatMap((change) => {
        const proposal = proposalOf(law.frame, parts.map(kept).with(equation, change), leaderFor);
        if (change.excess === undefined) return known.size < known.add(proposal.key).size ? proposal : [];
        // A term is cheaper if another equation has it.
        const saving = costOf(change.terms) - parts[equation].cost - (costOf(proposal.terms) - cost);
        proposal.excess = change.excess - saving;
        return proposal;
      });
    },
  };
}

/** The moves among the library's terms, and then beyond it. */
export function termMoves<Part extends RegressionFit>(
  equation: number,
  changesIn: (weighed: Weighed<Part['weighing']>) => Change<Part>[],
): Move<JointFit<Part>>[] {
  const widen = (part: Part) =>
    hasOutside(part.law.terms) ? [] : changesIn(part).filter(({ terms }) => hasOutside(terms));
  return [
    moveOn(equation, (part) => changesIn(hasOutside(part.law.terms) ? part : inside(part))),
    { ...moveOn(equation, widen), isLate: true },
  ];
}

/** With only the terms that the user allowed. */
export function inside<Own extends Weighing>({
  near: { law, own, model, prior },
  weighing,
}: Weighed<Own>): Weighed<Own> {
  const costs = prior.costs.map((cost, j) => (law.terms[j]?.isOutside ? Infinity : cost));
  return { near: { law, own, model, prior: { ...prior, costs } }, weighing };
}

function proposalOf<Part extends RegressionFit>(
  frame: Frame,
  changes: Change<Part>[],
  leaderFor: (isOutside: boolean) => Part[],
): Proposal<JointFit<Part>> {
  const terms = changes.flatMap((change) => change.terms);
  const isOutside = hasOutside(terms);
  function fit(): JointFit<Part> | undefined {
    const leader = leaderFor(isOutside);
    const parts = changes.flatMap((change, e) => change.fit!(leader[e]) ?? []);
    if (parts.length < changes.length) return undefined;
    const { law, covariance } = joined(frame, parts);
    return {
      law,
      covariance,
      deviance: sum(parts.map(({ deviance }) => deviance)),
      occam: sum(parts.map(({ occam }) => occam)),
      cost: costOf(terms),
      temperature: 1,
      freedom: Math.min(...parts.map(({ freedom }) => freedom)),
      isConverged: parts.every(({ isConverged }) => isConverged),
      parts,
    };
  }
  return {
    key: termsKey({ terms }),
    frame,
    terms,
    excess: undefined,
    isOutside,
    solve: once(() =>
      joined(
        frame,
        changes.map(({ solve }) => solve()),
      ),
    ),
    fit: changes.every((change) => change.fit) ? fit : undefined,
  };
}

/** The equations as one law. Their errors are independent. */
function joined(frame: Frame, equations: FittedLaw[]): Required<FittedLaw> {
  const law = withPieces(
    givenLaw(frame),
    equations.flatMap((each) => piecesOf(each.law)),
  );
  const keys = valueKeys(law);
  const covariance = new Float64Array(keys.length * keys.length);
  for (const each of equations) {
    const places = valueKeys(each.law).map((key) => keys.indexOf(key));
    each.covariance?.forEach((value, at) => {
      covariance[places[Math.floor(at / places.length)] * keys.length + places[at % places.length]] = value;
    });
  }
  return { law, covariance };
}
