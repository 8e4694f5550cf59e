import { createStore, promisifyRequest } from 'idb-keyval';

/** All that this browser keeps for its user. A key's prefix says what kind of thing it is. */
export const store = createStore('sindy-playground', 'work');

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

export async function listNewestFirst<Kept extends { savedAt: number }>(prefix: string): Promise<Kept[]> {
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const all: Kept[] = await store('readonly', (objects) => promisifyRequest(objects.getAll(range)));
  return all.sort((a, b) => b.savedAt - a.savedAt);
}
