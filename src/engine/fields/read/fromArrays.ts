// Finds the field among a file's arrays, and matches vectors to its axes by their lengths and names.
import { InputError, quoted } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { indicesOf } from '../../numerics/grid.ts';
import { evenTimes } from '../../numerics/ode.ts';
import { timeRank } from '../../tables/names.ts';
import { listNames } from '../../tables/roles.ts';
import type { ReadOptions, Role } from '../../tables/types.ts';
import { checkFieldSize } from '../check.ts';
import { type ArrayFileContents, type NamedArray, sizeOfShape } from './arrays.ts';
import { isPositionName, type OnReport, type RawField, TIME_SIDES, WHICH_SIDE } from './raw.ts';

/** The places along one of a field's indices. */
interface Axis {
  name: string;
  /** Undefined if they cannot lie along this index. */
  pointsAlong(index: number, length: number): Float64Array | undefined;
}

const COMPONENTS = ['u', 'v', 'w'];

/** An index of length 2 or 3 runs over coupled fields, and one of length 1 over nothing. */
const isAxisLength = (length: number) => length > LIMITS.coupledFields;
const lengthsOf = ({ shape }: NamedArray) => shape.filter(isAxisLength);
const isTimeName = (name: string) => timeRank(name) >= 3 || /^t(t|s|span|_?(eval|vec|grid))?$/i.test(name);

export function fromArrays(
  file: string,
  { arrays, others }: ArrayFileContents,
  options: ReadOptions,
  onReport: OnReport,
): RawField {
  const side = TIME_SIDES.indexOf(options.time ?? '');
  const find = (name: string) => {
    const array = arrays.find((each) => each.name === name);
    if (array) return array;
    throw new InputError(`There is no array ${quoted(name)}. The arrays are ${listNames(arrays)}.`);
  };
  const asAxis = new Map(
    arrays.flatMap((array) => {
      const { name } = array;
      const isNamed =
        isTimeName(name) || isPositionName(name) || name === options.time || options.space?.includes(name);
      const axis = lengthsOf(array).length === 1 || isNamed ? axisOf(array) : undefined;
      return axis ? [[array, axis] as const] : [];
    }),
  );
  const blocks = arrays.filter((array) => lengthsOf(array).length > 1 && !asAxis.has(array));
  const [largest] = blocks.toSorted((a, b) => sizeOfShape(b.shape) - sizeOfShape(a.shape));
  const fields =
    options.columns?.map(find) ?? blocks.filter(({ shape }) => `${shape}` === `${largest.shape}`);
  const lengths = fields.length > 0 ? lengthsOf(fields[0]) : [];
  const fitting = [...asAxis]
    .filter(([, axis]) => lengths.some((length, i) => axis.pointsAlong(i, length)))
    .map(([array]) => array);
  const [time] =
    options.time && side < 0 ? [find(options.time)] : fitting.filter(({ name }) => isTimeName(name));
  const unnamed = fitting.filter((array) => array !== time && !isTimeName(array.name));
  const named = unnamed.filter(({ name }) => isPositionName(name));
  const space =
    options.space?.map(find) ??
    (named.length > 0 ? named : unnamed).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const roleOf = (array: NamedArray): Role =>
    array === time
      ? 'time'
      : space.includes(array)
        ? 'position'
        : fields.includes(array)
          ? 'variable'
          : 'ignored';
  onReport({
    name: file,
    description: 'arrays',
    timeCandidates: [],
    columns: arrays.map((array) => ({
      name: array.name,
      role: roleOf(array),
      isMeasured: blocks.includes(array),
      examples: [array.shape.join(' × ') || '1'],
    })),
  });

  if (fields.length === 0) {
    const rest =
      others.length > 0
        ? ` ${listNames(others.map((name) => ({ name })))} cannot be read: structures, cells, text, half floats and objects are not.`
        : '';
    throw new InputError(
      `No array is a field, which needs two or three axes.${rest} Save it as a plain array, beside vectors t and x.`,
    );
  }
  const [first] = fields;
  if (
    lengths.length < 2 ||
    lengths.length > 3 ||
    first.shape.filter((length) => length > 1).length > lengths.length + 1
  ) {
    throw new InputError(
      `${quoted(first.name)} is ${first.shape.join(' × ')}, but a field has time and one or two axes of space.`,
    );
  }
  const stranger = fields.find(({ shape }) => `${shape}` !== `${first.shape}`);
  if (stranger)
    throw new InputError(
      `${listNames([first, stranger])} differ in shape. Choose fields of one shape (--columns).`,
    );
  const components = first.shape.find((length) => length > 1 && !isAxisLength(length)) ?? 1;
  checkFieldSize(sizeOfShape(lengths), fields.length * components);

  const spaced = (
    name: string,
    step = arrays.find((array) => array.name === `d${name}`)?.read()[0],
  ): Axis[] => (step! > 0 ? [{ name, pointsAlong: (_, length) => evenTimes(length, step!) }] : []);
  const vector = (array: NamedArray) => {
    if (asAxis.has(array)) return asAxis.get(array)!;
    throw new InputError(
      `${quoted(array.name)} cannot be an axis: it must be a vector that only rises or only falls.`,
    );
  };
  const [clock] = time ? [vector(time)] : spaced('t', options.dt);
  const positions =
    space.length > 0
      ? space.map(vector)
      : ['x', 'y'].slice(0, lengths.length - 1).flatMap((name) => spaced(name));
  const shown = `${quoted(first.name)}, which is ${first.shape.join(' × ')}`;
  if (!clock) {
    throw new InputError(
      `No vector named like time fits ${shown}. Save one called t, say which it is (--time), or give the time between frames (--dt).`,
    );
  }
  if (positions.length !== lengths.length - 1) {
    throw new InputError(
      positions.length < lengths.length
        ? `A vector of positions is missing for ${shown}. Save x${lengths.length > 2 ? ' and y' : ''} beside it, with the length of each axis.`
        : `The positions of ${shown}, could be any of ${listNames(positions)}. Say which (--space).`,
    );
  }

  const axes = [clock, ...positions];
  const notes: string[] = [];
  const order = matchAxes(axes, lengths, shown, side, options.space !== undefined, notes);
  const isRenamed = fields.length === 1 && (components > 1 || first.name.length > 1);
  const variables = isRenamed ? COMPONENTS.slice(0, components) : fields.map(({ name }) => name);
  if (isRenamed && `${variables}` !== first.name)
    notes.push(`${quoted(first.name)} is called ${variables.join(', ')} in the equations.`);
  return {
    variables,
    headings: axes.map(({ name }) => ({ name })),
    axes: axes.map((axis, a) => axis.pointsAlong(order[a], lengths[order[a]])!),
    values: fields.flatMap((array) => reordered(array, order, components)),
    notes,
  };
}

/** For each axis, the index of the field that it lies along. */
function matchAxes(
  axes: Axis[],
  lengths: number[],
  shown: string,
  side: number,
  isOrdered: boolean,
  notes: string[],
): number[] {
  const orders = ordersOf(indicesOf([0, lengths.length])).filter(
    (order) =>
      axes.every((axis, a) => axis.pointsAlong(order[a], lengths[order[a]])) &&
      (side < 0 || order[0] === side * (lengths.length - 1)),
  );
  if (orders.length === 0) throw new InputError(`The lengths of ${listNames(axes)} do not match ${shown}.`);
  if (orders.some(([time]) => time !== orders[0][0])) {
    throw new InputError(
      `Time could run along more than one axis of ${shown}. Drop a time from the file, or ${WHICH_SIDE}.`,
    );
  }
  if (orders.length > 1 && !isOrdered) {
    const [, x, y] = axes.map((axis, a) => axis.pointsAlong(orders[0][a], lengths[orders[0][a]])!);
    if (x.some((place, i) => Math.abs(place - x[0] - (y[i] - y[0])) > 1e-3 * Math.abs(x[1] - x[0]))) {
      throw new InputError(
        `${listNames(axes.slice(1))} have one length, so either could come first in ${shown}. Name them in the order of its indices (--space).`,
      );
    }
    notes.push(
      `${listNames(axes.slice(1))} are alike, and were taken to be in that order. If not, their derivatives change places.`,
    );
  }
  return orders[0];
}

function ordersOf(indices: number[]): number[][] {
  if (indices.length === 1) return [indices];
  return indices.flatMap((index) =>
    ordersOf(indices.filter((other) => other !== index)).map((rest) => [index, ...rest]),
  );
}

/** How far apart neighbours are stored along the indices that pass the test. */
function stridesOf({ shape, isColumnMajor }: NamedArray, test: (length: number) => boolean): number[] {
  return shape.flatMap((length, i) =>
    test(length) ? sizeOfShape(isColumnMajor ? shape.slice(0, i) : shape.slice(i + 1)) : [],
  );
}

/** A vector that only rises or only falls, or what `meshgrid` makes of one. */
function axisOf(array: NamedArray): Axis | undefined {
  const [lengths, strides] = [lengthsOf(array), stridesOf(array, isAxisLength)];
  if (sizeOfShape(lengths) !== sizeOfShape(array.shape) || sizeOfShape(lengths) > LIMITS.fieldValues)
    return undefined;
  const values = array.read();
  const along = lengths.findIndex((length, i) =>
    values.every((value, cell) => value === values[(Math.floor(cell / strides[i]) % length) * strides[i]]),
  );
  if (along < 0) return undefined;
  const points = new Float64Array(lengths[along]).map((_, i) => values[i * strides[along]]);
  if (!points.every((point, i) => i === 0 || (point - points[i - 1]) * Math.sign(points[1] - points[0]) > 0))
    return undefined;
  return {
    name: array.name,
    pointsAlong: (index, length) =>
      length === points.length && (lengths.length === 1 || index === along) ? points : undefined,
  };
}

/** Each component, with its indices in this order and the last running fastest. */
function reordered(array: NamedArray, order: number[], components: number): Float64Array[] {
  const [lengths, strides, stored] = [lengthsOf(array), stridesOf(array, isAxisLength), array.read()];
  const [between = 0] = stridesOf(array, (length) => length > 1 && !isAxisLength(length));
  const [[times, xs, ys = 1], [t, x, y = 0]] = [lengths, strides].map((each) =>
    order.map((index) => each[index]),
  );
  return Array.from({ length: components }, (_, c) => {
    const values = new Float64Array(times * xs * ys);
    for (let i = 0, cell = 0; i < times; i++) {
      for (let j = 0; j < xs; j++)
        for (let k = 0; k < ys; k++) values[cell++] = stored[c * between + i * t + j * x + k * y];
    }
    return values;
  });
}
