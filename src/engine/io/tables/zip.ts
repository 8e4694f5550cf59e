import { unzipSync } from 'fflate';

/** Goes by the archive's own list of sizes, and unpacks nothing. */
export function unpackedSize(archive: Uint8Array): number {
  let size = 0;
  unzipSync(archive, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  return size;
}
