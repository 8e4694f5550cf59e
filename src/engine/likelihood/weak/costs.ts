import { named } from '../../expression/build.ts';
import { type Frame, frameOf, type Term, termOf } from '../../law/law.ts';
import { powersOf } from '../../law/library.ts';
import { log, square } from '../../numerics/math.ts';
import { sum } from '../../numerics/statistics.ts';
import { COSTS, termCosts } from '../../prior/costs.ts';
import type { Level } from './noise.ts';
import { type WeakLibrary, type WeakTerm, wholeOf } from './terms.ts';

/** Whether an equation may hold the term of this name. */
export type TermFilter = (equation: number, name: string) => boolean;

/** The frame of a field's laws, and the terms of each equation. Those beyond the library, or not allowed, are outside. */
export function weakTerms(
  library: WeakLibrary,
  levels: Level[],
  isAllowed: TermFilter,
): { frame: Frame; terms: Term[][] } {
  const { variables, terms, ownCount, space, order } = library;
  const first = (order - 1) * variables.length;
  // A weak term is priced as its first part.
  const costs = termCosts({
    variables,
    library: { ...space.library, terms: terms.map(({ parts }) => parts[0].term) },
  });
  const wholes = terms.map(wholeOf);
  return {
    frame: {
      ...frameOf(space),
      given: space.variables.slice(variables.length).map((name, e) => termOf(e, named(name))),
    },
    terms: variables.map((_, e) =>
      terms.map((term, j) => {
        const atoms = term.parts.map(({ name }) => name);
        const cost = costs[e * terms.length + j] + extraCost(term, variables, levels);
        return termOf(first + e, wholes[j], {
          cost,
          atoms,
          isOutside: j >= ownCount || !atoms.every((name) => isAllowed(e, name)),
        });
      }),
    ),
  };
}

/**
 * A product of fields that stay far from zero, as in kelvin, imitates a plainer term, and costs the more the closer it
 * comes. Derivatives past the second cost a little more, which breaks ties.
 */
function extraCost({ inner, orders }: WeakTerm, variables: string[], levels: Level[]): number {
  const powers = powersOf(inner, variables);
  if (!powers) return COSTS.unasked;
  const offsets = levels.flatMap((level, v) => Array<number>(powers[v]).fill(offsetCost(level)));
  return sum(offsets.sort((a, b) => a - b).slice(1)) + Math.max(0, sum(orders) - 2);
}

/** What it costs to have a field as a factor, for being nearly a constant. */
export const offsetCost = ({ centre, spread }: Level): number => log(1 + square(spread && centre / spread));
