import { TermEvaluator } from '../law/evaluate.ts';
import type { ModelSpace } from '../law/model.ts';
import { rowOf } from '../numerics/arrays.ts';
import { evenTimes } from '../numerics/ode.ts';
import { addStepWeights, firstOfStencil } from '../eSindy/rows/quadrature.ts';
import type { Rows } from '../numerics/gram.ts';

/** At order 4, the error on a fast transient can be hundreds of times the noise of a precise recording. */
export const QUADRATURE_ORDER = 8;

/** Evenly spaced states, one after another. The first is exact, and the others are noisy. */
export interface Recording {
  dt: number;
  states: Float64Array;
}

/** Row i sets x(tᵢ) − x(0) against the integral of each term from 0 to tᵢ. Row 0 is all zeros. */
export function recordingRows({ variables, library }: ModelSpace, { dt, states }: Recording): Rows {
  const size = library.terms.length;
  const count = states.length / variables.length;
  const terms = new TermEvaluator(library).matrix(states);
  const stencilTimes = evenTimes(QUADRATURE_ORDER, dt);
  const stencils = Array.from({ length: QUADRATURE_ORDER - 1 }, (_, step) => {
    const weights = new Float64Array(QUADRATURE_ORDER);
    addStepWeights(weights, stencilTimes, step, QUADRATURE_ORDER);
    return weights;
  });

  const design = new Float64Array(terms.length);
  for (let step = 0; step + 1 < count; step++) {
    const first = firstOfStencil(step, QUADRATURE_ORDER, count);
    addStep(design, step * size, terms, first * size, stencils[step - first], size);
  }
  const targets = new Float64Array(states.length);
  for (let i = 0; i < states.length; i++) targets[i] = states[i] - states[i % variables.length];
  return { count, design, targets };
}

function addStep(
  integrals: Float64Array,
  row: number,
  terms: Float64Array,
  from: number,
  weights: Float64Array,
  size: number,
): void {
  for (let j = 0; j < size; j++) {
    let area = 0;
    for (let k = 0; k < QUADRATURE_ORDER; k++) area += weights[k] * terms[from + k * size + j];
    integrals[row + size + j] = integrals[row + j] + area;
  }
}

/** Some of the rows, with the target of one equation. */
export function pickRows({ count, design, targets }: Rows, equation: number, chosen: number[]): Rows {
  const size = design.length / count;
  const equations = targets.length / count;
  const picked = new Float64Array(chosen.length * size);
  chosen.forEach((row, i) => picked.set(rowOf(design, size, row), i * size));
  return {
    count: chosen.length,
    design: picked,
    targets: Float64Array.from(chosen, (row) => targets[row * equations + equation]),
  };
}
