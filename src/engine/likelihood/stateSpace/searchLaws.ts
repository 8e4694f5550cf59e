// From prepared rows to the best law on offer: the library's terms, any typed ones, and the catalogue.
import type { TypedModel } from '../../law/typed/read.ts';
import { InputError } from '../../errors.ts';
import { type Expression, TIME } from '../../expression/syntax.ts';
import { catalogueForms, type Form, plainForm, termOf, typedForm } from '../../prior/forms.ts';
import { centredLibrary, powersOf, termDegree } from '../../law/library.ts';
import { equationOf, type ModelSpace } from '../../law/model.ts';
import { widerSpace } from '../../prior/widen.ts';
import type { Box } from '../../numerics/box.ts';
import type { Angle } from '../../dataset/angles.ts';
import { describeColumn } from '../../dataset/columns.ts';
import { pickRanges, rangesOf } from '../../dataset/measurements.ts';
import type { Prepared } from '../../dataset/prepare.ts';
import { FAR_FROM_ZERO, NEAR_ZERO, SHAPE_COST } from '../../thresholds.ts';
import { termCosts } from '../../prior/costs.ts';
import { isBetter } from './climb.ts';
import { identify, type WarmStart } from './identify.ts';
import { workingPart } from './parts.ts';
import { type AllowedTerms, problemOf, repeatsSwitch } from './problem.ts';
import { type Law, operandsOf, type Searched, searchedOf } from './searched.ts';
import { searchShapes } from './shapes/search.ts';
import type { Problem } from './types.ts';

/** What may go in the equations. */
export interface Offer {
  space: ModelSpace;
  terms?: AllowedTerms;
  /** For each equation, typed terms that hold unknown constants. */
  typed?: Expression[][];
  /** Whether the catalogue is on offer too. If not, it is only tried before settling. */
  automatic?: boolean;
  angles?: Angle[];
  /** Where a run can start, if that is known. */
  reach?: Box;
  /** Given if the library ends with each equation of a typed model, which is forced in. */
  model?: TypedModel;
}

/** The best model of a library. `other` is the best about the other origin, where two were tried. */
export interface InLibrary {
  best: Searched;
  other?: Searched;
  /** Other values of a typed model's constants that fit about as well, each with its path. */
  mirrors?: { values: number[]; path: Float64Array }[];
}

/** `warm` is an earlier answer to the same offer. */
export function searchLibrary(
  prepared: Prepared,
  offer: Offer,
  warm?: InLibrary,
  onStep?: () => void,
): InLibrary {
  const centred = centredSpace(prepared, offer);
  const spaces = centred?.isArbitrary
    ? [centred.space]
    : centred
      ? [centred.space, offer.space]
      : [offer.space];
  const [first, second] = spaces.map((space) => {
    const part = workingPart(problemOf(prepared, space, offer));
    const earlier = [warm?.best, warm?.other].find(
      (each) => each && `${each.problem.space.library.origins}` === `${space.library.origins}`,
    );
    const found = identify(part, earlier?.found.fit ?? fromWholeRuns(part), onStep);
    return found && searchedOf(part, found);
  });
  if (!first) throw new InputError('The measurements are too large to fit. Use larger units.');
  return second && isBetter(second.found.fit, first.found.fit)
    ? { best: second, other: first }
    : { best: first, other: second };
}

/**
 * A column far from zero may have an arbitrary zero. About its own middle a short law stays short, and the
 * terms stay distinct, so that is tried too if the library holds all that a shift would bring. A position that
 * never nears its zero is taken to have an arbitrary one: a falling ball is no spring tied to the ground.
 */
function centredSpace(
  { dataset, segments, order }: Prepared,
  { space, terms = {} }: Offer,
): { space: ModelSpace; isArbitrary: boolean } | undefined {
  const { symbols } = space.library;
  if (Object.keys(terms).length > 0 || !space.library.terms.some((term) => termDegree(term) === 0))
    return undefined;
  const names = [...dataset.variables, ...dataset.inputs];
  let isArbitrary = false;
  const origins = symbols.map((symbol) => {
    const c = names.indexOf(symbol);
    const columns = c < 0 ? [] : segments.map(({ columns }) => columns[c]);
    const { mean, spread } = describeColumn(columns);
    const isClear =
      order === 2 &&
      c < dataset.variables.length &&
      columns.every((values) => values.every((value) => !(value / mean < 2 * NEAR_ZERO)));
    isArbitrary ||= isClear && spread > 0;
    return (isClear || Math.abs(mean) > FAR_FROM_ZERO * spread) && spread > 0 ? mean : 0;
  });
  return origins.some(Boolean)
    ? { space: { ...space, library: centredLibrary(space.library, origins) }, isArbitrary }
    : undefined;
}

/** A variable that a run lacks has no curve to start from. The model of the other runs can find its path. */
function fromWholeRuns(problem: Problem): WarmStart | undefined {
  const { data, sensors } = problem;
  const ranges = rangesOf(data);
  const whole = ranges.filter(([from, to]) => {
    const weights = data.weights.subarray(from * sensors.length, to * sensors.length);
    return sensors.every((_, m) => weights.some((weight, cell) => weight > 0 && cell % sensors.length === m));
  });
  return whole.length > 0 && whole.length < ranges.length
    ? identify({ ...problem, data: pickRanges(data, whole) })?.fit
    : undefined;
}

interface BeyondOptions {
  /** Whether the catalogue and the next degrees are on offer, besides any typed terms. */
  everything: boolean;
  hint?: Law;
  onRound?(): void;
}

/** The best model once more than the library's plain terms are on offer. */
export function searchBeyond(
  prepared: Prepared,
  offer: Offer,
  base: Searched,
  { everything, hint, onRound }: BeyondOptions,
): Searched {
  const { space, prior } = base.problem;
  const { symbols, terms } = space.library;
  const operands = operandsOf(base, offer.angles);
  const typed = new Map(
    (offer.typed ?? []).flat().map((term) => [
      term,
      typedForm(
        term,
        operands.filter(({ name }, i) => symbols.includes(name) === i < symbols.length),
      ),
    ]),
  );
  const shapes = everything
    ? catalogueForms(operands.slice(0, -1), symbols.includes(TIME) ? undefined : operands.at(-1))
    : () => [];
  const wider = widerSpace(space);
  const costs = termCosts(wider);
  const further = wider.library.terms.flatMap((term, j) =>
    everything && j >= terms.length && powersOf(term, symbols)
      ? { ...plainForm(term), cost: costs[j] + SHAPE_COST }
      : [],
  );
  const isSwitched = prepared.columns.some(({ isSwitch }) => isSwitch);
  const formsFor = (e: number): Form[] => {
    // An equation that is known in full, such as x' = v, takes nothing more.
    const isKnown = base.problem.known.some((value, index) => value !== 0 && equationOf(space, index) === e);
    if (isKnown && !prior.costs.subarray(e * terms.length, (e + 1) * terms.length).some(Number.isFinite))
      return [];
    const all = [...(offer.typed?.[e] ?? []).map((term) => typed.get(term)!), ...further, ...shapes(e)];
    return isSwitched ? all.filter((form) => !repeatsSwitch(prepared, termOf(form))) : all;
  };
  return searchShapes(base, {
    formsFor,
    coarse: offer.model ? base.problem.data : prepared.coarse,
    hint,
    onRound,
  });
}
