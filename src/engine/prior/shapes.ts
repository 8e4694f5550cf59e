// A term with shapes is a product: some plain factors, times one or two shapes of the catalogue, each of an operand.
// It costs what it takes to say which they are, so one term has one cost, however the search came by it.
import { NEAR_ZERO } from '../dataset/columns.ts';
import { mentions, named, namesIn, number, over, productOf, substitute, times } from '../expression/build.ts';
import { parseExpression } from '../expression/parse.ts';
import { printExpression } from '../expression/print.ts';
import { type Expression, TIME } from '../expression/syntax.ts';
import { delaysIn } from '../law/delays.ts';
import { type Form, type Template, type Term, termOf } from '../law/law.ts';
import { ownFormOf } from '../law/termValues.ts';
import { log } from '../numerics/math.ts';
import { remembered } from '../numerics/memo.ts';
import { sum } from '../numerics/statistics.ts';
import { CATALOGUE, type Domain, type Extent, lag, type Shape, type Trial } from './catalogue.ts';
import { COSTS } from './costs.ts';

/** What a shape is of, as the data show it: a symbol, time, or a mix of symbols. */
export interface Operand extends Extent {
  name: string;
  expression: Expression;
  /** What it takes to say which one it is. */
  cost: number;
  /** Whether it is an angle in degrees. */
  inDegrees: boolean;
}

/** A shape of some operands. All its multiples share this, in every equation. */
export interface Core {
  shape: Shape;
  chosen: Operand[];
  form: Form;
  trials: Trial[];
  cost: number;
}

/** A symbol, or one over it. */
export interface Factor {
  operand: Operand;
  isInverse: boolean;
}

export interface Recipe {
  cores: Core[];
  factors: Factor[];
}

export const SUITS: Record<Domain, (extent: Operand) => boolean> = {
  any: () => true,
  signed: ({ low, high, size }) => low < -NEAR_ZERO * size && high > NEAR_ZERO * size,
  // Far from zero, these shapes are straight lines.
  amount: ({ low, size }) => low > -NEAR_ZERO * size && low < (1 - 2 * NEAR_ZERO) * size,
  positive: ({ low, size }) => low > 0 && low < (1 - 2 * NEAR_ZERO) * size,
  angle: ({ low, high, step, inDegrees }) => inDegrees || (high - low < 200 && step < 1),
  time: () => false,
};

const templateOf = remembered(({ expression, constants = {} }: Shape): Template => {
  const parsed = parseExpression(expression);
  return {
    expression: parsed,
    inputs: ['x', 'y'].filter((name) => mentions(parsed, name)),
    constants: Object.keys(constants),
  };
});

/**
 * A shape that is drawn from zero shows little of its bend if its symbol stays far from there, and would stand in for a line. So
 * its odds are in proportion to the share of the way from zero that the data cover.
 */
const straightness = ({ domain }: Shape, { low, high, size, expression }: Operand) =>
  (domain === 'amount' || domain === 'positive') && expression.kind === 'name'
    ? 2 * log(Math.max(1, size / (high - low)))
    : 0;

/** The trials of a shape of one operand are given the `other` extent in place of a second one's. */
export function coreOf(shape: Shape, chosen: Operand[], other: Extent = chosen[1]): Core {
  const operands = chosen.map(({ expression, inDegrees }) =>
    times(number(shape.domain === 'angle' && inDegrees ? Math.PI / 180 : 1), expression),
  );
  return {
    shape,
    chosen,
    form: { template: templateOf(shape), operands, factor: undefined },
    trials: Object.values(shape.constants ?? {})
      .map((trialFor) => trialFor(chosen[0], other))
      .map((trial) => ({ ...trial, choices: trial.starts.length })),
    cost: shape.cost + chosen[0].cost + straightness(shape, chosen[0]),
  };
}

/** The shape of each operand, or pair of them, that suits it. */
export function coresOf(shape: Shape, operands: Operand[]): Core[] {
  const suited = operands.filter(SUITS[shape.domain]);
  if (templateOf(shape).inputs.length === 1) return suited.map((first) => coreOf(shape, [first]));
  return suited.flatMap((first, i) =>
    (shape.secondDomain
      ? operands.filter(SUITS[shape.secondDomain]).filter((each) => each !== first)
      : suited.filter((_, j) => j > i || (j < i && shape.isOrdered))
    ).map((second) => coreOf(shape, [first, second])),
  );
}

/** The shape of each symbol that suits it, or of the clock if it is a shape of time. */
export function plainCoresOf(shape: Shape, symbols: Operand[], clock?: Operand): Core[] {
  if (shape.domain === 'time') return clock ? [coreOf(shape, [clock])] : [];
  return shape.onlyMixed ? [] : coresOf(shape, symbols);
}

/** A shape's odds are shared among the operands that it could take, and half as much among its multiples. */
export function costOfRecipe({ cores, factors }: Recipe): number {
  const isSlight = ({ shape, chosen }: Core) =>
    shape.domain === 'angle' &&
    factors.length + cores.length + chosen.length > 2 &&
    chosen.every(({ low, high, inDegrees }) => !inDegrees && high - low < Math.PI);
  return (
    sum(cores.map((core) => core.cost + (isSlight(core) ? COSTS.slightWave : 0))) +
    sum(factors.map(({ operand }) => operand.cost)) +
    2 * log(2) * (factors.length + cores.length - 1)
  );
}

const recipes = new WeakMap<Form, Recipe>();

/** Undefined for a plain term. */
export const recipeOf = ({ form }: Term): Recipe | undefined => form && recipes.get(form);

const byName = (a: string, b: string) => Number(a > b) - Number(a < b);

const operandsOf = ({ chosen }: Core) => ` of ${chosen.map(({ name }) => name)}`;
const nameOfCore = (core: Core) => core.shape.expression + operandsOf(core);

export function shapeTerm(equation: number, recipe: Recipe): Term {
  const cores = recipe.cores.toSorted((a, b) => byName(nameOfCore(a), nameOfCore(b)));
  const factors = recipe.factors
    .toSorted((a, b) => byName(a.operand.name, b.operand.name))
    .map(({ operand: { expression }, isInverse }) => (isInverse ? over(number(1), expression) : expression));
  const factor = factors.length > 0 ? productOf(factors) : undefined;
  const by = factor ? printExpression(factor) : '1';
  // Each equation has constants of its own.
  const name = `${cores.map(nameOfCore).join(' by ')} by ${by} in ${equation}`;
  const own = cores.map(({ trials, form, chosen }, c) =>
    trials.map(({ starts, choices, low, high, isUniform }, k) => {
      const label = form.template.constants[k];
      return {
        name: `${label}${c} of ${name}`,
        label,
        low,
        high,
        starts,
        choices,
        isUniform,
        blur: chosen[0].step,
      };
    }),
  );
  const shaped = productOf(
    cores.map(({ form: { template, operands } }, c) =>
      substitute(template.expression, (each) => {
        const constant = own[c][template.constants.indexOf(each)];
        return constant ? named(constant.name) : operands[template.inputs.indexOf(each)];
      }),
    ),
  );
  const constants = own.flat();
  const [first] = cores;
  const { template, operands } = cores.length > 1 ? ownFormOf(shaped, constants) : first.form;
  const form = { template, operands, factor };
  recipes.set(form, { cores, factors: recipe.factors });
  const atomOf = (part: string) =>
    part === '1'
      ? by
      : part === 'x' && !factor
        ? first.chosen[0].name
        : `${part}${operandsOf(first)} by ${by}`;
  const parts =
    cores.length > 1 ? [cores.map(nameOfCore).join()] : (first.shape.sumOf ?? [first.shape.expression]);
  return termOf(equation, factor ? times(factor, shaped) : shaped, {
    constants,
    name: constants.length > 0 ? name : undefined,
    cost: costOfRecipe(recipe),
    form,
    atoms: constants.length > 0 ? parts.map(atomOf) : undefined,
  });
}

/** The same term in another equation, with the same constants. */
export function sharedWith(term: Term, equation: number): Term {
  return termOf(equation, term.expression, term);
}

export const isVarying = ({ low, high }: Extent): boolean => high > low;

/** The common shapes of every operand that suits them, alone and times a variable, for each of the equations. */
export function catalogueTerms(symbols: Operand[], clock: Operand | undefined, equations: number[]): Term[] {
  const varying = symbols.filter(isVarying);
  const cores = CATALOGUE.flatMap((shape) => (shape.isRare ? [] : plainCoresOf(shape, varying, clock)));
  return cores.flatMap((core) =>
    equations.flatMap((equation) => {
      const { shape, chosen } = core;
      // With many symbols, or a long list of frequencies, only the equation's own variable multiplies a shape.
      const others = varying.filter(
        (each) =>
          !shape.secondDomain &&
          (each === symbols[equation] || (varying.length <= 4 && shape.domain !== 'time')),
      );
      const inverses =
        shape.domain === 'angle' && chosen.length === 1
          ? others.filter((each) => each !== chosen[0] && SUITS.positive(each))
          : [];
      const factors: Factor[] = [
        ...others
          .filter((each) => each !== chosen[0] || shape.timesItself)
          .map((operand) => ({ operand, isInverse: false })),
        ...inverses.map((operand) => ({ operand, isInverse: true })),
      ];
      return [[], ...factors.map((factor) => [factor])].map((factors) =>
        shapeTerm(equation, { cores: [core], factors }),
      );
    }),
  );
}

/** A typed term with unknown constants. Nothing says what they mean, so they are tried at every size that the data suggest. */
export function typedTerm(equation: number, expression: Expression, operands: Operand[]): Term {
  const names = [...new Set(namesIn(expression).map(({ name }) => name))];
  const used = operands.filter(({ name }) => names.includes(name));
  const trials = used.flatMap((operand) =>
    CATALOGUE.filter(
      ({ domain, isRare }) => !isRare && (domain === 'time') === (operand.name === TIME),
    ).flatMap((shape) =>
      Object.values(shape.constants ?? {}).flatMap((trial) => trial(operand, operand).starts),
    ),
  );
  const starts = [...new Set([0.5, 1, 1.5, 2, 3, -1, ...trials])].sort((a, b) => a - b);
  const blur = Math.min(...used.map(({ step }) => step));
  const lags = delaysIn(expression).map(({ lag }) => lag);
  const constants = names
    .filter((name) => !used.some((operand) => operand.name === name))
    .map((name) =>
      lags.some((each) => mentions(each, name))
        ? { name, label: name, ...lag(operands.at(-1)!, 0) }
        : { name, label: name, starts, low: -Infinity, high: Infinity, blur },
    );
  return termOf(equation, expression, { constants });
}
