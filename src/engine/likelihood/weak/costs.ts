import { powersOf } from '../../law/library.ts';
import type { ModelSpace } from '../../law/model.ts';
import { log, square } from '../../numerics/math.ts';
import { sum } from '../../numerics/statistics.ts';
import { SHAPE_COST } from '../../thresholds.ts';
import { termCosts } from '../../prior/costs.ts';
import type { Level } from './noise.ts';
import type { WeakLibrary, WeakTerm } from './terms.ts';

/** Whether an equation may hold the term of this name. */
export type TermFilter = (equation: number, name: string) => boolean;

/** The space in which the fit counts its coefficients: one for each weak term, named by its first part. */
export function weakSpace({ variables, terms, space }: WeakLibrary): ModelSpace {
  return { variables, library: { ...space.library, terms: terms.map(({ parts }) => parts[0].term) } };
}

/** Each coefficient's prior cost. `own` forbids the terms beyond the library, and those that are not allowed. */
export function weakCosts(library: WeakLibrary, levels: Level[], isAllowed: TermFilter) {
  const { variables, terms, ownCount } = library;
  const count = terms.length;
  const wider = termCosts(weakSpace(library)).map(
    (cost, i) => cost + extraCost(terms[i % count], variables, levels),
  );
  const isOwn = (e: number, j: number) =>
    j < ownCount && terms[j].parts.every(({ name }) => isAllowed(e, name));
  return { wider, own: wider.map((cost, i) => (isOwn(Math.floor(i / count), i % count) ? cost : Infinity)) };
}

/**
 * A product of fields that stay far from zero, as in kelvin, imitates a plainer term, and costs the more the closer it
 * comes. Derivatives past the second cost a little more, which breaks ties.
 */
function extraCost({ inner, orders }: WeakTerm, variables: string[], levels: Level[]): number {
  const powers = powersOf(inner, variables);
  if (!powers) return SHAPE_COST;
  const offsets = levels.flatMap(({ centre, spread }, v) =>
    Array<number>(powers[v]).fill(log(1 + square(spread && centre / spread))),
  );
  return sum(offsets.sort((a, b) => a - b).slice(1)) + Math.max(0, sum(orders) - 2);
}
