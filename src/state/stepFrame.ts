// A frame's address goes with the frame. So a step's frame that has a name keeps its link under that name, for as
// long as the tab is open.
import { attempt } from '../engine/errors.ts';
import { decodeLink, encodeLink } from '../engine/link/codec.ts';
import type { Link } from '../engine/link/types.ts';
import { isStepFrame } from './address.ts';
import { useLink } from './link.ts';
import { readForTab, writeForTab } from './tabStorage.ts';

export function keepFrameLink(): void {
  const { name } = window;
  if (name && isStepFrame()) useLink.subscribe(({ link }) => writeForTab(name, encodeLink(link)));
}

/** Where the frame of this name was left, if it has been shown in this tab. */
export function keptFrameLink(name: string): Link | undefined {
  const hash = readForTab(name);
  const link = hash && attempt(() => decodeLink(hash));
  return typeof link === 'object' ? link : undefined;
}
