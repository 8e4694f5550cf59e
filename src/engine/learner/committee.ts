import type { Evidence } from '../likelihood/evidence.ts';
import type { Posterior } from '../posterior/posterior.ts';
import type { Estimate } from '../verdict/estimate.ts';

const MEMBERS = 24;

/** A posterior as a committee. `names` are those of the library's terms. */
export function committeeOf<Fit extends Evidence>(
  posterior: Posterior<Fit>,
  names: string[],
): Pick<Estimate, 'spread' | 'members'> {
  return {
    spread: () => posterior.spread(names),
    members: () => posterior.draws(MEMBERS).map(({ law }) => law),
  };
}
