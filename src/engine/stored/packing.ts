import { fromBase64url, toBase64url } from '@exodus/bytes/base64.js';
import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { InputError, isInputError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { hashText } from '../numerics/hash.ts';

/** Leaves room for the rest of the link. */
const MOST_PACKED = LIMITS.linkCharacters - 1_000;
/** Deflate expands at most 1,032 times, so one step adds about a quarter of a megabyte at most. */
const STEP_BYTES = 256;
const UNPACKED_LIMIT = `${LIMITS.linkUnpackedBytes / 1e6} MB`;

/** A document as the value of a link's key: a checksum, a point, and the text deflated, in base64url. */
export function pack(source: string, text: string): string {
  const bytes = strToU8(text);
  if (bytes.length > LIMITS.linkUnpackedBytes) throw tooLargeForLink(source);
  const packed = toBase64url(deflateSync(bytes, { level: 9 }));
  if (packed.length > MOST_PACKED) throw tooLargeForLink(source);
  return `${checksum(packed)}.${packed}`;
}

export function tooLargeForLink(source: string): InputError {
  return new InputError(
    `${source} will not fit in a link, which holds ${LIMITS.linkCharacters / 1000} kB (${UNPACKED_LIMIT} unpacked). Save to a file, and send that.`,
  );
}

/** `source` names what was packed in messages, such as "The data in the link". */
export function unpack(source: string, value: string): string {
  const damaged = new InputError(`${source} is cut off or damaged. Ask for the whole link again.`);
  const [check, packed = ''] = value.split('.');
  if (check !== checksum(packed)) throw damaged;
  const unpacked = new Uint8Array(LIMITS.linkUnpackedBytes);
  let size = 0;
  const inflater = new Inflate((chunk) => {
    if (size + chunk.length > unpacked.length) {
      throw new InputError(`${source} unpacks to more than the limit of ${UNPACKED_LIMIT}.`);
    }
    unpacked.set(chunk, size);
    size += chunk.length;
  });
  try {
    const bytes = fromBase64url(packed);
    for (let at = 0; at < bytes.length; at += STEP_BYTES) {
      inflater.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
    }
  } catch (error) {
    throw isInputError(error) ? error : damaged;
  }
  return strFromU8(unpacked.subarray(0, size));
}

function checksum(text: string): string {
  return hashText(text).toString(36);
}
