import { NormalEquations, type Rows } from '../numerics/gram.ts';
import { scaledRows } from '../eSindy/rows/stack.ts';
import { stlsq } from '../eSindy/solvers/stlsq.ts';
import { type Model, type ModelSpace, toModel } from '../law/model.ts';
import { concatenate, rowOf, toRows } from '../numerics/arrays.ts';
import { pow } from '../numerics/math.ts';
import { dot, rms } from '../numerics/statistics.ts';
import { scorer } from './score.ts';
import type { FitInspection } from './types.ts';

const MOST_ROWS = 200;

/** Replays plain STLSQ on all the rows, so that its steps can be shown. Thresholds apply after `scales`. */
export function inspectRegression(
  space: ModelSpace,
  truth: Model,
  rows: Rows,
  threshold: number,
  scales: Float64Array = new Float64Array(space.library.terms.length).fill(1),
): FitInspection {
  const size = scales.length;
  const equations = space.variables.length;
  const { problems } = new NormalEquations(size, equations).load(scaledRows(rows, scales));
  const score = scorer(space, truth);

  function passesAt(cutOff: number): Float64Array[] {
    const byEquation = problems.map((problem) => {
      const passes: Float64Array[] = [];
      const solve = stlsq(size, (fit) => passes.push(fit.map((value, j) => value / scales[j])));
      solve(problem, cutOff, new Float64Array(size));
      return passes;
    });
    const count = Math.max(...byEquation.map((passes) => passes.length));
    return Array.from({ length: count }, (_, i) =>
      concatenate(byEquation.map((passes) => passes[i] ?? passes.at(-1))),
    );
  }

  function relativeResidual(coefficients: Float64Array): number {
    const misses = rows.targets.map(
      (target, i) =>
        target -
        dot(rowOf(rows.design, size, Math.floor(i / equations)), rowOf(coefficients, size, i % equations)),
    );
    return rms(misses) / (rms(rows.targets) || 1);
  }

  return {
    design: toRows(rows.design, size).slice(-MOST_ROWS),
    targets: toRows(rows.targets, equations).slice(-MOST_ROWS),
    passes: passesAt(threshold).map((coefficients) => toModel(space, coefficients)),
    threshold,
    sweep: Array.from({ length: 41 }, (_, i) => {
      const cutOff = (threshold || 0.1) * pow(10, (i - 20) / 10);
      const coefficients = passesAt(cutOff).at(-1)!;
      const { terms, error } = score(toModel(space, coefficients), coefficients);
      return { threshold: cutOff, terms, residual: relativeResidual(coefficients), error };
    }),
  };
}
