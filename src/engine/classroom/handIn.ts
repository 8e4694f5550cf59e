// A game as a student hands it in, and as it reaches the teacher.
import { attempt, InputError } from '../errors.ts';
import { formatCount, LIMITS } from '../limits.ts';
import { decodeLink } from '../link/codec.ts';
import type { Link } from '../link/types.ts';
import { hashText } from '../numerics/hash.ts';
import type { Settings } from '../settings/types.ts';
import { gameInput, gameSettings } from './games.ts';

/**
 * A link that was cut off in its last number still replays, as another game. A fingerprint would show that,
 * but would also differ whenever the student's release and the teacher's compute differently.
 */
const checksumOf = ({ player, picks }: Link) => hashText(JSON.stringify([player, picks])).toString(36);

/** It holds no score, so none can be edited in. */
export function handInLink({ settings, puzzle, picks, fingerprint }: Link, player: string): Link {
  const link: Link = { view: 'game', settings, puzzle, picks, fingerprint, player };
  return { ...link, checksum: checksumOf(link) };
}

export interface Source {
  /** In the pasted text, counted from 1. */
  line: number;
  player?: string;
}

export interface HandIn extends Source {
  link: Link;
  settings: Settings;
}

export interface Remark extends Source {
  text: string;
}

/**
 * The codec escapes the marks that end an address here, so prose, markup and CSV around one fall away. Another
 * address ends it too, unless that is the value of a parameter.
 */
const ADDRESS = /(?:https?:\/\/|#v=)(?:=https?:|(?!https?:\/\/)[^\s"'<>|()[\]*])+/g;

/** A mail program may pass an address on as one escaped parameter of its own. */
const WRAPPED_HASH = /%23v%3D[^&]*/i;

function hashesIn(line: string): string[] {
  const addresses = line.replaceAll('&amp;', '&').match(ADDRESS) ?? [];
  const hashes = addresses.map((address) => {
    const wrapped = WRAPPED_HASH.exec(address)?.[0];
    const plain = wrapped ? new URLSearchParams(`hash=${wrapped}`).get('hash')! : address;
    return plain.replace(/^[^#]*/, '').replace(/[^\w%]{1,9}$/, '');
  });
  // Markup gives an address twice, as the target and as the text.
  return [...new Set(hashes)];
}

/** A class plays one game, so `resolved` spares working out its settings for each student. */
function readGame(hash: string, resolved: Map<string, Settings>): Pick<HandIn, 'link' | 'settings'> {
  if (hash === '') throw new InputError('The address has nothing after a “#”, so it holds no game.');
  const link = decodeLink(hash);
  if (link.view !== 'game') throw new InputError('The link is not to a game.');
  if (link.checksum !== undefined && link.checksum !== checksumOf(link))
    throw new InputError('The link was cut off or changed after it was handed in.');
  const game = JSON.stringify([link.puzzle, link.settings]);
  if (!resolved.has(game)) resolved.set(game, gameSettings(gameInput(link)));
  return { link, settings: resolved.get(game)! };
}

/** The games in a text, as it comes from a chat, a mail or a spreadsheet, and what is wrong with the rest. */
export function readHandIns(text: string): { handIns: HandIn[]; damaged: Remark[] } {
  if (text.length > LIMITS.boardCharacters)
    throw new InputError(`The text is past the limit of ${formatCount(LIMITS.boardCharacters)} characters.`);
  const found = text.split('\n').flatMap((row, i) => hashesIn(row).map((hash) => ({ hash, line: i + 1 })));
  if (found.length > LIMITS.boardGames)
    throw new InputError(
      `The text has ${formatCount(found.length)} links, and the limit is ${formatCount(LIMITS.boardGames)}.`,
    );

  const resolved = new Map<string, Settings>();
  const handIns: HandIn[] = [];
  const damaged: Remark[] = [];
  for (const { hash, line } of found) {
    // Read leniently, so that even a damaged link says whose it was.
    const player = new URLSearchParams(hash).get('player')?.trim().slice(0, 60) || undefined;
    const game = attempt(() => readGame(hash, resolved));
    if (typeof game === 'string') damaged.push({ line, player, text: game });
    else handIns.push({ line, player, ...game });
  }
  return { handIns, damaged };
}
