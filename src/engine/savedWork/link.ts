import { LIMITS } from '../limits.ts';
import { pack, tooLargeForLink, unpack } from '../stored/packing.ts';
import { sizeOf } from '../io/tables/text.ts';
import { readWork, type Work, writeWork } from './work.ts';

/** The text of a link's `data` key. */
export function packWork(work: Work): string {
  const source = 'These tables';
  // Writing out 100 MB only to refuse it would freeze the page.
  if (sizeOf(work.tables) > LIMITS.linkUnpackedBytes) throw tooLargeForLink(source);
  return pack(source, writeWork(work));
}

export function unpackWork(data: string): Work {
  const source = 'The data in the link';
  return readWork(source, unpack(source, data));
}
