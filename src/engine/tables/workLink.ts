import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { InputError, isInputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { hashText } from '../numerics/hash.ts';
import { readWork, type Work, writeWork } from './work.ts';

/** Leaves room for the rest of the link. */
const MOST_PACKED = LIMITS.linkCharacters - 1_000;
/** Deflate expands at most 1,032 times, so one step adds about a quarter of a megabyte at most. */
const STEP_BYTES = 256;
const UNPACKED_LIMIT = `${LIMITS.linkUnpackedBytes / 1e6} MB`;

/** The text of a link's `data` key: a checksum, a point, and the saved file deflated, in base64url. */
export function packWork(work: Work): string {
  const tooLarge = new InputError(
    `These tables do not fit in a link, which holds ${LIMITS.linkCharacters / 1000} kB (${UNPACKED_LIMIT} unpacked). Save the work to a file, and send that.`,
  );
  if (work.tables.reduce((total, { text }) => total + text.length, 0) > LIMITS.linkUnpackedBytes)
    throw tooLarge;
  const bytes = strToU8(writeWork(work));
  if (bytes.length > LIMITS.linkUnpackedBytes) throw tooLarge;
  const base64 = btoa(strFromU8(deflateSync(bytes, { level: 9 }), true));
  const packed = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (packed.length > MOST_PACKED) throw tooLarge;
  return `${checksum(packed)}.${packed}`;
}

export function unpackWork(data: string): Work {
  const damaged = new InputError(
    'The tables in the link are cut off or damaged. Ask for the whole link again.',
  );
  const [check, packed = ''] = data.split('.');
  if (check !== checksum(packed)) throw damaged;
  const unpacked = new Uint8Array(LIMITS.linkUnpackedBytes);
  let size = 0;
  const inflater = new Inflate((chunk) => {
    if (size + chunk.length > unpacked.length) {
      throw new InputError(`The tables in the link unpack to more than the limit of ${UNPACKED_LIMIT}.`);
    }
    unpacked.set(chunk, size);
    size += chunk.length;
  });
  try {
    const bytes = strToU8(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), true);
    for (let at = 0; at < bytes.length; at += STEP_BYTES) {
      inflater.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
    }
  } catch (error) {
    throw isInputError(error) ? error : damaged;
  }
  return readWork('The data in the link', strFromU8(unpacked.subarray(0, size)));
}

function checksum(text: string): string {
  return (hashText(text, 0) >>> 0).toString(36);
}
