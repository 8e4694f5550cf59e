// NumPy's .npz: a zip archive of .npy files, each a line of text and then the numbers.
import { strFromU8, unzipSync } from 'fflate';
import { unpackedSize } from '../tables/zip.ts';
import { type ArrayFileContents, sizeOfShape } from './arrays.ts';
import { checkUnpackedBytes, isNumberKind, readNumbers, realPart, viewOf } from './bytes.ts';

/** The kind of each half of a complex number. */
const HALVES: Record<string, string> = { c8: 'f4', c16: 'f8' };

export function readNpz(archive: Uint8Array): ArrayFileContents {
  checkUnpackedBytes(unpackedSize(archive));
  const contents: ArrayFileContents = { arrays: [], others: [] };
  for (const [path, bytes] of Object.entries(
    unzipSync(archive, { filter: ({ name }) => name.endsWith('.npy') }),
  )) {
    const name = path.slice(0, -'.npy'.length);
    const view = viewOf(bytes);
    const [from, length] =
      view.getUint8(6) === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
    const header = strFromU8(bytes.subarray(from, from + length));
    const [, order, type = ''] = /'descr': *'([<>|=])([a-z]\d+)'/.exec(header) ?? [];
    const kind = HALVES[type] ?? type;
    if (!isNumberKind(kind)) {
      contents.others.push(name);
      continue;
    }
    const shape = (/'shape': *\(([^)]*)\)/.exec(header)![1].match(/\d+/g) ?? []).map(Number);
    const numbers = (skipped: number, step: number) =>
      readNumbers(bytes.subarray(from + length + skipped), kind, order !== '>', sizeOfShape(shape), step);
    const read = () =>
      kind === type ? numbers(0, 1) : realPart(name, numbers(0, 2), numbers(Number(kind[1]), 2));
    contents.arrays.push({ name, shape, isColumnMajor: /'fortran_order': *True/.test(header), read });
  }
  return contents;
}
