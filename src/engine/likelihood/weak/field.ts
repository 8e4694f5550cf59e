import { type Frame, type Law, piecesOf, plainPiece } from '../../law/law.ts';
import { remembered } from '../../numerics/memo.ts';
import { constantWidth } from '../../prior/widths.ts';
import type { Regression, RegressionFit, Weighed } from '../quadratic/regression.ts';
import { type TermFilter, weakTerms } from './costs.ts';
import { evidenceOf, type WeakEvidence } from './evidence.ts';
import { type Level, levelsOf, roundingOf } from './noise.ts';
import { type Placed, shapesOf, weakTermOf } from './placed.ts';
import { ProfileRows } from './profileRows.ts';
import type { PatchRows } from './rows.ts';
import type { WeakLibrary } from './terms.ts';
import { wellPosedTest } from './wellPosed.ts';
import { momentsAbout } from './whiten.ts';

interface WeakWeighing extends WeakEvidence {
  /** The terms on offer that vary in space. */
  places: Placed[];
  /** A term for each column: the plain terms, the `places`, and then each of those again for each of its constants. */
  library: WeakLibrary;
  /** Whether the prior allows these coefficients. */
  isPossible(coefficients: Float64Array): boolean;
}

export type WeakWeighed = Weighed<WeakWeighing>;
export type WeakFit = RegressionFit<WeakWeighing>;

/** The terms of a fit that vary in space. */
export const heldPlaces = ({ law, weighing }: WeakFit): Placed[] =>
  weighing.places.filter(({ term }) => law.terms.some(({ key }) => key === term.key));

/** A field made ready for fitting: a library on its rows. */
export interface WeakField {
  library: WeakLibrary;
  rows: PatchRows[];
  levels: Level[];
  isAllowed: TermFilter;
  frame: Frame;
  /** One equation's rows, with these terms on offer beside the plain ones. */
  on(equation: number, places: Placed[]): Regression<WeakWeighing>;
}

export function weakField(
  library: WeakLibrary,
  rows: PatchRows[],
  isAllowed: TermFilter = () => true,
): WeakField {
  const count = library.terms.length;
  const patches = rows.map(({ patch }) => patch);
  const levels = levelsOf(patches);
  const isRounded = levels.map(({ leastNoise }, v) => roundingOf(patches, v) > leastNoise);
  const isWellPosed = library.variables.map((_, e) => wellPosedTest(library, rows, e));
  const { frame, terms } = weakTerms(library, levels, isAllowed);
  const maker = new ProfileRows(library, rows, true);

  /** A term's own column, and then how the rate changes with each of its constants. */
  const columnsOf = remembered((placed: Placed) => {
    const { kind, coefficient, constants } = placed;
    const term = weakTermOf(library, placed);
    return shapesOf(kind.profile, constants).map((shaped, n) => ({
      term,
      byPatch: maker.columnsOf(kind.carrier, shaped, n > 0 ? coefficient : 1),
    }));
  });

  function weigh(equation: number, offered: Placed[], centre: Float64Array, wide: Law): WeakWeighing {
    const pieces = piecesOf(wide).slice(count);
    const places = offered.map((placed, n) =>
      pieces[n].coefficient ? { ...pieces[n], kind: placed.kind } : placed,
    );
    const each = places.map(columnsOf);
    const added = [...each.map(([own]) => own), ...each.flatMap(([, ...slopes]) => slopes)];
    const wider = { ...library, terms: [...library.terms, ...added.map(({ term }) => term)] };
    const extended = (columns: Float64Array[], p: number, version: number) =>
      columns.toSpliced(count, 0, ...added.map(({ byPatch }) => byPatch[p][version]));
    const widerRows = rows.map((own, p) => ({
      ...own,
      columns: extended(own.columns, p, 0),
      draws: own.draws.map((draw, d) => extended(draw, p, d + 1)),
    }));
    const moments = momentsAbout(wider, widerRows, equation, centre, levels);
    const evidence = evidenceOf(wider, moments, centre, isRounded[equation]);
    wide.constants.forEach((constant, k) => {
      evidence.widths[wide.terms.length + k] = constantWidth(constant, wide.values[wide.terms.length + k]);
    });
    const isPossible = (coefficients: Float64Array) =>
      library.order === 1 || isWellPosed[equation](wider.terms.slice(0, wide.terms.length), coefficients);
    return Object.assign(evidence, { places, library: wider, isPossible });
  }

  return {
    library,
    rows,
    levels,
    isAllowed,
    frame,
    on: (equation, places) => ({
      offered: [...terms[equation].map(plainPiece), ...places],
      weigh: (centre, wide) => weigh(equation, places, centre, wide),
    }),
  };
}
