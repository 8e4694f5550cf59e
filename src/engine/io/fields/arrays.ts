import { quoted } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';

/** One array of numbers in a file. */
export interface NamedArray {
  name: string;
  shape: number[];
  /** Whether the first index runs fastest. */
  isColumnMajor: boolean;
  /** The values as they are stored. They are made only when asked for. */
  read(): Float64Array;
}

export interface ArrayFileContents {
  arrays: NamedArray[];
  /** The names of whatever is no array of numbers. */
  others: string[];
}

/** An index of length 2 or 3 runs over coupled fields, and one of length 1 over nothing. */
const isAxisLength = (length: number) => length > LIMITS.coupledFields;
const isComponentLength = (length: number) => length > 1 && !isAxisLength(length);

export const sizeOfShape = (shape: number[]) => shape.reduce((size, length) => size * length, 1);

/** Of the indices that run over time or space. */
export const lengthsOf = ({ shape }: NamedArray) => shape.filter(isAxisLength);

export const componentCount = ({ shape }: NamedArray) => shape.find(isComponentLength) ?? 1;

export const describeArray = ({ name, shape }: NamedArray) =>
  `${quoted(name)}, which is ${shape.join(' × ') || 'one number'}`;

/** How far apart neighbours are stored along the indices whose lengths pass the test. */
export function stridesOf({ shape, isColumnMajor }: NamedArray, test = isAxisLength): number[] {
  return shape.flatMap((length, i) =>
    test(length) ? sizeOfShape(isColumnMajor ? shape.slice(0, i) : shape.slice(i + 1)) : [],
  );
}

/** Each of the coupled fields in an array, with its indices in this order and the last running fastest. */
export function componentsOf(array: NamedArray, order: number[]): Float64Array[] {
  const stored = array.read();
  const [between = 0] = stridesOf(array, isComponentLength);
  const [[times, xs, ys = 1], [t, x, y = 0]] = [lengthsOf(array), stridesOf(array)].map((each) =>
    order.map((index) => each[index]),
  );
  return Array.from({ length: componentCount(array) }, (_, c) => {
    const values = new Float64Array(times * xs * ys);
    for (let i = 0, cell = 0; i < times; i++) {
      for (let j = 0; j < xs; j++)
        for (let k = 0; k < ys; k++) values[cell++] = stored[c * between + i * t + j * x + k * y];
    }
    return values;
  });
}
