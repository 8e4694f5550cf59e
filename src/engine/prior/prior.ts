// The terms that a search may use on some data, each with its cost.
import type { Angle } from '../dataset/angles.ts';
import { NEAR_ZERO } from '../dataset/columns.ts';
import { longestSpan } from '../dataset/gaps.ts';
import { type Measurements, medianStep } from '../dataset/measurements.ts';
import { directColumns, pointsAlong } from '../dataset/past.ts';
import type { Prepared } from '../dataset/prepare.ts';
import { mentions, minus, named, number } from '../expression/build.ts';
import { differentiate } from '../expression/differentiate.ts';
import { expand, monomial } from '../expression/expand.ts';
import { type Expression, TIME } from '../expression/syntax.ts';
import { withoutDelays } from '../law/delays.ts';
import { type Frame, type Piece, repriced, type Term, termOf, termsOf } from '../law/law.ts';
import { powersOf } from '../law/library.ts';
import type { ModelSpace } from '../law/model.ts';
import { chainOf } from '../law/order.ts';
import { TermValues } from '../law/termValues.ts';
import type { TypedModel } from '../law/typed/read.ts';
import type { Box } from '../numerics/box.ts';
import { square } from '../numerics/math.ts';
import { once, remembered } from '../numerics/memo.ts';
import { sum } from '../numerics/statistics.ts';
import { LONGEST_LAG } from './catalogue.ts';
import { COSTS, termCosts } from './costs.ts';
import { clockOperand, symbolOperands } from './operands.ts';
import { type Memory, type Parts, partsOf } from './parts.ts';
import { catalogueTerms, typedTerm } from './shapes.ts';
import { widerSpace } from './widen.ts';
import { degreeOf, type Sizer, sizerOf } from './widths.ts';

/** The terms that some equations may use, by name. An equation that is not listed may use any. */
export type AllowedTerms = Record<string, string[]>;

/** What the user says may go in the equations. */
export interface Specification {
  space: ModelSpace;
  terms?: AllowedTerms;
  /** For each equation, typed terms that hold unknown constants. */
  typed?: Expression[][];
  /** Whether the next degrees and the catalogue belong to the library. If not, they are outside it. */
  automatic?: boolean;
  angles?: Angle[];
  /** Where a run can start, if that is known. */
  reach?: Box;
  /** Given in a lab that knows its starts: the indices of the variables that it reads. */
  read?: number[];
  /** Given if every law has these equations, to which the library may add where they are open. */
  model?: TypedModel;
}

export interface Prior {
  /** The library's plain terms, and the sensors' drifts. */
  library: Term[];
  /** Plain terms beyond those: the next degrees, waves, and any that the user switched off. */
  further(): Term[];
  /** The terms with constants that the user typed. */
  typed(): Term[];
  /** The catalogue. Which shapes suit a variable is judged on the first path that is given. */
  shapes(path: Float64Array): Term[];
  /** Composed terms for an equation, near those that a law has, with at most so many starts in all. */
  parts(path: Float64Array, equation: number, pieces: Piece[], most: number): Term[];
  sizer: Sizer;
  /** What each symbol's powers are taken about, if not zero. */
  origins?: number[];
  /** Terms of the library that are left out, since they have no value at some of the data. */
  undefinedTerms: string[];
}

/** What the prior takes from the data: only sizes and ranges. */
interface Scene {
  prepared: Prepared;
  frame: Frame;
  data: Measurements;
  step: number;
  /** The typical size of each rate, and then of each sensor's drift. */
  rates: number[];
}

/** Terms are sized on about this many rows. */
const SIZED_ROWS = 300;

export function priorOf(specification: Specification, scene: Scene, origins?: number[]): Prior {
  const { space, automatic, model, angles = [] } = specification;
  const { prepared, frame, data } = scene;
  const values = new TermValues(...pointsAlong(scene, data.curve, SIZED_ROWS));
  const switches = prepared.dataset.inputs.filter(
    (_, i) => prepared.columns[prepared.dataset.variables.length + i].isSwitch,
  );
  // Any function of an input with two values is a line through them, and so repeats the plainer terms.
  const isNew = ({ expression }: Term) =>
    !switches.some((name) => mentions(differentiate(withoutDelays(expression), name), name));
  const isDefined = ({ expression }: Term) => Number.isFinite(sum(values.of(expression)));
  const centred = remembered((expression: Expression) => {
    const powers = origins && powersOf(expression, space.library.symbols);
    if (!powers) return undefined;
    const shifted = monomial(space.library.symbols, powers, origins);
    return { shifted, atoms: expand(shifted, space.library.symbols).map(({ name }) => name) };
  });
  const priced = (term: Term, cost: number): Term => {
    const { shifted, atoms } = centred(term.expression) ?? {};
    return shifted ? termOf(term.equation, shifted, { cost, atoms }) : repriced(term, cost);
  };
  const bends = remembered((expression: Expression) => {
    const column = values.of(expression);
    const [low, high] = [Math.min(...column), Math.max(...column)];
    return degreeOf(expression) > 2 && Math.min(-low, high) < square(NEAR_ZERO) * (high - low);
  });

  const roles = space.variables.map((_, e) => roleOf(specification, frame, prepared.order, e));
  const isListed = (term: Term) => roles[term.equation].allows?.(term.name) ?? isNew(term);
  const costs = termCosts(space);
  const own = termsOf(space).flatMap((term, index) => {
    if (!isListed(term)) return [];
    const made = priced(term, costs[index]);
    return automatic && bends(made.expression) ? repriced(made, made.cost + COSTS.bend) : made;
  });
  const library = [...own.filter(isDefined), ...driftsOf(specification, scene)];
  const operandsOn = (path: Float64Array) => {
    const scenery = { values: new TermValues(...pointsAlong(scene, path)), restarts: data.restarts };
    const names = frame.symbols.filter((name) => !frame.perRun?.some((each) => each.name === name));
    // A few long waits must not hide a forcing that the other rows are close enough to show.
    const step = Math.min(scene.step, medianStep(data));
    const clock = frame.symbols.includes(TIME) ? undefined : clockOperand(scenery, step);
    return { scenery, symbols: symbolOperands(scenery, names, angles), clock };
  };
  const open = roles.flatMap(({ isOpen }, e) => (isOpen && (automatic || !model) ? e : []));
  /** A term from beyond the library's own, as an equation may take it. */
  const beyond = (term: Term, isInside = automatic): Term[] => {
    const { isOpen, isKnown } = roles[term.equation];
    if (isKnown || !isNew(term)) return [];
    return [isOpen && isInside ? term : repriced(term, term.cost + (isOpen ? 0 : COSTS.untyped), true)];
  };
  let shapes: Term[] | undefined;
  let parts: Parts | undefined;

  return {
    library,
    origins,
    sizer: sizerOf(values, scene.rates, library),
    undefinedTerms: [...new Set(own.filter((term) => !isDefined(term)).map(({ name }) => name))],
    further: once(() => {
      const wider = widerSpace(space);
      const count = wider.library.terms.length;
      return termsOf(wider).flatMap((term, index) => {
        const isOwn = index % count < space.library.terms.length;
        const isWave = !isOwn && !powersOf(term.expression, space.library.symbols);
        if ((isOwn && isListed(term)) || roles[term.equation].holds?.(term.name) || (isWave && automatic))
          return [];
        const made = priced(
          term,
          termCosts(wider)[index] + (isWave || (automatic && !isOwn) ? COSTS.unasked : 0),
        );
        return isDefined(made) ? beyond(made, automatic && !isOwn) : [];
      });
    }),
    typed: once(() => {
      const { typed = [] } = specification;
      if (typed.flat().length === 0) return [];
      const { symbols, clock } = operandsOn(data.curve);
      const operands = clock ? [...symbols, clock] : symbols;
      return typed.flatMap((terms, e) => terms.map((term) => typedTerm(e, term, operands)));
    }),
    shapes(path) {
      if (shapes) return shapes;
      const { symbols, clock } = operandsOn(path);
      return (shapes = catalogueTerms(symbols, clock, open).flatMap((term) => beyond(term)));
    },
    parts(path, equation, pieces, most) {
      if (!open.includes(equation)) return [];
      if (!parts) {
        const { scenery, symbols, clock } = operandsOn(path);
        parts = partsOf(scenery, symbols, clock, memoryOf(specification, scene));
      }
      return parts(equation, pieces, most).flatMap((term) => beyond(term));
    },
  };
}

/** What the user said of one equation. */
interface Role {
  /** Whether the search may add to it, and whether it is true by definition, as x' = v is. */
  isOpen: boolean;
  isKnown: boolean;
  /** Given if only some of the library's terms may be added, and if some are there already. */
  allows?(name: string): boolean;
  holds?(name: string): boolean;
}

function roleOf({ space, model, terms = {} }: Specification, frame: Frame, order: number, e: number): Role {
  const { variables } = space;
  const measured = variables.length / order;
  if (model) {
    const { rate, isOpen } = model.equations[e];
    // Values that cancel nothing, to see which terms the equation already holds.
    const values = new Map(model.unknowns.map(({ name }, k) => [name, 1 + Math.sqrt(k + 2)]));
    const held = new Set(expand(rate, space.library.symbols, values).map(({ name }) => name));
    const isKnown = !isOpen && rate.kind === 'name' && frame.variables.includes(rate.name);
    return { isOpen, isKnown, holds: (name) => held.has(name), allows: (name) => isOpen && !held.has(name) };
  }
  if (e < variables.length - measured) return { isOpen: false, isKnown: true, allows: () => false };
  const lists = chainOf(variables, order, variables[e]).filter((name) => Object.hasOwn(terms, name));
  const listed = lists.flatMap((name) => terms[name]);
  return {
    isOpen: true,
    isKnown: false,
    ...(lists.length > 0 && { allows: (name) => listed.includes(name) }),
  };
}

/** A sensor's error may grow in proportion to time, unless time has lost its name to a column. A lab's clock starts again with each run, so there it cannot. */
function driftsOf({ model, reach }: Specification, { frame, data, prepared }: Scene): Term[] {
  if (model || reach || frame.map || frame.symbols.includes(TIME)) return [];
  const since = minus(named(TIME), number(data.times[0]));
  const { dataset, scatters, segments } = prepared;
  // Counts, and samples that are assayed one by one, come from no sensor whose zero could creep.
  const isAssayed = (name: string, m: number) =>
    scatters[m].kind !== 'even' ||
    segments.some(({ companions }) => companions?.some(({ of }) => of === name));
  return dataset.variables.flatMap((name, m) =>
    isAssayed(name, m)
      ? []
      : termOf(frame.variables.length + m, since, { name: `drift ${m}`, cost: COSTS.drift }),
  );
}

/**
 * The lags that a table can show. A lab's runs are too short for any. A variable's lag must be long enough for it to
 * move by half of its spread, or the delay would only stand in for a higher order.
 */
function memoryOf({ reach }: Specification, { prepared, frame, step, rates }: Scene): Memory | undefined {
  if (reach || frame.map || frame.symbols.includes(TIME)) return undefined;
  const span = longestSpan(prepared.segments);
  const variables = Array.from(directColumns(prepared), ([name, m]): [string, number] => [
    name,
    Math.max(2 * step, prepared.columns[m].scale / rates[frame.variables.indexOf(name)] / 2),
  ]);
  const inputs = prepared.dataset.inputs.map((name): [string, number] => [name, 0]);
  const shortest = new Map([...variables, ...inputs].filter(([, lag]) => lag < LONGEST_LAG * span));
  return { run: { low: 0, high: span, size: span, step }, shortest };
}
