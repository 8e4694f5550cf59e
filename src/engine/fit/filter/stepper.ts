import { TermEvaluator } from '../../library/evaluate.ts';
import type { ModelSpace } from '../../library/model.ts';
import type { Steps, Track } from './types.ts';

/** A model that needs more substeps than this for the average step is too stiff, or is blowing up. */
const MOST_SUBSTEPS = 40;

/** The flow's series is accurate while a substep times the Jacobian's norm stays under this. */
const MOST_TURN = 1.2;

/**
 * Integrates a model from each row of a path to the next, with its derivatives in the state and in the
 * coefficients `columns`. The state is as accurate as `tolerances` asks (Runge–Kutta 4). The derivatives
 * only steer the fit, so a midpoint rule is enough for them.
 */
export class Stepper {
  private readonly size: number;
  private readonly symbols: number;
  private readonly scales: Float64Array;
  private readonly tolerances: Float64Array;
  /** Evaluates the model's terms, and `free` the terms of `columns`. */
  private readonly used: TermEvaluator;
  private readonly free: TermEvaluator;
  private readonly weights: Float64Array;
  private readonly weightEquation: Int32Array;
  private readonly weightTerm: Int32Array;
  private readonly columnEquation: Int32Array;
  private readonly columnTerm: Int32Array;
  private readonly point: Float64Array;
  private readonly usedValues: Float64Array;
  private readonly usedGradients: Float64Array;
  /** The free terms at the start, middle and end of a substep. */
  private readonly freeValues: Float64Array;
  private readonly state: Float64Array;
  private readonly next: Float64Array;
  /** The four stages' rates, and the rate at the end. */
  private readonly rates: Float64Array;
  private readonly jacobian: Float64Array;
  private readonly half: Float64Array;
  private readonly whole: Float64Array;
  private readonly scratch: Float64Array;

  constructor(
    { variables, library }: ModelSpace,
    coefficients: Float64Array,
    columns: number[],
    scales: Float64Array,
    tolerances: Float64Array,
  ) {
    const size = variables.length;
    const termCount = library.terms.length;
    const locate = (indices: number[]) => {
      const terms = [...new Set(indices.map((index) => index % termCount))];
      return {
        evaluator: new TermEvaluator({ ...library, terms: terms.map((j) => library.terms[j]) }),
        equation: Int32Array.from(indices, (index) => Math.floor(index / termCount)),
        term: Int32Array.from(indices, (index) => terms.indexOf(index % termCount)),
      };
    };
    const active = Array.from(coefficients.keys()).filter((index) => coefficients[index] !== 0);
    const used = locate(active);
    const free = locate(columns);
    this.size = size;
    this.symbols = library.symbols.length;
    this.scales = scales;
    this.tolerances = tolerances;
    this.used = used.evaluator;
    this.free = free.evaluator;
    this.weights = Float64Array.from(active, (index) => coefficients[index]);
    this.weightEquation = used.equation;
    this.weightTerm = used.term;
    this.columnEquation = free.equation;
    this.columnTerm = free.term;
    this.point = new Float64Array(this.symbols);
    this.usedValues = new Float64Array(this.used.termCount);
    this.usedGradients = new Float64Array(this.used.termCount * this.symbols);
    this.freeValues = new Float64Array(3 * this.free.termCount);
    this.state = new Float64Array(size);
    this.next = new Float64Array(size);
    this.rates = new Float64Array(5 * size);
    this.jacobian = new Float64Array(size * size);
    this.half = new Float64Array(size * size);
    this.whole = new Float64Array(size * size);
    this.scratch = new Float64Array(size * Math.max(size, columns.length + 1));
  }

  /** Undefined if the model cannot be integrated along this path. */
  along(track: Track, path: Float64Array): Steps | undefined {
    const { size, state, next, rates, point } = this;
    const { times } = track;
    const steps = this.emptySteps(track, path);
    const width = steps.columns + 1;
    let left = MOST_SUBSTEPS * (times.length + 10);
    let reach = Infinity;
    for (let k = 0; k + 1 < times.length; k++) {
      const span = times[k + 1] - times[k];
      for (let i = 0; i < size; i++) point[i] = state[i] = path[k * size + i];
      this.rateAt(track, k, 0, 0);
      this.free.values(point, 0, this.freeValues, 0);
      for (let done = 0; done < 1;) {
        if (--left < 0) return undefined;
        const pieces = Math.max(1, Math.ceil(((1 - done) * span) / reach));
        const share = (1 - done) / pieces;
        const error = this.attempt(track, k, done, share, share * span);
        reach = share * span * (error < 1e4 ? Math.min(4, 0.9 / Math.sqrt(Math.sqrt(error))) : 0.1);
        if (!(error <= 1)) continue;
        this.carry(steps, k, share * span, done === 0);
        for (let i = 0; i < size; i++) {
          state[i] = next[i];
          rates[i] = rates[4 * size + i];
        }
        done = pieces === 1 ? 1 : done + share;
      }
      for (let i = 0; i < size; i++) {
        steps.drive[(k * size + i + 1) * width - 1] = state[i] - path[(k + 1) * size + i];
      }
    }
    return steps;
  }

  /** The integral form: terms are integrated along the sketch, so no model is needed and none can blow up. */
  alongSketch(track: Track): Steps {
    const { size, point, rates, freeValues, columnEquation, columnTerm } = this;
    const { times, sketch, slopes } = track;
    const steps = this.emptySteps(track, sketch);
    const width = steps.columns + 1;
    for (let k = 0; k + 1 < times.length; k++) {
      const span = times[k + 1] - times[k];
      for (let node = 0; node < 3; node++) {
        for (let i = 0, at = k * size; i < size; i++, at++) {
          const middle = (sketch[at] + sketch[at + size]) / 2 + (span / 8) * (slopes[at] - slopes[at + size]);
          point[i] = node === 1 ? middle : sketch[at + (node / 2) * size];
        }
        this.rateAt(track, k, node / 2, node);
        this.free.values(point, 0, freeValues, node * this.free.termCount);
      }
      for (let c = 0; c < steps.columns; c++) {
        steps.drive[(k * size + columnEquation[c]) * width + c] = span * this.meanOf(columnTerm[c]);
      }
      for (let i = 0, at = k * size; i < size; i++, at++) {
        const change = (span / 6) * (rates[i] + 4 * rates[size + i] + rates[2 * size + i]);
        steps.flow[at * size + i] = 1;
        steps.drive[(at + 1) * width - 1] = sketch[at] + change - sketch[at + size];
      }
    }
    return steps;
  }

  private emptySteps({ times }: Track, path: Float64Array): Steps {
    const rows = (times.length - 1) * this.size;
    const columns = this.columnTerm.length;
    return {
      path,
      columns,
      flow: new Float64Array(rows * this.size),
      drive: new Float64Array(rows * (columns + 1)),
    };
  }

  /** Tries a substep of length h, and returns its error as a multiple of what is allowed. */
  private attempt(track: Track, k: number, done: number, share: number, h: number): number {
    const { size, state, next, rates, point, freeValues } = this;
    for (let stage = 1; stage < 4; stage++) {
      const part = stage === 3 ? 1 : 0.5;
      for (let i = 0; i < size; i++) point[i] = state[i] + part * h * rates[(stage - 1) * size + i];
      this.rateAt(track, k, done + part * share, stage);
    }
    for (let i = 0; i < size; i++) {
      const slope = rates[i] + 2 * (rates[size + i] + rates[2 * size + i]) + rates[3 * size + i];
      point[i] = next[i] = state[i] + (h / 6) * slope;
    }
    this.rateAt(track, k, done + share, 4);
    this.free.values(point, 0, freeValues, 2 * this.free.termCount);
    let error = 0;
    for (let i = 0; i < size; i++) {
      const gap = (h / 6) * Math.abs(rates[3 * size + i] - rates[4 * size + i]);
      error = Math.max(error, gap / this.tolerances[i]);
      point[i] = (state[i] + next[i]) / 2 + (h / 8) * (rates[i] - rates[4 * size + i]);
    }
    writeInputs(track, k, done + share / 2, point, size);
    this.free.values(point, 0, freeValues, this.free.termCount);
    const turn = (h * this.differentiate()) / MOST_TURN;
    return Math.max(error, turn * turn * turn * turn);
  }

  /** Fills the Jacobian at `point`, and returns its norm in scaled units. */
  private differentiate(): number {
    const { size, symbols, jacobian, usedGradients, weights, weightEquation, weightTerm, scales } = this;
    this.used.gradients(this.point, 0, usedGradients);
    for (let at = 0; at < size * size; at++) jacobian[at] = 0;
    for (let w = 0; w < weights.length; w++) {
      const row = weightEquation[w] * size;
      const from = weightTerm[w] * symbols;
      for (let i = 0; i < size; i++) jacobian[row + i] += weights[w] * usedGradients[from + i];
    }
    // The geometric mean of each pair of entries is blind to units, as the eigenvalues are.
    let norm = 0;
    for (let e = 0; e < size; e++) {
      let total = 0;
      for (let i = 0; i < size; i++) {
        const entry = Math.abs(jacobian[e * size + i]);
        const paired = Math.sqrt(entry * Math.abs(jacobian[i * size + e]));
        total += Math.max(paired, (0.2 * entry * scales[i]) / scales[e]);
      }
      norm = Math.max(norm, total);
    }
    return norm;
  }

  /** Carries step k's derivatives through an accepted substep. */
  private carry({ flow, drive, columns }: Steps, k: number, h: number, isFirst: boolean): void {
    const { size, jacobian, half, whole, scratch, columnEquation, columnTerm, freeValues } = this;
    const area = size * size;
    const width = columns + 1;
    // half = exp(J h / 2) to third order, by Horner's rule.
    for (let at = 0; at < area; at++) half[at] = (h / 6) * jacobian[at];
    for (let i = 0; i < area; i += size + 1) half[i] += 1;
    for (let order = 2; order >= 1; order--) {
      multiply(jacobian, 0, half, 0, scratch, size, size);
      for (let at = 0; at < area; at++) half[at] = (h / (2 * order)) * scratch[at];
      for (let i = 0; i < area; i += size + 1) half[i] += 1;
    }
    multiply(half, 0, half, 0, whole, size, size);
    const from = k * size * width;
    if (isFirst) for (let at = 0; at < area; at++) flow[k * area + at] = whole[at];
    else {
      multiply(whole, 0, flow, k * area, scratch, size, size);
      for (let at = 0; at < area; at++) flow[k * area + at] = scratch[at];
      multiply(whole, 0, drive, from, scratch, size, width);
      for (let at = 0; at < size * width; at++) drive[from + at] = scratch[at];
    }
    for (let c = 0; c < columns; c++) {
      const push = h * this.meanOf(columnTerm[c]);
      const e = columnEquation[c];
      for (let i = 0; i < size; i++) drive[from + i * width + c] += half[i * size + e] * push;
    }
    const count = this.free.termCount;
    for (let j = 0; j < count; j++) freeValues[j] = freeValues[2 * count + j];
  }

  /** A free term's mean over the substep, by Simpson's rule. */
  private meanOf(term: number): number {
    const { freeValues } = this;
    const count = this.free.termCount;
    return (freeValues[term] + 4 * freeValues[count + term] + freeValues[2 * count + term]) / 6;
  }

  /** Writes the rate at the state in `point`, a share of the way through step k, to a slot of `rates`. */
  private rateAt(track: Track, k: number, share: number, slot: number): void {
    const { size, point, rates, usedValues, weights, weightEquation, weightTerm } = this;
    writeInputs(track, k, share, point, size);
    this.used.values(point, 0, usedValues, 0);
    const to = slot * size;
    for (let i = 0; i < size; i++) rates[to + i] = 0;
    for (let w = 0; w < weights.length; w++) {
      rates[to + weightEquation[w]] += weights[w] * usedValues[weightTerm[w]];
    }
  }
}

/** Writes the inputs, a share of the way through step k, after the `size` variables in `point`. */
export function writeInputs({ inputs }: Track, k: number, share: number, point: Float64Array, size: number) {
  for (let i = size, at = 4 * k * (point.length - size); i < point.length; i++, at += 4) {
    point[i] = inputs[at] + share * (inputs[at + 1] + share * (inputs[at + 2] + share * inputs[at + 3]));
  }
}

/** out = a · b, for a square a and a b of `width` columns, which begin at `fromA` and `fromB`. */
export function multiply(
  a: Float64Array,
  fromA: number,
  b: Float64Array,
  fromB: number,
  out: Float64Array,
  size: number,
  width: number,
): void {
  for (let i = 0; i < size; i++) {
    const row = fromA + i * size;
    for (let j = 0; j < width; j++) {
      let total = 0;
      for (let k = 0; k < size; k++) total += a[row + k] * b[fromB + k * width + j];
      out[i * width + j] = total;
    }
  }
}
