import { create } from 'zustand';
import { isInputError } from '../engine/errors.ts';
import { EMPTY_WORK, type Work } from '../engine/tables/work.ts';
import {
  forget,
  keep,
  type KeptWork,
  listKept,
  loadKept,
  newId,
  type Place,
  titleOf,
} from './workStorage.ts';

interface Message {
  tone: 'info' | 'bad';
  text: string;
  undo?: () => void;
}

interface DataWorkState {
  /** False until this browser's storage has been looked in. */
  ready: boolean;
  work: Work;
  place: Place;
  kept: KeptWork[];
  storage: 'kept' | 'writing' | 'failed';
  message?: Message;
}

/** Each tab returns to its own work after a reload. */
const OPEN_WORK_KEY = 'sindy-playground-open-work';

export const useDataWork = create<DataWorkState>(() => ({
  ready: false,
  work: EMPTY_WORK,
  place: { id: newId() },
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
      const id = sessionStorage.getItem(OPEN_WORK_KEY) ?? kept[0]?.id;
      useDataWork.setState({ ...(id && (await loadKept(id))) });
      sessionStorage.setItem(OPEN_WORK_KEY, useDataWork.getState().place.id);
    } catch (error) {
      if (isInputError(error)) showProblem(error.message);
      else useDataWork.setState({ storage: 'failed' });
    }
    useDataWork.setState({ ready: true });
  })());
}

export function showProblem(text: string): void {
  useDataWork.setState({ message: { tone: 'bad', text } });
}

export function dismissMessage(): void {
  useDataWork.setState({ message: undefined });
}

/** Changes the open work. Resolves to whether it is now safely stored. */
export function changeWork(patch: Partial<Work>): Promise<boolean> {
  const { work, place } = useDataWork.getState();
  return show(place, { ...work, fingerprint: undefined, ...patch });
}

export function removeTable(index: number): void {
  const { work, place } = useDataWork.getState();
  // Without its last table the work is only closed, and stays among the earlier work.
  if (work.tables.length === 1) return void openWork(EMPTY_WORK);
  void changeWork({ tables: work.tables.toSpliced(index, 1) });
  const text = `Removed ${work.tables[index].name}.`;
  useDataWork.setState({ message: { tone: 'info', text, undo: () => void show(place, work) } });
}

/** Opens other work beside the present one, which is never overwritten. An origin is stored only once. */
export async function openWork(work: Work, origin?: string): Promise<boolean> {
  const before = useDataWork.getState();
  const twin = origin === undefined ? undefined : before.kept.find((kept) => kept.origin === origin);
  const loaded = twin && (await loadKept(twin.id).catch(() => undefined));
  const place = loaded && loaded.place.revision === twin.revision ? loaded.place : { id: newId() };
  const stored = show(place, work, origin);
  if (before.work.tables.length > 0 && before.place.id !== place.id) {
    const fate = before.storage === 'failed' ? 'was closed, and is not stored' : 'is kept under Earlier work';
    const undo = () => void show(before.place, before.work);
    useDataWork.setState({
      message: { tone: 'info', text: `Your work on ${titleOf(before.work)} ${fate}.`, undo },
    });
  }
  return stored;
}

export async function reopenKept({ id, origin }: KeptWork): Promise<void> {
  try {
    const loaded = await loadKept(id);
    if (loaded) await show(loaded.place, loaded.work, origin);
    else showProblem('That work was deleted in another tab.');
  } catch (error) {
    showProblem(
      isInputError(error) ? error.message : "That work could not be read from this browser's storage.",
    );
  }
}

export async function deleteKept(id: string): Promise<void> {
  try {
    await forget(id);
    useDataWork.setState({ kept: await listKept(), message: undefined });
  } catch {
    showProblem("That work could not be deleted from this browser's storage.");
  }
}

async function show(place: Place, work: Work, origin?: string): Promise<boolean> {
  const write = ++latestWrite;
  useDataWork.setState({ place, work, storage: 'writing', message: undefined });
  try {
    if (work.tables.length > 0) await keep(place, work, origin);
    if (write === latestWrite) sessionStorage.setItem(OPEN_WORK_KEY, place.id);
    const kept = await listKept();
    if (write === latestWrite) useDataWork.setState({ kept, storage: 'kept' });
    return true;
  } catch {
    if (write === latestWrite) useDataWork.setState({ storage: 'failed' });
    return false;
  }
}
