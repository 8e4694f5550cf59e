// A puzzle's number is all that its link holds, so every draw here is frozen: changing a list, or the
// order of the draws, changes what released links mean.
import { Random } from '../numerics/random.ts';
import type { SettingsInput } from '../settings/types.ts';

export const LAST_PUZZLE = 999_999;

const VARIABLES = ['x', 'y', 'z'];

/** A coefficient in tenths, which keeps it exact, times a product of variables, in one variable's equation. */
type Term = [equation: number, tenths: number, factors: number[]];

/**
 * Builds a system from parts that cannot make it blow up. Take the energy E = Σ xᵢ² / wᵢ. A coupling only
 * moves energy between two variables, and far from the origin every variable loses more than it is fed.
 */
class Workshop {
  readonly random: Random;
  private readonly weights: number[];

  constructor(random: Random, size: number) {
    this.random = random;
    this.weights = Array.from({ length: size }, () => this.oneOf([2, 3, 4]));
  }

  oneOf<Item>(items: Item[]): Item {
    return items[this.random.below(items.length)];
  }

  /** Turns the plane of two variables, at a speed that is the product of the factors. */
  coupling(a: number, b: number, factors: number[]): Term[] {
    const strength = this.oneOf([-1, 1]) * this.oneOf(factors.length < 2 ? [3, 4, 5] : [2, 3]);
    return [
      [a, strength * this.weights[a], [b, ...factors]],
      [b, -strength * this.weights[b], [a, ...factors]],
    ];
  }

  friction(i: number): Term[] {
    return [[i, -this.oneOf([4, 5, 6, 7, 8, 9]), [i]]];
  }

  drag(i: number): Term[] {
    return [[i, -this.oneOf([3, 4, 5, 6]), [i, i, i]]];
  }

  /** Grows when small and shrinks when large. */
  pump(i: number): Term[] {
    return [[i, this.oneOf([6, 8, 10, 12]), [i]], ...this.drag(i)];
  }

  push(i: number): Term[] {
    return [[i, this.oneOf([-1, 1]) * this.oneOf([8, 10, 12, 15]), []]];
  }
}

function planarTerms(shop: Workshop): Term[] {
  const speeds = [[0], [1], [0, 0], [1, 1]];
  const couplings = shop.oneOf([
    [[]],
    [[], shop.oneOf(speeds)],
    [[], shop.oneOf(speeds)],
    [shop.oneOf(speeds)],
  ]);
  const [first, second] = shop.random.distinct(2, 2);
  return [
    ...couplings.flatMap((factors) => shop.coupling(0, 1, factors)),
    ...shop[shop.oneOf(['pump', 'pump', 'drag'] as const)](first),
    ...shop[shop.oneOf(['friction', 'friction', 'drag', 'pump'] as const)](second),
  ];
}

function spatialTerms(shop: Workshop): Term[] {
  const [a, b, c] = shop.random.distinct(3, 3);
  return [
    ...shop.coupling(a, b, [shop.oneOf([a, b, c])]),
    ...shop.coupling(b, c, shop.oneOf([[], [], [], [b], [c]])),
    ...[a, b, c].flatMap((i) => shop.friction(i)),
    ...shop.push(shop.oneOf([a, b, c])),
  ];
}

function productText(factors: number[]): string[] {
  return VARIABLES.flatMap((name, i) => {
    const power = factors.filter((factor) => factor === i).length;
    return power === 0 ? [] : power === 1 ? name : `${name}^${power}`;
  });
}

function equationText(terms: Term[], equation: number): string {
  const sum = terms
    .filter(([owner]) => owner === equation)
    .sort((p, q) => p[2].length - q[2].length)
    .map(([, tenths, factors]) => [tenths / 10, ...productText(factors)].join('*'))
    .join(' + ');
  return `${VARIABLES[equation]}' = ${sum.replaceAll('+ -', '- ')}`;
}

/** Odd puzzles have two variables, and even ones three. */
export function puzzleSize(puzzle: number): 2 | 3 {
  return puzzle % 2 === 1 ? 2 : 3;
}

/** The run behind a puzzle's number. Only the equations and the seed differ between puzzles of one size. */
export function puzzleSettings(puzzle: number): SettingsInput {
  const size = puzzleSize(puzzle);
  const shop = new Workshop(new Random(puzzle, 'puzzle'), size);
  const terms = size === 2 ? planarTerms(shop) : spatialTerms(shop);
  const variables = VARIABLES.slice(0, size);
  return {
    equations: variables.map((_, i) => equationText(terms, i)).join('; '),
    range: Object.fromEntries(variables.map((name) => [name, [-2, 2]])),
    dt: 0.1,
    method: 'likelihood',
    budget: 50,
    seed: puzzle,
    ...(size === 2 ? { degree: 3, constant: false, noise: 0.05 } : { degree: 2, constant: true, noise: 0.1 }),
  };
}
