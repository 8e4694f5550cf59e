// The grammar of composed terms. A term is a product of up to three factors. A factor is a symbol, one over it, or a
// shape of an argument. An argument is a symbol, a mix of symbols, or a delayed symbol.
//
// It is too large to list. So only the terms nearest to a law are made: those that take the least further description,
// given the terms that the law has already.
import { factorsOf } from '../expression/build.ts';
import type { Piece, Term } from '../law/law.ts';
import { log } from '../numerics/math.ts';
import { remembered } from '../numerics/memo.ts';
import { sum } from '../numerics/statistics.ts';
import { CATALOGUE, type Extent, lag, type Shape } from './catalogue.ts';
import { COSTS } from './costs.ts';
import { mixedOperands, type Scenery } from './operands.ts';
import {
  type Core,
  coreOf,
  coresOf,
  costOfRecipe,
  type Factor,
  isVarying,
  type Operand,
  plainCoresOf,
  type Recipe,
  recipeOf,
  shapeTerm,
  SUITS,
} from './shapes.ts';

const MOST_FACTORS = 3;

/** A symbol may be an angle in degrees if it takes both signs, spans at least so many, and stays within so many. */
const DEGREES = { least: 20, most: 1080 };

/** The most mixes of starting values that one term is tried at. */
export const MOST_STARTS = 800;

/** What the data offer for delays: the times of a run, and the shortest lag of each symbol that can have one. */
export interface Memory {
  run: Extent;
  shortest: Map<string, number>;
}

/** Gives an equation's composed terms near a law's `pieces`, for as long as all their starts together stay within `most`. */
export type Parts = (equation: number, pieces: Piece[], most: number) => Term[];

const isOfOneSymbol = ({ expression, domain }: Shape) => domain !== 'time' && !/\b[yt]\b/.test(expression);

const SELF: Shape = { name: 'delay', expression: 'x', domain: 'any', cost: 0, timesItself: true };

/** The shape of a symbol at an earlier time, or that times the same delayed symbol. */
function delayed(shape: Shape, operand: Operand, { run, shortest }: Memory, isSquared = false): Core {
  const expression = (isSquared ? `x*(${shape.expression})` : shape.expression).replace(/\bx\b/g, 'x(t-d)');
  const constants = { ...shape.constants, d: () => lag(run, shortest.get(operand.name)!) };
  const cost = shape.cost + COSTS.delay;
  return coreOf({ ...shape, expression, constants, cost, sumOf: undefined, timesItself: true }, [operand]);
}

export function partsOf(scenery: Scenery, all: Operand[], clock?: Operand, memory?: Memory): Parts {
  const symbols = all.filter(isVarying);
  const { sums, products } = mixedOperands(scenery, symbols);
  const multipliers = symbols.map((operand) => ({ operand, isInverse: false }));
  const divisors = symbols.filter(SUITS.positive).map((operand) => ({ operand, isInverse: true }));
  const degrees = symbols
    .filter(
      (each) =>
        !each.inDegrees &&
        SUITS.signed(each) &&
        each.high - each.low > DEGREES.least &&
        each.size < DEGREES.most,
    )
    .map((each) => ({ ...each, inDegrees: true }));
  const delayable = symbols.filter(({ name }) => memory?.shortest.has(name));

  /** A shape of every argument that is no plain symbol. */
  const ofArguments = remembered((shape: Shape): Core[] =>
    isOfOneSymbol(shape) ? coresOf(shape, shape.takes === 'mixes' ? [...sums, ...products] : sums) : [],
  );
  const ofDelays = remembered((shape: Shape): Core[] =>
    !isOfOneSymbol(shape)
      ? []
      : delayable
          .filter(SUITS[shape.domain])
          .flatMap((operand) => [
            delayed(shape, operand, memory!),
            ...(shape.timesItself && shape !== SELF ? [delayed(shape, operand, memory!, true)] : []),
          ]),
  );
  const ofSymbols = remembered((shape: Shape) => plainCoresOf(shape, symbols, clock));

  const isAllowed = ({ cores, factors }: Recipe) =>
    cores.length + factors.length <= MOST_FACTORS &&
    factors.every(
      ({ operand, isInverse }) =>
        cores.every(
          ({ shape, chosen }) => chosen[0].name !== operand.name || (shape.timesItself && !isInverse),
        ) && !factors.some((other) => other.operand.name === operand.name && other.isInverse !== isInverse),
    );
  const multiples = (core: Core): Recipe[] => {
    const singles = multipliers.map((factor) => [factor]);
    // The catalogue has y²/x already, and x²/(x+y) is x less x·y/(x+y).
    const doubles = core.shape.isDivisor
      ? multipliers.flatMap((second, j) => multipliers.slice(0, j).map((first) => [first, second]))
      : [];
    return [[], ...singles, ...doubles].map((factors) => ({ cores: [core], factors }));
  };
  const fresh = [
    ...CATALOGUE.flatMap((shape) => [
      ...(shape.isRare || shape.isDivisor ? ofSymbols(shape) : []),
      ...(shape.takes ? ofArguments(shape) : []),
      ...(shape.domain === 'angle' ? coresOf(shape, degrees) : []),
      ...(shape.isFeedback ? ofDelays(shape) : []),
    ]),
    ...ofDelays(SELF),
  ].flatMap(multiples);
  const modulators = CATALOGUE.filter(({ modulates }) => modulates).flatMap(ofSymbols);
  const mixed = CATALOGUE.filter(({ takes }) => takes).flatMap(ofArguments);

  /** What one change makes of a term: another argument or shape, one more factor, or one less. */
  function changesOf(piece: Piece): { held: Recipe; changed: Recipe[] } | undefined {
    const held = heldRecipe(piece, multipliers);
    if (!held) return undefined;
    const { cores, factors } = held;
    const changed = [
      ...cores.flatMap(({ shape, chosen }, c) =>
        [
          ...ofArguments(shape),
          ...ofDelays(shape),
          ...[...modulators, ...mixed].filter((other) => other.chosen[0].name === chosen[0].name),
        ].map((core) => ({ cores: cores.with(c, core), factors })),
      ),
      ...[...multipliers, ...divisors].map((factor) => ({ cores, factors: [...factors, factor] })),
      ...[...modulators, ...ofDelays(SELF)].flatMap((core) => [
        { cores: [...cores, core], factors },
        // A factor may itself have been standing in for the shape.
        ...factors.map((_, f) => ({ cores: [...cores, core], factors: factors.toSpliced(f, 1) })),
      ]),
      ...cores.map((_, c) => ({ cores: cores.toSpliced(c, 1), factors })),
      ...factors.map((_, f) => ({ cores, factors: factors.toSpliced(f, 1) })),
    ];
    return { held, changed: changed.filter(({ cores }) => cores.length > 0 && cores.length < MOST_FACTORS) };
  }

  return (equation, pieces, most) => {
    const changes = pieces.flatMap((piece) => {
      const { held, changed = [] } = changesOf(piece) ?? {};
      if (!held) return [];
      // A shape that another equation has is likely here too, with any factor.
      const recipes = piece.term.equation === equation ? changed : held.cores.flatMap(multiples);
      return recipes.map((recipe) => ({ recipe, price: priceOf(recipe) - Math.max(0, costOfRecipe(held)) }));
    });
    const terms = new Map<number, Term>();
    let left = 0;
    // Each kind has its half, or the changes to a long imitation would crowd out the term that it imitates.
    for (const offers of [changes, fresh.map((recipe) => ({ recipe, price: priceOf(recipe) }))]) {
      left += most / 2;
      for (const { recipe } of offers
        .filter(({ recipe }) => isAllowed(recipe))
        .sort((a, b) => a.price - b.price)) {
        const starts = Math.min(MOST_STARTS, startCount(recipe));
        const term = starts <= left && shapeTerm(equation, recipe);
        if (!term || terms.has(term.key)) continue;
        terms.set(term.key, term);
        left -= starts;
      }
    }
    return [...terms.values()];
  };
}

/** Saying which of its starts is meant is part of a term's description. */
const priceOf = (recipe: Recipe) => costOfRecipe(recipe) + 2 * log(startCount(recipe));

const startCount = ({ cores }: Recipe) =>
  cores.flatMap(({ trials }) => trials).reduce((count, { starts }) => count * starts.length, 1);

/** A term's recipe, with each constant starting from the value that it has. Undefined if it is not of the grammar. */
function heldRecipe({ term, constants }: Piece, multipliers: Factor[]): Recipe | undefined {
  const recipe = recipeOf(term);
  if (!recipe) {
    const factors = factorsOf(term.expression).map((part) =>
      multipliers.find(({ operand }) => part.kind === 'name' && part.name === operand.name),
    );
    return factors.every((factor) => factor !== undefined) ? { cores: [], factors } : undefined;
  }
  const cores = recipe.cores.map((core, c) => {
    const first = sum(recipe.cores.slice(0, c).map(({ trials }) => trials.length));
    return {
      ...core,
      // The screen knows a shape's values by its operands, and these have other starts.
      form: { ...core.form, operands: [...core.form.operands] },
      trials: core.trials.map((trial, k) => ({ ...trial, starts: [constants[first + k]] })),
    };
  });
  return { cores, factors: recipe.factors };
}
