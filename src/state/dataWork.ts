import { create } from 'zustand';
import { isInputError } from '../engine/errors.ts';
import { LIMITS } from '../engine/limits.ts';
import { heldControls } from '../engine/classroom/controls.ts';
import type { Link } from '../engine/link/types.ts';
import { sizeOf } from '../engine/io/tables/text.ts';
import type { ReadOptions } from '../engine/io/tables/types.ts';
import { EMPTY_WORK, fittedAmong, type Work } from '../engine/savedWork/work.ts';
import { isStepFrame } from './address.ts';
import { useLink } from './link.ts';
import { newId } from './storage.ts';
import { forget, keep, type KeptWork, listKept, loadKept, type Place, titleOf } from './workStorage.ts';

interface Message {
  tone: 'info' | 'bad';
  text: string;
  /** Other things to do with what was just done. */
  offers?: { label: string; act: () => unknown }[];
}

/** The work at one moment, and where it is kept. */
interface Version {
  work: Work;
  place: Place;
  origin?: string;
}

interface DataWorkState extends Version {
  /** False until this browser's storage has been looked in. */
  ready: boolean;
  /** What Undo and Redo lead to, the nearest last. */
  past: Version[];
  future: Version[];
  kept: KeptWork[];
  storage: 'kept' | 'writing' | 'failed';
  message?: Message;
}

/** Each tab returns to its own work after a reload. */
const OPEN_WORK_KEY = 'sindy-playground-open-work';

/** A tour's step shares the tab, and leaves the viewer's open work alone. */
function markOpen({ id }: Place): void {
  if (!isStepFrame()) sessionStorage.setItem(OPEN_WORK_KEY, id);
}

const MOST_UNDONE = 100;
/** Tables that only Undo still needs stay in memory. */
const MOST_CHARACTERS_HELD = 3 * LIMITS.tableBytes;

export const useDataWork = create<DataWorkState>(() => ({
  ready: false,
  work: EMPTY_WORK,
  place: { id: newId() },
  past: [],
  future: [],
  kept: [],
  storage: 'kept',
}));

let restoring: Promise<void> | undefined;
let latestWrite = 0;

/** Brings back this tab's work, or else the newest. Only the first call does anything. */
export function restoreWork(): Promise<void> {
  return (restoring ??= (async () => {
    addEventListener('beforeunload', (event) => {
      const { storage, work } = useDataWork.getState();
      if (storage !== 'kept' && work.tables.length > 0) event.preventDefault();
    });
    try {
      const kept = await listKept();
      useDataWork.setState({ kept });
      const id = isStepFrame() ? undefined : (sessionStorage.getItem(OPEN_WORK_KEY) ?? kept[0]?.id);
      useDataWork.setState({ ...(id && (await loadKept(id))) });
      markOpen(useDataWork.getState().place);
    } catch (error) {
      if (isInputError(error)) showMessage(error.message);
      else useDataWork.setState({ storage: 'failed' });
    }
    useDataWork.setState({ ready: true });
  })());
}

export function showMessage(text: string, tone: Message['tone'] = 'bad'): void {
  useDataWork.setState({ message: { tone, text } });
}

export function dismissMessage(): void {
  useDataWork.setState({ message: undefined });
}

const holdsWork = (link: Link) => link.view === 'data' && heldControls(link).has('controls');

/** Whether the link holds the open work still. With none open there is nothing to hold. */
export function useIsLocked(): boolean {
  const isHeld = useLink(({ link }) => holdsWork(link));
  return useDataWork(({ work }) => isHeld && work.tables.length > 0);
}

/** Every change that the user makes asks here first, so none can pass a lock. */
function mayChange(): boolean {
  const isLocked = holdsWork(useLink.getState().link) && useDataWork.getState().work.tables.length > 0;
  if (isLocked) showMessage('This link locks the tables and all their settings.');
  return !isLocked;
}

const FITTED_KEYS = ['read', 'fit', 'switchedOff', 'terms', 'model'] as const;

/** Changes the open work. `news` says what was done, and gets an Undo. */
export function changeWork(patch: Partial<Work>, news?: Omit<Message, 'tone'>): void {
  if (!mayChange()) return;
  const { work, place } = useDataWork.getState();
  if (Object.entries(patch).every(([key, value]) => isSame(value, work[key as keyof Work], key))) return;
  // A rung belongs to one fit's ladder.
  const [before, after] = [work, { ...work, ...patch }].map(({ tables }) => fittedAmong(tables));
  const isRefitted =
    before.length !== after.length ||
    before.some((table, i) => table !== after[i]) ||
    FITTED_KEYS.some((key) => key in patch && !isSame(patch[key], work[key], key));
  void advance(
    { place, work: { ...work, fingerprint: undefined, ...patch, ...(isRefitted && { rung: undefined }) } },
    news,
  );
}

/** As `changeWork`, for a change that replaces a table. The work as it was stays under Earlier work. */
export function reviseWork(patch: Partial<Work>, { text, offers }: Omit<Message, 'tone'>): void {
  if (!mayChange()) return;
  const work = { ...useDataWork.getState().work, fingerprint: undefined, ...patch, rung: undefined };
  void advance(
    { place: { id: newId() }, work },
    { text: `${text} The earlier version ${fateOfLeft()}.`, offers },
  );
}

function fateOfLeft(): string {
  return useDataWork.getState().storage === 'failed'
    ? 'was closed, and is not stored'
    : 'is kept under Earlier work';
}

/** Tables are too large to compare by their text. */
function isSame(a: unknown, b: unknown, key: string): boolean {
  return key === 'tables' ? a === b : JSON.stringify(a) === JSON.stringify(b);
}

export function changeReading(patch: ReadOptions, news?: Omit<Message, 'tone'>): void {
  changeWork({ read: { ...useDataWork.getState().work.read, ...patch } }, news);
}

/** A test is never fitted. The table keeps its place, so that it can be fitted again. */
export function markAsTest(name: string, isTest: boolean): void {
  const { tables } = useDataWork.getState().work;
  changeWork({
    tables: tables.map((table) =>
      table.name === name ? { ...table, use: isTest ? 'test' : undefined } : table,
    ),
  });
}

export function removeTable(index: number): void {
  const { tables } = useDataWork.getState().work;
  // Without its last table the work is only closed, and stays among the earlier work.
  if (tables.length === 1) openWork(EMPTY_WORK);
  else changeWork({ tables: tables.toSpliced(index, 1) }, { text: `Removed ${tables[index].name}.` });
}

/** Opens other work beside the present one, which is never overwritten. `news` says how that came about. */
export function openWork(work: Work, { origin, news }: { origin?: string; news?: string } = {}): void {
  if (mayChange()) void openGiven(work, origin, news);
}

/** As `openWork`, for what a link itself gives. Resolves to whether it is safely stored. An origin is stored once. */
export async function openGiven(work: Work, origin?: string, news?: string): Promise<boolean> {
  const before = useDataWork.getState();
  const twin = origin === undefined ? undefined : before.kept.find((kept) => kept.origin === origin);
  const loaded = twin && (await loadKept(twin.id).catch(() => undefined));
  const place = loaded && loaded.place.revision === twin.revision ? placeOf(loaded.place) : { id: newId() };
  const isLeft = before.work.tables.length > 0 && before.place.id !== place.id;
  const text = [news, isLeft && `Your work on ${titleOf(before.work)} ${fateOfLeft()}.`]
    .filter(Boolean)
    .join(' ');
  return advance({ place, work, origin }, text ? { text } : undefined);
}

export const undo = () => void travel('past', 'future');
export const redo = () => void travel('future', 'past');

/** Undoes the last change so that another can be made instead. Work that the change began is not kept. */
export async function takeBack(): Promise<void> {
  const { place } = useDataWork.getState();
  if ((await travel('past', 'future')) && useDataWork.getState().place !== place) await deleteKept(place.id);
}

/** Shows the nearest version in one direction, and leaves the present one in the other. Resolves to whether it is stored. */
async function travel(towards: 'past' | 'future', behind: 'past' | 'future'): Promise<boolean> {
  const now = useDataWork.getState();
  const next = now[towards].at(-1);
  if (!next || !mayChange()) return false;
  useDataWork.setState({ [towards]: now[towards].slice(0, -1), [behind]: [...now[behind], versionOf(now)] });
  return show(next);
}

export async function reopenKept({ id, origin }: KeptWork): Promise<void> {
  if (!mayChange()) return;
  try {
    const loaded = await loadKept(id);
    if (loaded) await advance({ ...loaded, place: placeOf(loaded.place), origin });
    else showMessage('That work was deleted in another tab.');
  } catch (error) {
    showMessage(
      isInputError(error) ? error.message : "That work could not be read from this browser's storage.",
    );
  }
}

export async function deleteKept(id: string): Promise<void> {
  try {
    await forget(id);
    const kept = await listKept();
    const others = (versions: Version[]) => versions.filter(({ place }) => place.id !== id);
    useDataWork.setState(({ past, future }) => ({
      kept,
      past: others(past),
      future: others(future),
      message: undefined,
    }));
  } catch {
    showMessage("That work could not be deleted from this browser's storage.");
  }
}

function versionOf({ work, place, origin }: Version): Version {
  return { work, place, origin };
}

/** One object for each place, so that going back to it is not taken for another tab's change. */
function placeOf(loaded: Place): Place {
  const { past, future, ...now } = useDataWork.getState();
  const known = [now, ...past, ...future].find(
    ({ place }) => place.id === loaded.id && place.revision === loaded.revision,
  );
  return known?.place ?? loaded;
}

/** Shows the next version, and remembers the present one for Undo. */
function advance(next: Version, news?: Omit<Message, 'tone'>): Promise<boolean> {
  const now = useDataWork.getState();
  const past = [...now.past, versionOf(now)].slice(-MOST_UNDONE);
  const held = () => sizeOf([...new Set(past.flatMap(({ work }) => work.tables))]);
  while (held() > MOST_CHARACTERS_HELD) past.shift();
  useDataWork.setState({ past, future: [] });
  const offers = [...(news?.offers ?? []), { label: 'Undo', act: undo }];
  return show(next, news && { tone: 'info', text: news.text, offers });
}

async function show({ place, work, origin }: Version, message?: Message): Promise<boolean> {
  const write = ++latestWrite;
  useDataWork.setState({ place, work, origin, storage: 'writing', message });
  try {
    // A step's work becomes the viewer's own only once they change it.
    if (work.tables.length > 0 && !(origin && isStepFrame())) await keep(place, work, origin);
    if (write === latestWrite) markOpen(place);
    const kept = await listKept();
    if (write === latestWrite) useDataWork.setState({ kept, storage: 'kept' });
    return true;
  } catch {
    if (write === latestWrite) useDataWork.setState({ storage: 'failed' });
    return false;
  }
}
