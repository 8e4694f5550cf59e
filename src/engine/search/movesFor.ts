// Which moves a search makes, and in what order.
import { FOLLOWS, LEAST_FREEDOM } from '../dataset/columns.ts';
import { SCREENED_ROWS } from '../dataset/prepare.ts';
import { hasPattern } from '../likelihood/stateSpace/innovations.ts';
import { workingRows } from '../likelihood/stateSpace/parts.ts';
import { explainedBy } from '../likelihood/stateSpace/replay.ts';
import type { Fit, Problem } from '../likelihood/stateSpace/types.ts';
import { remembered } from '../numerics/memo.ts';
import { CONFIDENCE } from '../numerics/statistics.ts';
import { supportIn } from '../posterior/belief.ts';
import type { Specification } from '../prior/prior.ts';
import { beliefOf } from './analysis.ts';
import { type Carried, recall, termsKey } from './carry.ts';
import { atMost } from './moves/atMost.ts';
import { addDelay } from './moves/delays.ts';
import { addProcessNoise, letSensorsWander, makeExact } from './moves/noise.ts';
import { partsFor, shapesFor } from './moves/offers.ts';
import { reshape } from './moves/shapes.ts';
import { startFromCalm, startPlainer, startsFor } from './moves/starts.ts';
import { changeTerms, converge, widenLibrary } from './moves/terms.ts';
import { addTraceless } from './moves/traceless.ts';
import { addUnknowable } from './moves/unseen.ts';
import { changeKind, dropOrigins, type OtherKind } from './problems.ts';
import { type Move, Search } from './search.ts';

/** Terms are composed so many times at most. A law that goes on growing is only tracing a pattern. */
const COMPOSINGS = 4;

/** The moves, cheapest first. */
export function movesFor(
  specification: Specification,
  problems: Problem[],
  warm: Carried | undefined,
  tested: Carried['tested'],
  otherKind?: OtherKind,
): Move<Fit>[] {
  const { automatic, reach } = specification;
  const isCold = warm === undefined;
  const isUnclear = (from: Fit, search: Search<Fit>) => {
    const [first, second] = search.posterior().candidates;
    return hasPattern(from) || second?.probability > first.probability / 2;
  };
  const restart = (propose: Move<Fit>['propose'], isWanted: Move<Fit>['isWanted'], times = 1) =>
    atMost(times, { stage: 'Choosing terms', isWanted, propose });
  const inside = (from: Fit, { prior } = from.problem) => [
    ...prior.typed(),
    ...(automatic ? [...prior.further(), ...shapesFor(from)].filter(({ isOutside }) => !isOutside) : []),
  ];
  // A multiple of a shape is so improbable outside the library that only a pattern could call for it.
  const outside = (from: Fit, { prior } = from.problem) => [
    ...prior.typed(),
    ...prior.further(),
    ...shapesFor(from).filter(({ form }) => !form!.factor || hasPattern(from)),
  ];
  /** A lab has many rounds, and looks outside its library only when that could change the verdict. */
  const couldMatter = remembered((from: Fit) => {
    let matters = false;
    return (search: Search<Fit>): boolean => {
      const rows = from.problem.data.times.length;
      if (!reach || matters) return true;
      if (3 * (tested.get(termsKey(from.law)) ?? 0) > rows) return false;
      matters = hasPattern(from)
        ? from.freedom >= 2 * LEAST_FREEDOM
        : supportIn(search.posterior()) >= CONFIDENCE &&
          beliefOf(search.posterior()).probability >= CONFIDENCE;
      if (matters) tested.set(termsKey(from.law), rows);
      return matters;
    };
  });
  const isWanted = (from: Fit, search: Search<Fit>) => couldMatter(from)(search);
  /** While a lab has fewer values than plain terms, those can fit anything, so its residuals cannot ask for a shape. */
  const canAsk = ({ problem: { data, prior } }: Fit, search: Search<Fit>) =>
    !reach || data.values.length >= prior.library.length || supportIn(search.posterior()) >= CONFIDENCE;
  const compose = { ...reshape(partsFor, false), stage: 'Combining terms', isWanted: canAsk };

  return [
    changeTerms(isCold),
    makeExact,
    addProcessNoise(isCold),
    converge,
    dropOrigins(problems),
    restart(
      () => problems.flatMap(startsFor),
      (from, search) => !isCold && isUnclear(from, search),
    ),
    restart(
      startPlainer,
      (from, search) =>
        problems.length > 0 &&
        (isCold
          ? isUnclear(from, search) || from.problem.data.times.length <= SCREENED_ROWS
          : hasPattern(from)),
      // If a plainer start wins, a yet plainer one may too. On a few rows that costs little.
      isCold && problems[0]?.data.times.length <= SCREENED_ROWS ? 2 : 1,
    ),
    restart(
      startFromCalm,
      (from) => isCold && problems.length > 0 && explainedBy(from).some((share) => share < FOLLOWS),
    ),
    letSensorsWander(isCold && !reach),
    { ...reshape(inside, automatic === true), isWanted: canAsk },
    ...(automatic ? [atMost(COMPOSINGS, compose), atMost(1, addDelay)] : []),
    addTraceless,
    addUnknowable,
    ...(warm && reach ? [recall(warm)] : []),
    ...(automatic && !specification.model ? [] : [{ ...widenLibrary, isWanted, isLate: true }]),
    ...(automatic || specification.model ? [] : [{ ...reshape(outside, true), isWanted, isLate: true }]),
    ...(otherKind ? [{ ...changeKind(otherKind, workingRows(problems[0])), isLate: true }] : []),
  ];
}
