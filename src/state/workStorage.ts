import { delMany, getMany, promisifyRequest } from 'idb-keyval';
import { readWork, type Work, writeWork } from '../engine/savedWork/work.ts';
import { listNewestFirst, newId, store } from './storage.ts';

/** One piece of work kept in this browser. Its tables are under a key of their own, as they seldom change. */
export interface KeptWork {
  id: string;
  /** Changes with every write, which is how a tab learns that another has written. */
  revision: string;
  savedAt: number;
  title: string;
  /** The sample or link that it came from, for as long as it is unchanged. */
  origin?: string;
  /** The saved file, less its tables. */
  choices: string;
}

/** Where one tab's open work is kept, and what that tab last wrote there. */
export interface Place {
  id: string;
  revision?: string;
  tables?: Work['tables'];
}

const aboutKey = (id: string) => `about:${id}`;
const tablesKey = (id: string) => `tables:${id}`;

export function titleOf({ tables }: Pick<Work, 'tables'>): string {
  return tables.length > 1 ? `${tables[0].name} and ${tables.length - 1} more` : (tables[0]?.name ?? '');
}

/** Newest first. */
export const listKept = () => listNewestFirst<KeptWork>(aboutKey(''));

export async function loadKept(id: string): Promise<{ work: Work; place: Place } | undefined> {
  const [about, tables] = (await getMany([aboutKey(id), tablesKey(id)], store)) as [KeptWork?, unknown?];
  if (!about || !tables) return undefined;
  const work = readWork('The work kept in this browser', about.choices, { tables });
  // The tables may have been upgraded, so the first change writes them again.
  return { work, place: { id, revision: about.revision } };
}

let lastWrite: Promise<unknown> = Promise.resolve();

/**
 * Writes the work. `place` is updated only once that has succeeded, so writes take turns: each must know what the one
 * before left there.
 */
export function keep(place: Place, work: Work, origin?: string): Promise<void> {
  const turn = lastWrite.then(async () => void Object.assign(place, await write(place, work, origin)));
  lastWrite = turn.catch(() => {});
  return turn;
}

/** Resolves to where the work now is. If another tab has written at `place` meanwhile, both versions are kept. */
async function write(place: Place, work: Work, origin?: string): Promise<Place> {
  const next = { id: place.id, revision: newId(), tables: work.tables };
  await store('readwrite', (objects) => {
    const request = objects.get(aboutKey(place.id));
    request.onsuccess = () => {
      const stored: KeptWork | undefined = request.result;
      const isOurs = stored !== undefined && stored.revision === place.revision;
      if (stored && !isOurs) next.id = newId();
      if (!isOurs || place.tables !== work.tables) objects.put(work.tables, tablesKey(next.id));
      const about: KeptWork = {
        id: next.id,
        revision: next.revision,
        savedAt: Date.now(),
        title: titleOf(work),
        origin,
        choices: writeWork({ ...work, tables: [] }),
      };
      objects.put(about, aboutKey(next.id));
    };
    return promisifyRequest(objects.transaction);
  });
  return next;
}

export function forget(id: string): Promise<void> {
  return delMany([aboutKey(id), tablesKey(id)], store);
}
