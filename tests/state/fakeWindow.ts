import { vi } from 'vitest';
import { followAddress } from '../../src/state/link.ts';

const HOME = { view: 'explore', settings: {} };

/** Stands in for a tab's address and history, and opens the app's link store on it. */
export function openTab(hash) {
  const location = { hash };
  const writes = [];
  const write = (push) => (state, _, next) => {
    writes.push({ push, at: Date.now() });
    history.state = structuredClone(state);
    location.hash = next;
  };
  const history = { state: null, pushState: write(true), replaceState: write(false) };
  Object.entries({ location, history, addEventListener() {} }).forEach(([name, value]) =>
    vi.stubGlobal(name, value),
  );
  const reload = () => followAddress(HOME);
  reload();
  return { location, history, writes, reload };
}
