import { registerSW } from 'virtual:pwa-register';
import { create } from 'zustand';
import { isStepFrame } from './address.ts';

/** Every open page holds a share of this lock, so that they can be counted. */
const OPEN_PAGE = 'sindy-open-page';

/** On poor Wi-Fi, the first view should not share the line with the download of all the others. */
const HEAD_START_MS = 3000;

interface Offline {
  /** The whole site is stored. */
  ready?: boolean;
  /** `waiting`: a new release is stored. `blocked`: it cannot start while other pages use the old one. */
  update?: 'waiting' | 'blocked';
}

export const useOffline = create<Offline>(() => ({}));

let activate: () => Promise<void>;

/**
 * Stores the whole site for use without a network. A new release waits until no page is using the old
 * one, because an open page may yet ask for files that only the old release has.
 */
export function keepOffline(): void {
  // Without locks, a new release could not tell whether other pages are open. A step's frame is part of its page.
  if (!navigator.locks || isStepFrame()) return;
  void navigator.locks.request(OPEN_PAGE, { mode: 'shared' }, () => new Promise(() => {})).catch(() => {});
  // A service worker becomes active only once it has stored every file.
  void navigator.serviceWorker?.ready.then(() => useOffline.setState({ ready: true }));
  setTimeout(() => {
    activate = registerSW({ onNeedRefresh: () => useOffline.setState({ update: 'waiting' }) });
  }, HEAD_START_MS);
}

/** Starts the new release and reloads, unless that would pull the old one from under another page. */
export async function applyUpdate(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  if (held.filter(({ name }) => name === OPEN_PAGE).length > 1)
    return useOffline.setState({ update: 'blocked' });
  navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
  await activate();
}
