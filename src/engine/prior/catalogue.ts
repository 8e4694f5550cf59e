// The shapes that an automatic library may add to its polynomials. Adding a shape is one entry.
import type { Constant } from '../law/law.ts';
import { pow } from '../numerics/math.ts';

/** What the data show of a shape's operand. */
export interface Extent {
  low: number;
  high: number;
  /** Its largest magnitude. */
  size: number;
  /** Its typical change from row to row. */
  step: number;
}

/** Where a constant is tried first, and what it is kept within. Beyond that, a shape is a plainer one's twin. */
export type Trial = Pick<Constant, 'low' | 'high' | 'isUniform' | 'choices'> & { starts: number[] };

/**
 * - `any`: every variable. `signed`: one that takes both signs. `amount`: one that is never negative, but for noise.
 * - `positive`: one that stays clear of zero. `angle`: one that spans at most a few dozen turns.
 */
export type Domain = 'any' | 'signed' | 'amount' | 'positive' | 'angle' | 'time';

export interface Shape {
  name: string;
  /** In `x`, a second operand `y`, and the inner constants. */
  expression: string;
  domain: Domain;
  /** That of `y`, if it differs. Such a shape has no multiples. */
  secondDomain?: Domain;
  constants?: Record<string, (extent: Extent, second: Extent) => Trial>;
  /** −2 log of its prior odds. A linear term's is about 0. */
  cost: number;
  /** Whether x times the shape is on offer. For most, that is a sum of plainer terms. */
  timesItself?: boolean;
  /** Whether swapping x and y gives another term. */
  isOrdered?: boolean;
  /** The plainer shapes that it is a sum of, so that a law is known however it is spelled. */
  sumOf?: string[];
  // The rest say how it goes into composed terms, which are tried only when the residuals ask for them.
  /** Whether it is itself tried only then. */
  isRare?: boolean;
  /** Whether it is often of a sum of symbols, or of their products and ratios too. `onlyMixed` if it is of nothing else. */
  takes?: 'sums' | 'mixes';
  onlyMixed?: boolean;
  /** Whether it often divides a product of two symbols. */
  isDivisor?: boolean;
  /** Whether it often multiplies another term. */
  modulates?: boolean;
  /** Whether it is often of a delayed symbol. */
  isFeedback?: boolean;
}

const ladder = (from: number, factor: number, count: number) =>
  Array.from({ length: count }, (_, i) => from * pow(factor, i));
const along = ({ low, high }: Extent, count: number) =>
  Array.from({ length: count }, (_, i) => low + ((high - low) * (i + 0.5)) / count);

const halfway = ({ size }: Extent): Trial => ({
  starts: ladder(size / 20, 2.5, 5),
  low: size / 100,
  high: 2.5 * size,
});
const steepness = (): Trial => ({ starts: [1.5, 4], low: 1.25, high: 12 });
const rate = ({ low, high }: Extent): Trial => ({
  starts: [-20, -9, -4, -1.5, 1.5, 4, 25].map((folds) => folds / (high - low)),
  low: -100 / (high - low),
  high: 100 / (high - low),
});
const slope = ({ low, high }: Extent): Trial => ({
  starts: ladder(2 / (high - low), 3, 3),
  low: 0.5 / (high - low),
  high: 60 / (high - low),
});
/** Any steeper, a curve through zero is the twin of sign(x). */
const gentleSlope = ({ low, high }: Extent): Trial => ({
  starts: ladder(2 / (high - low), 2.5, 3),
  low: 0.5 / (high - low),
  high: 15 / (high - low),
});
const middle = (extent: Extent, count = 3): Trial => ({
  starts: along(extent, count),
  low: extent.low,
  high: extent.high,
  isUniform: true,
});

/** From half a turn in the whole record to a turn in five rows, a quarter of a turn apart. */
function frequency({ low, high, step }: Extent, most = 400): Trial {
  const spacing = Math.PI / (2 * (high - low));
  const count = Math.min(most, Math.ceil((0.8 * (high - low)) / step));
  return {
    starts: Array.from({ length: count }, (_, i) => spacing * (i + 2)),
    low: spacing / 2,
    high: Math.PI / step,
    isUniform: true,
  };
}

const pitch = (extent: Extent) => frequency(extent);
/** A wave in a symbol makes a few turns over its range at most. */
const waveNumber = ({ low, high, step }: Extent) =>
  frequency({ low, high, size: 0, step: Math.max(step, (high - low) / 60) / 2 }, 24);
const phase = (): Trial => ({ starts: [Math.PI / 4], low: -Math.PI, high: Math.PI });
/** At the edge of the range, a kink is the twin of a straight line. */
function corner(extent: Extent): Trial {
  const margin = (extent.high - extent.low) / 30;
  return middle({ ...extent, low: extent.low + margin, high: extent.high - margin }, 12);
}
const weight = (extent: Extent, second: Extent) =>
  halfway({ ...extent, size: (4 * extent.size) / second.size });

/** As a share of a run. */
export const LONGEST_LAG = 1 / 3;

/** From a row up to the longest, each an eighth longer than the last. */
export function lag({ low, high, step }: Extent, shortest: number): Trial {
  const starts = [Math.max(shortest, step)];
  while (starts.at(-1)! < LONGEST_LAG * (high - low))
    starts.push(starts.at(-1)! + Math.max(step, starts.at(-1)! / 8));
  return { starts, low: Math.max(shortest, step / 4), high: Math.max(starts.at(-1)!, (high - low) / 2) };
}

export const CATALOGUE: Shape[] = [
  {
    name: 'saturation',
    expression: 'x/(K+x)',
    domain: 'amount',
    constants: { K: halfway },
    cost: 3,
    sumOf: ['1', '1/(K+x)'],
    modulates: true,
  },
  {
    name: 'inhibition',
    expression: '1/(K+x)',
    domain: 'amount',
    constants: { K: halfway },
    cost: 6,
    takes: 'sums',
    modulates: true,
  },
  {
    name: 'Hill curve',
    expression: 'x^2/(K^2+x^2)',
    domain: 'any',
    constants: { K: halfway },
    cost: 5,
    timesItself: true,
    sumOf: ['1', '1/(K^2+x^2)'],
    modulates: true,
  },
  {
    name: 'Hill curve',
    expression: 'x^n/(K^n+x^n)',
    domain: 'amount',
    constants: { K: halfway, n: steepness },
    cost: 6,
    timesItself: true,
    sumOf: ['1', '1/(K^n+x^n)'],
  },
  {
    name: 'repression',
    expression: '1/(K^2+x^2)',
    domain: 'any',
    constants: { K: halfway },
    cost: 5,
    modulates: true,
  },
  {
    name: 'repression',
    expression: '1/(K^n+x^n)',
    domain: 'amount',
    constants: { K: halfway, n: steepness },
    cost: 6,
    timesItself: true,
    isFeedback: true,
    modulates: true,
  },
  {
    name: 'substrate inhibition',
    expression: 'x/(K^2+x^2)',
    domain: 'any',
    constants: { K: halfway },
    cost: 6,
  },
  {
    name: 'logistic curve',
    expression: '1/(1+exp(k*(c-x)))',
    domain: 'any',
    constants: { k: slope, c: (extent) => middle(extent) },
    cost: 7,
    timesItself: true,
  },
  {
    name: 'hyperbolic tangent',
    expression: 'tanh(k*x)',
    domain: 'signed',
    constants: { k: gentleSlope },
    cost: 7,
    takes: 'sums',
    isFeedback: true,
  },

  {
    name: 'exponential',
    expression: 'exp(k*x)',
    domain: 'any',
    constants: { k: rate },
    cost: 5,
    timesItself: true,
    takes: 'mixes',
    modulates: true,
    isFeedback: true,
  },
  { name: 'logarithm', expression: 'log(x)', domain: 'positive', cost: 4, timesItself: true, takes: 'mixes' },
  {
    name: 'square root',
    expression: 'sqrt(x)',
    domain: 'amount',
    cost: 4,
    timesItself: true,
    takes: 'mixes',
  },
  { name: 'reciprocal', expression: '1/x', domain: 'positive', cost: 5, takes: 'sums', isDivisor: true },
  // It is what is left of a product with an unmeasured variable, once that is eliminated.
  { name: 'ratio', expression: 'y^2/x', domain: 'positive', secondDomain: 'any', cost: 7 },
  { name: 'inverse square', expression: '1/x^2', domain: 'positive', cost: 7 },
  {
    name: 'power law',
    expression: 'x^n',
    domain: 'amount',
    constants: { n: () => ({ starts: [0.3, 0.7, 1.5, 2.5], low: 0.1, high: 8 }) },
    cost: 8,
  },

  { name: 'quadratic drag', expression: 'x*abs(x)', domain: 'signed', cost: 3, takes: 'sums' },
  { name: 'dry friction', expression: 'sign(x)', domain: 'signed', cost: 5, takes: 'sums' },
  { name: 'absolute value', expression: 'abs(x)', domain: 'signed', cost: 8, takes: 'sums' },

  {
    name: 'sine',
    expression: 'sin(x)',
    domain: 'angle',
    cost: 6,
    timesItself: true,
    takes: 'mixes',
    isFeedback: true,
  },
  { name: 'cosine', expression: 'cos(x)', domain: 'angle', cost: 7, timesItself: true, takes: 'mixes' },
  { name: 'product of waves', expression: 'sin(x)*cos(x)', domain: 'angle', cost: 7 },
  { name: 'product of waves', expression: 'sin(x)*cos(y)', domain: 'angle', cost: 7, isOrdered: true },
  { name: 'product of waves', expression: 'sin(x)*sin(y)', domain: 'angle', cost: 8 },
  { name: 'product of waves', expression: 'cos(x)*cos(y)', domain: 'angle', cost: 8 },
  // At small angles it stands in for two linear terms.
  { name: 'phase coupling', expression: 'sin(x-y)', domain: 'angle', cost: 12 },

  {
    name: 'threshold',
    expression: 'max(x-c,0)',
    domain: 'any',
    constants: { c: corner },
    cost: 5,
    isRare: true,
    takes: 'sums',
  },
  {
    name: 'ceiling',
    expression: 'min(x,c)',
    domain: 'any',
    constants: { c: corner },
    cost: 5,
    isRare: true,
    modulates: true,
    sumOf: ['x', 'max(x-c,0)'],
  },
  {
    name: 'corner',
    expression: 'abs(x-c)',
    domain: 'any',
    constants: { c: corner },
    cost: 7,
    isRare: true,
    sumOf: ['1', 'x', 'max(x-c,0)'],
  },
  // An amplifier or a motor that is limited both ways. Less x, it is a dead zone.
  {
    name: 'limiter',
    expression: 'min(max(x,-c),c)',
    domain: 'signed',
    constants: { c: (extent) => corner({ ...extent, low: 0, high: Math.min(-extent.low, extent.high) }) },
    cost: 6,
    isRare: true,
  },
  { name: 'switch', expression: 'sign(x-c)', domain: 'any', constants: { c: corner }, cost: 7, isRare: true },
  {
    name: 'wave',
    expression: 'sin(k*x)',
    domain: 'any',
    constants: { k: waveNumber },
    cost: 6,
    isRare: true,
  },
  {
    name: 'wave',
    expression: 'cos(k*x)',
    domain: 'any',
    constants: { k: waveNumber },
    cost: 8,
    isRare: true,
  },
  {
    name: 'wave',
    expression: 'sin(k*x+p)',
    domain: 'any',
    constants: { p: phase, k: waveNumber },
    cost: 8,
    isRare: true,
    sumOf: ['sin(k*x)', 'cos(k*x)'],
  },
  {
    name: 'activation',
    expression: 'exp(-E/x)',
    domain: 'positive',
    constants: { E: ({ size }) => halfway({ low: 0, high: 0, step: 0, size: 20 * size }) },
    cost: 6,
    isRare: true,
    modulates: true,
  },
  {
    name: 'ratio dependence',
    expression: 'x/(K*y+x)',
    domain: 'amount',
    secondDomain: 'amount',
    constants: { K: weight },
    cost: 7,
    isRare: true,
  },
  {
    name: 'competition',
    expression: 'x/(K+x+c*y)',
    domain: 'amount',
    secondDomain: 'amount',
    constants: { K: halfway, c: weight },
    cost: 7,
    isRare: true,
  },
  // Times a coordinate, and of a sum of squares, it is a force that falls with the square of the distance.
  {
    name: 'inverse square',
    expression: '1/x^1.5',
    domain: 'positive',
    cost: 5,
    isRare: true,
    takes: 'sums',
    onlyMixed: true,
  },
  {
    name: 'inverse power',
    expression: '1/x^n',
    domain: 'positive',
    constants: { n: () => ({ starts: [0.5, 1.3, 3], low: 0.1, high: 8 }) },
    cost: 8,
    isRare: true,
    takes: 'sums',
  },

  { name: 'ramp in time', expression: 'x', domain: 'time', cost: 7 },
  { name: 'fading source', expression: 'exp(k*x)', domain: 'time', constants: { k: rate }, cost: 7 },
  { name: 'periodic forcing', expression: 'cos(w*x)', domain: 'time', constants: { w: pitch }, cost: 6 },
  { name: 'periodic forcing', expression: 'sin(w*x)', domain: 'time', constants: { w: pitch }, cost: 6 },
  {
    name: 'periodic forcing',
    expression: 'cos(w*x+p)',
    domain: 'time',
    constants: { p: phase, w: pitch },
    cost: 6,
    sumOf: ['cos(w*x)', 'sin(w*x)'],
  },
  {
    name: 'switch in time',
    expression: 'sign(x-c)',
    domain: 'time',
    constants: { c: (extent) => middle(extent, 24) },
    cost: 7,
  },
];
