import { create } from 'zustand';
import { isInputError } from '../engine/errors.ts';
import { decodeLink, encodeLink } from '../engine/link/codec.ts';
import type { Link } from '../engine/link/types.ts';

interface LinkState {
  link: Link;
  /** Why the address could not be read. */
  problem?: string;
  /** Counts the links that came from outside: on loading, going back or forward, or pasting. */
  visit: number;
}

interface Move {
  /** Leaves no entry in the history. */
  replace?: boolean;
}

/** Changes to one control that come closer together than this are one gesture, and one history entry. */
const GESTURE_MS = 700;

/** Browsers refuse a page that rewrites its address many times a second. */
const REWRITE_MS = 350;

export const useLink = create<LinkState>(() => ({ link: { view: 'explore', settings: {} }, visit: 0 }));

let lastChange = { what: '', at: 0 };
let pendingRewrite: ReturnType<typeof setTimeout> | undefined;
let lastRewriteAt = 0;

/** Keeps the store in step with the address. A bare or damaged address shows `home`. */
export function followAddress(home: Link): void {
  function read() {
    clearTimeout(pendingRewrite);
    pendingRewrite = undefined;
    lastChange = { what: '', at: 0 };
    const visit = useLink.getState().visit + 1;
    try {
      useLink.setState({ link: location.hash ? decodeLink(location.hash) : home, problem: undefined, visit });
    } catch (error) {
      if (!isInputError(error)) throw error;
      useLink.setState({ link: home, problem: error.message, visit });
    }
  }
  addEventListener('hashchange', read);
  read();
}

export function navigate(link: Link, move: Move = {}): void {
  // An embedded view shares its history with the page around it, and must not fill that up.
  const replace = move.replace || link.embed;
  if (!replace && pendingRewrite) rewriteAddress();
  useLink.setState({ link, problem: undefined });
  if (!replace) history.pushState(null, '', encodeLink(link));
  else if (Date.now() - lastRewriteAt > REWRITE_MS) rewriteAddress();
  else pendingRewrite ??= setTimeout(rewriteAddress, REWRITE_MS);
}

/** Changes part of the link. The round and fingerprint belong to the old result, so they go. */
export function updateLink(patch: Partial<Link>, { replace }: Move = {}): void {
  const { link } = useLink.getState();
  const next = { ...link, round: undefined, fingerprint: undefined, ...patch };
  const what = changedNumbers(link, next);
  const sameGesture = what !== '' && what === lastChange.what && Date.now() - lastChange.at < GESTURE_MS;
  lastChange = { what, at: Date.now() };
  navigate(next, { replace: replace ?? sameGesture });
}

export function dismissProblem(): void {
  useLink.setState({ problem: undefined });
}

/** Whether the link leaves a control out, or shows it without letting it change. */
export function useControl(name: string): { hidden: boolean; locked: boolean } {
  const hidden = useLink(({ link }) => link.hide?.includes(name) ?? false);
  const locked = useLink(({ link }) => link.lock?.includes(name) ?? false);
  return { hidden, locked };
}

function rewriteAddress(): void {
  clearTimeout(pendingRewrite);
  pendingRewrite = undefined;
  lastRewriteAt = Date.now();
  history.replaceState(null, '', encodeLink(useLink.getState().link));
}

/** The keys that differ, among those that are dragged or typed. Choosing from a list is always its own step. */
function changedNumbers(before: Link, after: Link): string {
  const [old, now] = [before, after].map((link): Record<string, unknown> => ({ ...link, ...link.settings }));
  return Object.keys(now)
    .filter((key) => now[key] !== old[key] && (typeof now[key] === 'number' || key === 'equations'))
    .join();
}
