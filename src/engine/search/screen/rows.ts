// One equation's rate as a regression, weighted as the likelihood weighs it. A term's column costs no integration,
// so thousands can be tried. Its integral is rough, but the present law's is taken in the same way, so the error
// touches only what a term would change.
import { pointsAlong } from '../../dataset/past.ts';
import { hasJump } from '../../expression/build.ts';
import { constantsOf, type Piece, piecesOf, valueKeys } from '../../law/law.ts';
import { type PastAt, TermValues } from '../../law/termValues.ts';
import type { QuadraticModel } from '../../likelihood/quadratic/quadratic.ts';
import { filterAbout } from '../../likelihood/stateSpace/linearise.ts';
import { leastScaling, wholeVariances } from '../../likelihood/stateSpace/noise.ts';
import type { Guess } from '../../likelihood/stateSpace/types.ts';
import { addScaled, columnOf } from '../../numerics/arrays.ts';
import { once } from '../../numerics/memo.ts';
import { dot, mean } from '../../numerics/statistics.ts';

export interface EquationRows {
  equation: number;
  /** Any term's values at the rows. */
  values: TermValues;
  /** The whitened effect on the measurements of each column of values, times its factor, row by row. */
  effects(columns: Float64Array[], factors?: (Float64Array | undefined)[]): Float64Array;
  /** Orthonormal effects of the values of the other equations, which are free to make up for a change. */
  others: Float64Array[];
  /** What this equation's terms have to explain, less what the others could. */
  target: Float64Array;
  noise: Required<QuadraticModel>['unknownNoise'];
  temperature: number;
}

/** Takes the others' share out of a vector. */
export function withoutOthers(vector: Float64Array, others: Float64Array[]): Float64Array {
  for (const other of others) addScaled(vector, -dot(other, vector), other);
  return vector;
}

/** Adds to an orthonormal basis what is new in a vector, which it overwrites. */
export function extendBasis(basis: Float64Array[], vector: Float64Array): void {
  const whole = dot(vector, vector);
  const left = dot(withoutOthers(vector, basis), vector);
  if (left > 1e-12 * whole) basis.push(vector.map((value) => value / Math.sqrt(left)));
}

/** What some pieces give as an equation's rate at the rows. */
export function rateOf(values: TermValues, pieces: Piece[], equation: number): Float64Array {
  const rate = new Float64Array(values.count);
  for (const { term, coefficient, constants } of pieces)
    if (term.equation === equation) addScaled(rate, coefficient, values.at(term, constants)[0]);
  return rate;
}

/** A jump is looked for in this many places around each row. */
const PLACES = 8;

/** A jump, or that of a delayed input, can fall anywhere between two rows. So a term that may have one takes its mean over the time around each row. */
class CellValues extends TermValues {
  private readonly around: () => TermValues[];

  constructor(
    symbols: string[],
    points: Float64Array,
    times: Float64Array,
    pastAt: PastAt,
    restarts?: Uint8Array,
  ) {
    super(symbols, points, times, pastAt);
    const shifted = (values: Float64Array, share: number) => {
      const width = values.length / times.length;
      return values.map((value, at) => {
        const k = Math.floor(at / width) + Math.sign(share);
        const isJoined = restarts?.[share < 0 ? k + 1 : k] === 0;
        return isJoined ? value + Math.abs(share) * (values[k * width + (at % width)] - value) : value;
      });
    };
    const shares = Array.from({ length: PLACES }, (_, n) => (n + 0.5) / PLACES - 0.5);
    this.around = once(() =>
      shares.map((share) => new TermValues(symbols, shifted(points, share), shifted(times, share), pastAt)),
    );
  }

  override core(...asked: Parameters<TermValues['core']>): Float64Array[] {
    const { expression } = asked[0].template;
    if (!hasJump(expression) && !(expression.kind === 'binary' && expression.operator === 'delay'))
      return super.core(...asked);
    const all = this.around().map((values) => values.core(...asked));
    return all[0].map((part, c) => part.map((_, k) => mean(all.map((parts) => parts[c][k]))));
  }
}

/** The regression of any equation. Undefined if the guess cannot be integrated. */
export function equationRows(
  guess: Guess,
  temperature: number,
): ((equation: number) => EquationRows) | undefined {
  const { problem, law, path } = guess;
  const { data, frame, work } = problem;
  const columns = Array.from(law.values.keys());
  const pass = filterAbout(guess, columns);
  if (!pass) return undefined;
  const { steps, filter, rows, units } = pass;
  const variables = frame.variables.length;
  const { times } = data;
  const values = new CellValues(...pointsAlong(problem, path), frame.map ? undefined : data.restarts);
  const size = steps.path.length / values.count;
  const { count } = pass.model.unknownNoise!;
  // A better law may do away with the process noise, however low the sensors' own noise already is.
  const floor = leastScaling(problem, wholeVariances(problem, law.noise, problem.step));

  return (equation) => {
    function effects(parts: Float64Array[], factors: (Float64Array | undefined)[] = []): Float64Array {
      const width = parts.length + 1;
      const sensitivity = new Float64Array(values.count * size * width);
      let [now, next] = [new Float64Array(width), new Float64Array(width)];
      for (let k = 0; k < values.count; k++) {
        [now, next] = [next, now];
        for (let c = 0; c < parts.length; c++)
          next[c] = factors[c] ? parts[c][k] * factors[c]![k] : parts[c][k];
        for (let c = 0; units && c < parts.length; c++) next[c] /= units[k * variables + equation];
        if (k === 0) continue;
        const half = (times[k] - times[k - 1]) / 2;
        for (let i = 0, row = (k - 1) * size; i < variables; i++, row++) {
          // A map's term acts at once. A rate's acts by the trapezium rule, and half of it passes through the step.
          const early = frame.map ? Number(i === equation) : half * steps.transition[row * size + equation];
          const late = frame.map || i !== equation ? 0 : half;
          for (let c = 0, at = row * width; c < parts.length; c++)
            sensitivity[at + c] = early * now[c] + late * next[c];
        }
      }
      work.spent += 6 * rows.count * size * width;
      const own = { ...steps, sensitivity, columns: parts.map(() => 0), sensed: steps.sensed.map(() => -1) };
      return filter.whiten(undefined, own).design.subarray(0, rows.count * parts.length);
    }

    const rest = law.terms.filter((term) => term.equation !== equation);
    const kept = new Set([
      ...rest.map(({ key }) => key),
      ...constantsOf(frame, rest).map(({ name }) => name),
    ]);
    const others: Float64Array[] = [];
    valueKeys(law).forEach((key, c) => {
      if (kept.has(key))
        extendBasis(
          others,
          columnOf(rows.design.subarray(0, rows.count * columns.length), columns.length, c),
        );
    });
    const target = withoutOthers(
      effects([rateOf(values, piecesOf(law), equation)]).map((value, r) => value + rows.targets[r]),
      others,
    );
    return {
      equation,
      values,
      effects,
      others,
      target,
      temperature,
      noise: { count: count / temperature, floor },
    };
  };
}
