// The tours that are being written in this browser. Every tab shows the same ones.
import { del, update } from 'idb-keyval';
import { create } from 'zustand';
import { EMPTY_TOUR, readTour, type Tour, writeTour } from '../engine/classroom/tour.ts';
import { attempt } from '../engine/errors.ts';
import { listNewestFirst, newId, store } from './storage.ts';
import { readForTab, writeForTab } from './tabStorage.ts';

export interface Draft {
  id: string;
  tour: Tour;
  /** The browser would not store its latest change. */
  isUnsaved?: boolean;
}

interface KeptDraft {
  id: string;
  savedAt: number;
  /** As in a saved file. */
  text: string;
}

const PREFIX = 'tour:';
const HELD = 'unstored-tours';
const SOURCE = 'A tour kept in this browser';

/** `drafts` has the newest first, and is undefined until the storage has been looked in. */
export const useDrafts = create<{ drafts?: Draft[]; problems: string[] }>(() => ({ problems: [] }));

const otherTabs = new BroadcastChannel('sindy-playground-tours');
let changes = 0;
/** The draft of each write that is under way. */
const writing: string[] = [];

const known = () => useDrafts.getState().drafts ?? [];

async function load(): Promise<void> {
  const before = changes;
  const kept = await listNewestFirst<KeptDraft>(PREFIX).catch(() => []);
  // What was read lacks whatever has been typed since.
  if (changes !== before) return load();
  const unsaved = known().filter(({ isUnsaved }) => isUnsaved);
  const read = kept
    .filter(({ id }) => !unsaved.some((draft) => draft.id === id))
    .map(({ id, text }) => attempt(() => ({ id, tour: readTour(SOURCE, text) })));
  useDrafts.setState({
    drafts: [...unsaved, ...read.filter((each) => typeof each !== 'string')],
    problems: read.filter((each) => typeof each === 'string'),
  });
}

const unstored = () => known().filter(({ id, isUnsaved }) => isUnsaved || writing.includes(id));

/** A reload cuts off the writes that are under way. The tab holds their drafts meanwhile, and they are stored again. */
async function resume(): Promise<void> {
  const held: Omit<KeptDraft, 'savedAt'>[] = JSON.parse(readForTab(HELD) ?? '[]');
  writeForTab(HELD, undefined);
  await load();
  for (const { id, text } of held) attempt(() => changeDraft(id, () => readTour(SOURCE, text)));
}

void resume();
otherTabs.onmessage = load;
addEventListener('beforeunload', (event) => unstored().length > 0 && event.preventDefault());
addEventListener('pagehide', () =>
  writeForTab(HELD, JSON.stringify(unstored().map(({ id, tour }) => ({ id, text: writeTour(tour) })))),
);

/** The change is made again on the stored tour, in one transaction, so that it cannot undo another tab's. */
export function changeDraft(id: string, change: (tour: Tour) => Tour): void {
  const before = known().find((draft) => draft.id === id);
  const tour = change(before?.tour ?? EMPTY_TOUR);
  useDrafts.setState({ drafts: [{ ...before, id, tour }, ...known().filter((draft) => draft !== before)] });
  const rewrite = (kept?: KeptDraft): KeptDraft => ({
    id,
    savedAt: Date.now(),
    text: writeTour(kept && !before?.isUnsaved ? change(readTour(SOURCE, kept.text)) : tour),
  });
  void write(id, () => update(PREFIX + id, rewrite, store)).then((isStored) => {
    // Only a write of the whole tour makes up for one that failed.
    if (isStored && !before?.isUnsaved) return;
    useDrafts.setState({
      drafts: known().map((draft) => (draft.id === id ? { ...draft, isUnsaved: !isStored } : draft)),
    });
  });
}

/** Returns its id. */
export function addDraft(tour: Tour): string {
  const id = newId();
  changeDraft(id, () => tour);
  return id;
}

export async function deleteDraft(id: string): Promise<void> {
  useDrafts.setState({ drafts: known().filter((draft) => draft.id !== id) });
  if (!(await write(id, () => del(PREFIX + id, store)))) await load();
}

async function write(id: string, transact: () => Promise<void>): Promise<boolean> {
  changes++;
  writing.push(id);
  try {
    await transact();
    otherTabs.postMessage('changed');
    return true;
  } catch {
    return false;
  } finally {
    writing.splice(writing.indexOf(id), 1);
  }
}
