import type { MouseEvent } from 'react';

/** For a button whose place another takes once it is pressed: the second half of a double click does nothing. */
export function oneClick(act: () => unknown): (event: MouseEvent) => void {
  return ({ detail }) => detail < 2 && act();
}
