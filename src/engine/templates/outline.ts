// What can be seen of a column at a glance, before any fit.
import { valueUnder } from '../byName.ts';
import { describeColumn } from '../dataset/columns.ts';
import type { Dataset } from '../dataset/types.ts';
import { rangeOf } from '../numerics/box.ts';
import { square } from '../numerics/math.ts';
import { dot, mean } from '../numerics/statistics.ts';

/** A column that `peaks` or `dips` turns once, and one that `swings` turns more often. */
export type Course = 'rises' | 'falls' | 'peaks' | 'dips' | 'swings' | 'noise';

/** A column's longest run, without its missing cells. */
export interface Outline {
  name: string;
  unit: string;
  times: Float64Array;
  values: Float64Array;
  low: number;
  high: number;
  spread: number;
  course: Course;
  /** The times of the run's doses, into any variable. */
  doseTimes: number[];
}

/** A turn counts once the values have come back by this share of their range. */
const TURN = 1 / 3;

export function outlineOf({ variables, inputs, runs, units = {} }: Dataset, name: string): Outline {
  const c = [...variables, ...inputs].indexOf(name);
  const run = runs.reduce((longest, each) => (each.times.length > longest.times.length ? each : longest));
  const isKnown = (_: number, k: number) => !Number.isNaN(run.columns[c][k]);
  const [times, values] = [run.times.filter(isKnown), run.columns[c].filter(isKnown)];
  const [low, high] = rangeOf(values);
  const { spread, roughness } = describeColumn([values]);
  const course = roughness < 1 ? courseOf(values, TURN * (high - low)) : 'noise';
  return {
    name,
    unit: valueUnder(units, name) ?? '',
    times,
    values,
    low,
    high,
    spread,
    course,
    doseTimes: Array.from(run.times).filter((_, k) =>
      run.companions?.some(({ kind, values }) => kind === 'dose' && values[k] > 0),
    ),
  };
}

function courseOf(values: Float64Array, least: number): Course {
  let [low, high, heading, stretches] = [Infinity, -Infinity, 0, 0];
  for (const value of values) {
    [low, high] = [Math.min(low, value), Math.max(high, value)];
    const next = heading <= 0 && value - low > least ? 1 : heading >= 0 && high - value > least ? -1 : 0;
    if (next === 0) continue;
    [low, high, heading] = [value, value, next];
    stretches++;
  }
  if (stretches > 2) return 'swings';
  return stretches === 2 ? (heading < 0 ? 'peaks' : 'dips') : heading < 0 ? 'falls' : 'rises';
}

/** The mean slope over the first fifth of the rows, and over the last. */
export function endSlopes({ times, values }: Outline): [first: number, last: number] {
  const last = times.length - 1;
  const rows = Math.ceil(last / 5);
  const slope = (from: number) => (values[from + rows] - values[from]) / (times[from + rows] - times[from]);
  return [slope(0), slope(last - rows)];
}

/** The first so many rows show an arc well enough. */
const ARC_ROWS = 5000;

/** The correlation of y with x², beyond what a line explains. It is 1 at the bottom of a circle, and −1 at the top. */
export function arcOf(x: Outline, y: Outline): number {
  const heights = new Map(Array.from(y.times.subarray(0, ARC_ROWS), (time, k) => [time, y.values[k]]));
  const isShared = (_: number, k: number) => heights.has(x.times[k]);
  const centred = (values: Float64Array, centre = mean(values)) => values.map((value) => value - centre);
  const across = centred(x.values.filter(isShared));
  const [bend, up] = [across.map(square), x.times.filter(isShared).map((time) => heights.get(time)!)].map(
    (values) => {
      const slope = dot(values, across) / dot(across, across);
      return centred(values.map((value, k) => value - slope * across[k]));
    },
  );
  return dot(bend, up) / Math.sqrt(dot(bend, bend) * dot(up, up));
}
