// One equation's rate as a regression, weighted as the likelihood weighs it. A term's column costs no integration,
// so thousands can be tried. Its integral is rough, but the present law's is taken in the same way, so the error
// touches only what a term would change.
import { hasJump } from '../../../expression/build.ts';
import type { Expression } from '../../../expression/syntax.ts';
import { Evaluator } from '../../../expression/tape.ts';
import { TermEvaluator } from '../../../law/evaluate.ts';
import type { Form, Piece, Template } from '../../../prior/forms.ts';
import { guarded, slopeOf } from '../../../law/library.ts';
import { equationOf } from '../../../law/model.ts';
import { columnOf } from '../../../numerics/arrays.ts';
import { remembered } from '../../../numerics/memo.ts';
import { dot } from '../../../numerics/statistics.ts';
import { samplePoints } from '../../../dataset/measurements.ts';
import { columnsOf, type QuadraticModel } from '../../quadratic/quadratic.ts';
import { linearise } from '../refine.ts';
import type { Fit, Problem } from '../types.ts';

/** Evaluates a template with its derivatives by its constants. The last names are each constant's blur. */
const evaluatorsOf = remembered(({ expression, inputs, constants }: Template) => {
  const term = guarded(expression);
  const names = [...inputs, ...constants];
  const sloped = new Map<string, Evaluator>();
  return {
    plain: new Evaluator([term], names),
    sloped(blur = 0): Evaluator {
      const key = constants.length > 0 && hasJump(expression) ? String(blur) : '';
      if (!sloped.has(key)) {
        sloped.clear();
        sloped.set(key, new Evaluator([term, ...constants.map((name) => slopeOf(term, name, blur))], names));
      }
      return sloped.get(key)!;
    },
  };
});

/** The values of forms at the rows of a path. */
export class FormValues {
  readonly rows: number;
  private readonly points: Float64Array;
  private readonly times: Float64Array;
  private readonly symbols: string[];
  private readonly operands = new Map<Expression, Float64Array>();
  private readonly cores = new Map<Expression[], Map<Template, Float64Array[]>>();

  constructor({ data, space }: Problem, path: Float64Array) {
    ({ points: this.points, times: this.times } = samplePoints(data, path, space.variables.length, Infinity));
    this.rows = this.times.length;
    this.symbols = space.library.symbols;
  }

  of(operand: Expression): Float64Array {
    if (!this.operands.has(operand)) {
      const evaluator = new TermEvaluator({ symbols: this.symbols, terms: [operand], constants: [] });
      this.operands.set(operand, evaluator.matrix(this.points, this.times));
    }
    return this.operands.get(operand)!;
  }

  /** The form's values, and with `slopes` those of its derivative by each constant. */
  at(form: Form, constants: number[], slopes: boolean): Float64Array[] {
    const factor = form.factor && this.of(form.factor);
    return this.core(form, constants, slopes).map((values) =>
      factor ? values.map((value, k) => value * factor[k]) : values,
    );
  }

  /** The values at each of the starts, before the factor. A shape's multiples share them. */
  atStarts(form: Form, starts: number[][]): Float64Array[] {
    const known = this.cores.get(form.operands) ?? new Map<Template, Float64Array[]>();
    this.cores.set(form.operands, known);
    if (!known.has(form.template))
      known.set(
        form.template,
        starts.map((start) => this.core(form, start, false)[0]),
      );
    return known.get(form.template)!;
  }

  private core(
    { template, operands, constants: named }: Form,
    constants: number[],
    slopes: boolean,
  ): Float64Array[] {
    const inputs = operands.map((operand) => this.of(operand));
    if (template.expression.kind === 'name' && inputs.length === 1) return inputs;
    const evaluators = evaluatorsOf(template);
    const evaluator = slopes ? evaluators.sloped(named[0]?.blur) : evaluators.plain;
    const width = slopes ? 1 + constants.length : 1;
    const out = new Float64Array(this.rows * width);
    evaluator.registers.set(constants, inputs.length);
    for (let k = 0; k < this.rows; k++) {
      for (let i = 0; i < inputs.length; i++) evaluator.registers[i] = inputs[i][k];
      evaluator.run(out, k * width);
    }
    return width === 1 ? [out] : Array.from({ length: width }, (_, c) => columnOf(out, width, c));
  }
}

export interface EquationRows {
  /** The whitened effect of each column of values on the measurements, row by row. */
  effects(columns: Float64Array[], factors?: (Float64Array | undefined)[]): Float64Array;
  /** Orthonormal effects of the other equations' parameters, which are free to make up for a change. */
  others: Float64Array[];
  /** What this equation's terms have to explain, less what the others could. */
  target: Float64Array;
  noise: Required<QuadraticModel>['unknownNoise'];
  redundancy: number;
}

/** Takes the others' share out of a vector. */
export function withoutOthers(vector: Float64Array, others: Float64Array[]): Float64Array {
  for (const other of others) {
    const share = dot(other, vector);
    for (let r = 0; r < vector.length; r++) vector[r] -= share * other[r];
  }
  return vector;
}

/** The regression of any equation, given its present pieces. Undefined if the fit cannot be integrated. */
export function equationRows(
  problem: Problem,
  fit: Fit,
  values: FormValues,
): ((equation: number, pieces: Piece[]) => EquationRows) | undefined {
  const { space, data, prior } = problem;
  const columns = columnsOf(prior, fit.terms);
  const pass = linearise(problem, fit, columns);
  if (!pass) return undefined;
  const { steps, filter, rows } = pass;
  const size = steps.path.length / values.rows;

  return (equation, pieces) => {
    function effects(parts: Float64Array[], factors: (Float64Array | undefined)[] = []): Float64Array {
      const width = parts.length + 1;
      const drive = new Float64Array(values.rows * size * width);
      for (let c = 0; c < parts.length; c++) {
        const [part, factor] = [parts[c], factors[c]];
        for (let k = 0; k + 1 < values.rows; k++) {
          const now = factor ? part[k] * factor[k] : part[k];
          if (space.map) {
            drive[(k * size + equation) * width + c] = now;
            continue;
          }
          const half = (data.times[k + 1] - data.times[k]) / 2;
          for (let i = 0; i < size; i++)
            drive[(k * size + i) * width + c] = half * now * steps.flow[(k * size + i) * size + equation];
          drive[(k * size + equation) * width + c] +=
            half * (factor ? part[k + 1] * factor[k + 1] : part[k + 1]);
        }
      }
      const own = { ...steps, drive, columns: parts.map(() => 0), sensed: steps.sensed.map(() => -1) };
      return filter.whiten(undefined, own).design.subarray(0, rows.count * parts.length);
    }

    const rest = fit.terms.filter((index) => equationOf(space, index) !== equation);
    const kept = new Set(columnsOf(prior, rest));
    const others: Float64Array[] = [];
    columns.forEach((index, c) => {
      if (!kept.has(index)) return;
      const column = columnOf(rows.design.subarray(0, rows.count * columns.length), columns.length, c);
      const whole = dot(column, column);
      const left = dot(withoutOthers(column, others), column);
      if (left > 1e-12 * whole) others.push(column.map((value) => value / Math.sqrt(left)));
    });
    const rate = new Float64Array(values.rows);
    for (const { form, coefficient, constants } of pieces)
      values.at(form, constants, false)[0].forEach((value, k) => (rate[k] += coefficient * value));
    const target = effects([rate]).map((value, r) => value + rows.targets[r]);
    return {
      effects,
      others,
      target: withoutOthers(target, others),
      noise: pass.model.unknownNoise!,
      redundancy: fit.redundancy,
    };
  };
}
