// The starts and moves of the search for a field's law. docs/methods/weak-form.md describes them.
import { givenLaw, withPieces } from '../law/law.ts';
import { scoreOf, WINDOW } from '../likelihood/evidence.ts';
import { fitRegression, stepTo, weighAbout } from '../likelihood/quadratic/regression.ts';
import { sameTerms } from '../likelihood/quadratic/subsets.ts';
import { excessOver, rankedSets, REFUTED } from '../likelihood/weak/compare.ts';
import { heldPlaces, type WeakField, type WeakFit, type WeakWeighed } from '../likelihood/weak/field.ts';
import { once } from '../numerics/memo.ts';
import type { Posterior } from '../posterior/posterior.ts';
import { type Change, inside, type JointFit, moveOn, searchFrom, termMoves } from '../search/byEquation.ts';
import { termsKey } from '../search/carry.ts';
import { atMost } from '../search/moves/atMost.ts';
import type { Move, Search } from '../search/search.ts';
import type { Judgement } from '../verdict/types.ts';
import { type Offer, type PlaceOptions, placeOffers } from './places/offer.ts';

/** How many look-alikes are really fitted. */
const MOST_LOOK_ALIKES = 3;

export type FieldFit = JointFit<WeakFit>;

interface SearchOptions {
  /** In a lab, the round before. Its law is a start, and the only one for as long as it is settled and leaves no pattern. */
  previous?: { posterior: Posterior<FieldFit>; judgement: Judgement } | null;
  /** Given if terms may vary in space. */
  places?: PlaceOptions;
  /** The same field's law of order 2, if that leaves only noise. */
  secondOrder?(): FieldFit | undefined;
}

export const leavesPattern = ({ parts }: FieldFit) => parts.some(({ weighing }) => weighing.patterned);

export function searchField(field: WeakField, options: SearchOptions): Search<FieldFit> {
  const { previous, places, secondOrder } = options;
  const offerFor = places && placeOffers(field, places);
  const equations = field.library.variables.map((_, e) => equationSearch(field, e, previous, offerFor));
  return searchFrom(
    equations.map(({ start }) => start),
    [...equations.flatMap(({ moves }) => moves), ...(secondOrder ? [changeOrder(secondOrder)] : [])],
  );
}

function equationSearch(
  field: WeakField,
  equation: number,
  previous: SearchOptions['previous'],
  offerFor?: (equation: number, fit: WeakFit) => Offer | undefined,
) {
  const { frame, library } = field;

  /** Only differences of deviance have a meaning, so a fit's is set by how it compares with the leader. */
  function changeTo(
    { near, weighing: { places } }: WeakWeighed,
    set: number[],
    excess?: number,
  ): Change<WeakFit> {
    const solve = once(() => stepTo(near, set));
    function fit(leader: WeakFit) {
      const lacked = heldPlaces(leader).filter(
        ({ term }) => !near.law.terms.some(({ key }) => key === term.key),
      );
      const found = fitRegression(field.on(equation, [...places, ...lacked]), solve().law);
      found.deviance += scoreOf(leader) + excessOver(leader, found) - scoreOf(found);
      return found.weighing.isPossible(found.near.law.values) ? found : undefined;
    }
    return { terms: set.map((j) => near.law.terms[j]), excess, solve, fit };
  }

  const changeTerms = (weighed: WeakWeighed) =>
    rankedSets(weighed).sets.flatMap(({ terms, score }) =>
      score < 2 * WINDOW && !sameTerms(terms, weighed.near.own) ? changeTo(weighed, terms, score) : [],
    );

  /** Under a wrong law the noise of high derivatives drowns their signal. So starts come from a fit of every plain term. */
  function denseFit({ picks, offered }: Offer) {
    const rows = field.on(equation, offered);
    const plain = rows.offered.slice(0, library.terms.length).filter(({ term }) => !term.isOutside);
    const every = withPieces(givenLaw(frame), [...plain, ...picks]);
    return fitRegression(rows, every, ({ patterned }) => !patterned);
  }

  /** The likeliest law may owe that to its noisy terms or to its prior, and yet leave a pattern. Others then get their turn. */
  function restarts(from: WeakFit, dense: WeakWeighed): Change<WeakFit>[] {
    const { sets, closest } = rankedSets(dense);
    const other = sets.find(({ terms }) => from.near.own.some((j) => !terms.includes(j)))?.terms ?? closest;
    return [sets[0].terms, ...(from.weighing.patterned ? [closest, other] : [])].map((set) =>
      changeTo(dense, set),
    );
  }

  function varyInSpace(from: WeakFit): Change<WeakFit>[] {
    const offer = offerFor?.(equation, from);
    if (!offer) return [];
    if (!from.weighing.patterned) return changeTerms(weighAbout(field.on(equation, offer.offered), from.law));
    const dense = denseFit(offer);
    const hasOutside = offer.offered.some(({ term }) => term.isOutside);
    return [...restarts(from, inside(dense)), ...(hasOutside ? restarts(from, dense) : [])];
  }

  /** Only its own weights can refute a law that looks like the leader, however little it promises. */
  function fitLookAlikes(from: WeakFit): Change<WeakFit>[] {
    if (from.weighing.patterned || from.law.terms.some(({ isOutside }) => isOutside)) return [];
    const alike = rankedSets(inside(from)).sets.filter(({ looksAlike }) => looksAlike);
    return alike.slice(0, MOST_LOOK_ALIKES).map(({ terms }) => changeTo(from, terms));
  }

  const plain = once(() => inside(denseFit({ picks: [], offered: [] })));
  const isSettled = previous?.judgement.verdict === 'settled';
  const restart = (from: WeakFit) => (isSettled && !from.weighing.patterned ? [] : restarts(from, plain()));
  const law = previous?.posterior.law ?? stepTo(plain().near, rankedSets(plain()).sets[0].terms).law;
  return {
    start: fitRegression(field.on(equation, []), law),
    moves: [
      moveOn(equation, restart),
      ...termMoves<WeakFit>(equation, changeTerms),
      moveOn(equation, varyInSpace),
      moveOn(equation, fitLookAlikes),
    ],
  };
}

/** Rows of another order are other data, so all that can be said is that one law is refuted and the other is not. */
function changeOrder(secondOrder: () => FieldFit | undefined): Move<FieldFit> {
  return atMost(1, {
    stage: 'Trying the second order',
    isLate: true,
    isWanted: (_, { best }) => leavesPattern(best),
    propose(_, { best }) {
      const second = secondOrder();
      if (!second) return [];
      const { frame, terms } = second.law;
      const deviance = second.deviance - scoreOf(second) + scoreOf(best) - REFUTED;
      // With no parts, no other move is made on it.
      const fit = () => ({ ...second, deviance, parts: [] });
      return [{ key: termsKey(second.law), frame, terms, isOutside: true, fit }];
    },
  });
}
