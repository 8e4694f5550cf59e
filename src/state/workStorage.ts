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

/** Writes the work and updates `place`. If another tab has written there meanwhile, both versions are kept. */
export function keep(place: Place, work: Work, origin?: string): Promise<void> {
  return store('readwrite', (objects) => {
    const request = objects.get(aboutKey(place.id));
    request.onsuccess = () => {
      const stored: KeptWork | undefined = request.result;
      const isOurs = stored !== undefined && stored.revision === place.revision;
      if (stored && !isOurs) place.id = newId();
      if (!isOurs || place.tables !== work.tables) objects.put(work.tables, tablesKey(place.id));
      Object.assign(place, { revision: newId(), tables: work.tables });
      const about: KeptWork = {
        id: place.id,
        revision: place.revision!,
        savedAt: Date.now(),
        title: titleOf(work),
        origin,
        choices: writeWork({ ...work, tables: [] }),
      };
      objects.put(about, aboutKey(place.id));
    };
    return promisifyRequest<void>(objects.transaction);
  });
}

export function forget(id: string): Promise<void> {
  return delMany([aboutKey(id), tablesKey(id)], store);
}
