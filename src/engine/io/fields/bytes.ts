// What the readers of .mat and .npz files share.
import { InputError, quoted } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { formatCount } from '../../words.ts';

/** Each kind of number by NumPy's name for it, which ends with its size in bytes. */
const READERS: Record<string, (view: DataView, at: number, isLittle: boolean) => number> = {
  i1: (view, at) => view.getInt8(at),
  u1: (view, at) => view.getUint8(at),
  i2: (view, at, isLittle) => view.getInt16(at, isLittle),
  u2: (view, at, isLittle) => view.getUint16(at, isLittle),
  i4: (view, at, isLittle) => view.getInt32(at, isLittle),
  u4: (view, at, isLittle) => view.getUint32(at, isLittle),
  i8: (view, at, isLittle) => Number(view.getBigInt64(at, isLittle)),
  u8: (view, at, isLittle) => Number(view.getBigUint64(at, isLittle)),
  f4: (view, at, isLittle) => view.getFloat32(at, isLittle),
  f8: (view, at, isLittle) => view.getFloat64(at, isLittle),
};

/** An imaginary part under this share of the largest value is what rounding leaves after a Fourier transform. */
const ROUNDING = 1e-4;

export const isNumberKind = (kind: string) => Object.hasOwn(READERS, kind);

export const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** `count` numbers, each `step` numbers after the last. It throws a RangeError if the bytes run out. */
export function readNumbers(
  bytes: Uint8Array,
  kind: string,
  isLittle: boolean,
  count: number,
  step = 1,
): Float64Array {
  const [view, read, size] = [viewOf(bytes), READERS[kind], step * Number(kind[1])];
  if ((count - 1) * size >= bytes.length) throw new RangeError('The array is cut short.');
  const values = new Float64Array(count);
  for (let i = 0; i < count; i++) values[i] = read(view, i * size, isLittle);
  return values;
}

export function realPart(name: string, real: Float64Array, imaginary: Float64Array): Float64Array {
  const largest = (values: Float64Array) =>
    values.reduce((most, value) => (Number.isFinite(value) ? Math.max(most, Math.abs(value)) : most), 0);
  if (largest(imaginary) <= ROUNDING * largest(real)) return real;
  throw new InputError(
    `${quoted(name)} is complex. Save its real and imaginary parts as two arrays, which are then fitted as coupled fields.`,
  );
}

export function checkUnpackedBytes(bytes: number): void {
  if (bytes <= LIMITS.tableBytes) return;
  throw new InputError(
    `It unpacks to ${formatCount(Math.ceil(bytes / 1e6))} MB. The limit is ${LIMITS.tableBytes / 1e6} MB, and ${formatCount(LIMITS.fieldValues)} values. Save only the field and its axes, with fewer times or positions.`,
  );
}
