import type { Evidence } from '../../likelihood/evidence.ts';
import type { Move } from '../search.ts';

/** A move that is made so many times in a search, and not once for each law. */
export function atMost<Fitted extends Evidence>(times: number, move: Move<Fitted>): Move<Fitted> {
  let made = 0;
  return {
    ...move,
    isWanted: (from, search) => made < times && (move.isWanted?.(from, search) ?? true),
    propose: (from, search) => (made++, move.propose(from, search)),
  };
}
