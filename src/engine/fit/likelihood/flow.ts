import type { ModelSpace } from '../../library/model.ts';
import { clamp, cos, sin } from '../../numerics/math.ts';
import { factorLibrary, type Product, Products } from './products.ts';

/** Writes the inputs at a time into `point`, after the state. */
export type InputsAt = (time: number, point: Float64Array) => void;

/** A model that needs more attempts than this between two measurements counts as blowing up. */
const MOST_STEPS = 400;

/** Where in a step each Runge–Kutta stage is taken, and its share of the step. */
const NODES = Float64Array.of(0, 0.5, 0.5, 1);
const SHARES = Float64Array.of(1 / 6, 1 / 3, 1 / 3, 1 / 6);

/**
 * Follows a model's trajectory by adaptive fourth-order Runge–Kutta steps, together with its derivatives
 * by the start and by some coefficients. They are the exact derivatives of the steps taken, unless `rough`.
 */
export class Flow {
  readonly state: Float64Array;
  /** variables × `width`: the derivatives by each variable's start, then by each of the columns. */
  sensitivities: Float64Array;
  readonly width: number;
  private readonly size: number;
  private readonly symbols: number;
  private readonly rough: boolean;
  private readonly hasWaves: boolean;
  private readonly tolerances: Float64Array;
  private readonly field: Products;
  private readonly jacobian: Products;
  private readonly terms: Products;
  private readonly termCount: number;
  private readonly equationOf: Int32Array;
  private readonly termOf: Int32Array;
  /** The four stages, and the end of the step. */
  private readonly points: Float64Array[];
  private readonly slopes: Float64Array;
  private readonly termValues: Float64Array;
  private readonly stageJacobian: Float64Array;
  /** How the end of a step answers to the rate at each stage, and to the state at its beginning. */
  private readonly responses: Float64Array;
  private readonly transition: Float64Array;
  private spare: Float64Array;
  private inputsAt: InputsAt | undefined;
  private time = 0;
  private step = Infinity;

  /** `columns` are indices of coefficients. `tolerances` is the error allowed in one step, per variable. */
  constructor(
    space: ModelSpace,
    coefficients: Float64Array,
    columns: number[],
    tolerances: Float64Array,
    rough = false,
  ) {
    const { library } = space;
    const size = space.variables.length;
    const count = library.terms.length;
    const factored = factorLibrary(library);
    const field: Product[] = [];
    const jacobian: Product[] = [];
    coefficients.forEach((weight, i) => {
      if (weight === 0) return;
      const equation = Math.floor(i / count);
      const { factors, slopes } = factored[i % count];
      field.push({ target: equation, weight, factors });
      for (const slope of slopes) {
        if (slope.target >= size) continue;
        jacobian.push({
          target: equation * size + slope.target,
          weight: weight * slope.weight,
          factors: slope.factors,
        });
      }
    });
    const used = [...new Set(columns.map((i) => i % count))];
    this.size = size;
    this.rough = rough;
    this.symbols = library.symbols.length;
    this.width = size + columns.length;
    this.tolerances = tolerances;
    this.field = new Products(field);
    this.jacobian = new Products(jacobian);
    const terms = used.map((j, target) => ({ target, weight: 1, factors: factored[j].factors }));
    this.terms = new Products(terms);
    this.termCount = used.length;
    this.hasWaves = [...field, ...terms].some(({ factors }) => factors[0] >= this.symbols);
    this.equationOf = new Int32Array(columns.map((i) => Math.floor(i / count)));
    this.termOf = new Int32Array(columns.map((i) => used.indexOf(i % count)));
    this.points = [0, 1, 2, 3, 4].map(() => new Float64Array(3 * this.symbols));
    this.state = new Float64Array(size);
    this.slopes = new Float64Array(5 * size);
    this.termValues = new Float64Array(4 * used.length);
    this.stageJacobian = new Float64Array(size * size);
    this.responses = new Float64Array(4 * size * size);
    this.transition = new Float64Array(size * size);
    this.sensitivities = new Float64Array(size * this.width);
    this.spare = new Float64Array(size * this.width);
  }

  begin(start: ArrayLike<number>, time: number, inputsAt?: InputsAt): void {
    this.sensitivities.fill(0);
    for (let i = 0; i < this.size; i++) {
      this.state[i] = start[i];
      this.sensitivities[i * this.width + i] = 1;
    }
    this.time = time;
    this.inputsAt = inputsAt;
    this.step = Infinity;
  }

  /** Moves `state` and `sensitivities` on to a later time. False if the trajectory blows up on the way. */
  advance(until: number): boolean {
    const { size, state, points } = this;
    for (let attempts = 0; this.time < until; attempts++) {
      if (attempts === MOST_STEPS) return false;
      const pieces = Math.max(1, Math.ceil((until - this.time) / this.step));
      const h = (until - this.time) / pieces;
      const error = this.attempt(h);
      this.step = h * (error >= 0 ? clamp(0.9 / Math.sqrt(Math.sqrt(error)), 0.2, 4) : 0.2);
      if (!(error <= 1)) continue;
      if (this.rough) this.respondRoughly(h);
      else this.respondExactly(h);
      this.carrySensitivities();
      for (let i = 0; i < size; i++) state[i] = points[4][i];
      this.time = pieces === 1 ? until : this.time + h;
    }
    return true;
  }

  /** Takes one step into `points`, and returns its error as a multiple of the tolerance. */
  private attempt(h: number): number {
    const { size, state, slopes, points, tolerances } = this;
    for (let stage = 0; stage < 4; stage++) {
      const point = points[stage];
      const reach = NODES[stage] * h;
      for (let i = 0; i < size; i++)
        point[i] = stage ? state[i] + reach * slopes[(stage - 1) * size + i] : state[i];
      this.rateAt(stage, this.time + reach);
    }
    const end = points[4];
    for (let i = 0; i < size; i++) {
      end[i] =
        state[i] +
        (h / 6) * (slopes[i] + 2 * (slopes[size + i] + slopes[2 * size + i]) + slopes[3 * size + i]);
    }
    // Using the rate at the end in place of the last stage's gives a third-order step to compare with.
    this.rateAt(4, this.time + h);
    let worst = 0;
    for (let i = 0; i < size; i++) {
      worst = Math.max(worst, Math.abs(slopes[4 * size + i] - slopes[3 * size + i]) / tolerances[i]);
    }
    return (worst * h) / 6;
  }

  private rateAt(stage: number, time: number): void {
    const { symbols, size } = this;
    const point = this.points[stage];
    this.inputsAt?.(time, point);
    if (this.hasWaves) {
      for (let i = 0; i < symbols; i++) {
        point[symbols + i] = sin(point[i]);
        point[2 * symbols + i] = cos(point[i]);
      }
    }
    this.field.evaluate(point, this.slopes, stage * size, size);
  }

  /** The chain rule runs backwards through the stages on small matrices, so each column is touched once. */
  private respondExactly(h: number): void {
    const { size, responses, transition, stageJacobian, termValues, termCount } = this;
    const area = size * size;
    for (let i = 0; i < area; i++) transition[i] = responses[3 * area + i] = 0;
    for (let i = 0; i < area; i += size + 1) {
      transition[i] = 1;
      responses[3 * area + i] = h * SHARES[3];
    }
    for (let stage = 3; stage >= 0; stage--) {
      this.jacobian.evaluate(this.points[stage], stageJacobian, 0, area);
      this.terms.evaluate(this.points[stage], termValues, stage * termCount, termCount);
      const from = stage * area;
      const reach = h * NODES[stage];
      for (let i = 0; i < size; i++) {
        for (let j = 0; j < size; j++) {
          let total = 0;
          for (let k = 0; k < size; k++)
            total += responses[from + i * size + k] * stageJacobian[k * size + j];
          transition[i * size + j] += total;
          if (stage > 0)
            responses[from - area + i * size + j] = reach * total + (i === j ? h * SHARES[stage - 1] : 0);
        }
      }
    }
  }

  /** The same to second order, from the middle of the step alone, for a third of the work. */
  private respondRoughly(h: number): void {
    const { size, responses, transition, stageJacobian } = this;
    this.jacobian.evaluate(this.points[2], stageJacobian, 0, size * size);
    this.terms.evaluate(this.points[2], this.termValues, 0, this.termCount);
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++) {
        responses[i * size + j] = h * ((i === j ? 1 : 0) + (h / 2) * stageJacobian[i * size + j]);
      }
      for (let j = 0; j < size; j++) {
        let total = i === j ? 1 : 0;
        for (let k = 0; k < size; k++) total += responses[i * size + k] * stageJacobian[k * size + j];
        transition[i * size + j] = total;
      }
    }
  }

  private carrySensitivities(): void {
    const { size, width, responses, transition, termValues, termCount, rough } = this;
    const { sensitivities: before, spare: after, equationOf, termOf } = this;
    const area = size * size;
    for (let i = 0; i < size; i++) {
      const row = i * width;
      for (let c = 0; c < size; c++) after[row + c] = 0;
      for (let c = 0; c < termOf.length; c++) {
        const r = i * size + equationOf[c];
        const t = termOf[c];
        after[row + size + c] = rough
          ? responses[r] * termValues[t]
          : responses[r] * termValues[t] +
            responses[area + r] * termValues[termCount + t] +
            responses[2 * area + r] * termValues[2 * termCount + t] +
            responses[3 * area + r] * termValues[3 * termCount + t];
      }
      // Three variables at a time, which shares the loop's overhead between them.
      for (let k = 0; k < size; k += 3) {
        const first = k * width;
        const second = k + 1 < size ? first + width : first;
        const third = k + 2 < size ? second + width : first;
        const a = transition[i * size + k];
        const b = k + 1 < size ? transition[i * size + k + 1] : 0;
        const d = k + 2 < size ? transition[i * size + k + 2] : 0;
        for (let c = 0; c < width; c++) {
          after[row + c] += a * before[first + c] + b * before[second + c] + d * before[third + c];
        }
      }
    }
    this.sensitivities = after;
    this.spare = before;
  }
}
