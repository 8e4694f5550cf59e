// One table can be put to the search in several ways, whose laws all go into the one posterior.
import { CLOSE, describeColumn, NEAR_ZERO } from '../dataset/columns.ts';
import { prepare, type Prepared, type PrepareOptions, SCREENED_ROWS } from '../dataset/prepare.ts';
import type { Dataset } from '../dataset/types.ts';
import { attempt } from '../errors.ts';
import { isAutonomous } from '../law/delays.ts';
import { piecesOf, withPieces } from '../law/law.ts';
import { partsOf } from '../law/plainTerms.ts';
import type { Meter } from '../likelihood/evidence.ts';
import { knownStartProblem } from '../likelihood/stateSpace/knownStarts.ts';
import { hasPattern } from '../likelihood/stateSpace/innovations.ts';
import { partOf, workingRows } from '../likelihood/stateSpace/parts.ts';
import { problemOf } from '../likelihood/stateSpace/problem.ts';
import { explainedBy } from '../likelihood/stateSpace/replay.ts';
import type { Fit, Problem } from '../likelihood/stateSpace/types.ts';
import { sum } from '../numerics/statistics.ts';
import type { Specification } from '../prior/prior.ts';
import { degreeOf } from '../prior/widths.ts';
import { atMost } from './moves/atMost.ts';
import { proposalOf } from './moves/proposal.ts';
import { startFromCurve } from './moves/starts.ts';
import type { Move } from './search.ts';

/** A column whose mean is this many standard deviations from zero may have an arbitrary zero, as kelvin does. */
const FAR_FROM_ZERO = 4;

/** A smoother that calls this share of a column's spread noise may have missed its turns. */
const OVERSMOOTHED = 0.25;

/** The problems for these rows, each on as many of them as the search can afford. `earlier` ones lend their origins. */
export function problemsFor(
  dataset: Dataset,
  options: PrepareOptions,
  specification: Specification,
  work: Meter,
  earlier: Problem[] = [],
  rows?: number,
): Problem[] {
  const { read, space } = specification;
  if (read)
    return [knownStartProblem(prepare(dataset, { ...options, bridgesGaps: true }), specification, work)];
  const smoothed = prepare(dataset, { ...options, map: space.map });
  // With only a few rows to a turn, the smoother can take a short table's signal for noise, and a fit from there finds nothing.
  const isDoubted =
    smoothed.data.times.length <= SCREENED_ROWS &&
    dataset.variables.some((_, m) => smoothed.columns[m].noise > OVERSMOOTHED * smoothed.columns[m].scale);
  const curves = isDoubted
    ? [smoothed, prepare(dataset, { ...options, map: smoothed.map, interpolates: true })]
    : [smoothed];
  const centring = centringOf(smoothed, specification);
  const centred = centring && (earlier.find(({ prior }) => prior.origins)?.prior.origins ?? centring.origins);
  const origins = !centring ? [undefined] : centring.isArbitrary ? [centred] : [centred, undefined];
  return curves.flatMap((prepared) =>
    origins.map((origin) => {
      const problem = problemOf(prepared, specification, work, origin);
      return { ...problem, data: partOf(problem.data, rows ?? workingRows(problem)) };
    }),
  );
}

/**
 * A column far from zero may have an arbitrary zero. About its own middle a short law stays short, and the
 * terms stay distinct, so that is tried too if the library holds all that a shift would bring. A position that
 * never nears its zero is taken to have an arbitrary one: a falling ball is no spring tied to the ground.
 */
function centringOf(
  { dataset, segments, order }: Prepared,
  { space: { library }, terms = {} }: Specification,
) {
  if (Object.keys(terms).length > 0 || !library.terms.some((term) => degreeOf(term) === 0)) return undefined;
  const names = [...dataset.variables, ...dataset.inputs];
  let isArbitrary = false;
  const origins = library.symbols.map((symbol) => {
    const c = names.indexOf(symbol);
    const columns = c < 0 ? [] : segments.map(({ columns }) => columns[c]);
    const { mean, spread } = describeColumn(columns);
    const isClear =
      order > 1 &&
      c < dataset.variables.length &&
      columns.every((values) => values.every((value) => !(value / mean < 2 * NEAR_ZERO)));
    isArbitrary ||= isClear && spread > 0;
    return (isClear || Math.abs(mean) > FAR_FROM_ZERO * spread) && spread > 0 ? mean : 0;
  });
  return origins.some(Boolean) ? { origins, isArbitrary } : undefined;
}

/** A shape is always about zero, so a law that has one is often shorter when its powers are too. */
export const dropOrigins = (problems: Problem[]): Move<Fit> => ({
  stage: 'Choosing terms',
  isWanted: ({ problem, law }) => problem.prior.origins !== undefined && law.terms.some(({ form }) => form),
  propose({ problem: centred, law, path }) {
    const problem = problems.find(({ prior, prepared }) => !prior.origins && prepared === centred.prepared);
    if (!problem) return [];
    const shapes = piecesOf(law).filter(({ term }) => term.form);
    const parts = partsOf(law).filter(({ source, index }) => index >= 0 && !source.form);
    const plain = [...problem.prior.library, ...problem.prior.further()].flatMap((term) => {
      const own = parts.filter(({ equation, name }) => equation === term.equation && name === term.name);
      return own.length > 0 ? { term, coefficient: sum(own.map(({ value }) => value)), constants: [] } : [];
    });
    return [proposalOf({ problem, law: withPieces(law, [...plain, ...shapes]), path })];
  },
});

type Order = 2 | 3;

/** The specification for a map, or for a higher order. Undefined where these columns allow none. */
export type OtherKind = (kind: { map?: true; order?: Order }) => Specification | undefined;

/** Tries a map for rows that jump about, and the next order for an oscillation that too few columns explain. */
export function changeKind(otherKind: OtherKind, rows: number): Move<Fit> {
  return atMost(1, {
    stage: 'Trying other kinds of model',
    *propose(from) {
      const { prepared, work } = from.problem;
      const { dataset, scatters, segments, order } = prepared;
      const isRough = dataset.variables.some(
        (_, m) => describeColumn(segments.map(({ columns }) => columns[m])).roughness > 1,
      );
      // One column's oscillation can also be put down to a delay, or to a force that varies in time, which explains nothing.
      const isForced = dataset.variables.length === 1 && !isAutonomous(from.law);
      const kinds = [
        ...(order === 1 && isRough && explainedBy(from).some((share) => share < CLOSE)
          ? [{ map: true as const }]
          : []),
        ...(dataset.variables.length * order <= 2 &&
        (isForced || (hasPattern(from) && !from.law.noise.wander))
          ? [{ order: (order + 1) as Order }]
          : []),
      ];
      for (const kind of kinds) {
        const specification = otherKind(kind);
        const problems =
          specification &&
          attempt(() => problemsFor(dataset, { ...kind, scatters }, specification, work, [], rows));
        for (const problem of Array.isArray(problems) ? problems : []) {
          // Only laws of the same values can be compared.
          if (problem.data.times.length === from.problem.data.times.length)
            yield* startFromCurve({ ...problem, isOutside: true });
        }
      }
    },
  });
}
