// A law of the second order is ill-posed if finer ripples grow faster, without limit (Hadamard). It then predicts
// nothing, so its prior is zero. The derivative of a law of diffusion is such a law, and fits as well as that law does.
import { differentiate } from '../../expression/differentiate.ts';
import { Evaluator } from '../../expression/tape.ts';
import { remembered } from '../../numerics/memo.ts';
import { mean, sum } from '../../numerics/statistics.ts';
import { evaluateOver, type PatchRows } from './rows.ts';
import { HIGHEST_DERIVATIVE, piecesOf, type WeakLibrary, type WeakTerm } from './terms.ts';

/** A test of one equation's coefficients. The law is taken as linear about the field's values. */
export function wellPosedTest({ variables, letters }: WeakLibrary, patches: PatchRows[], equation: number) {
  // What a term gives to the field's own derivative of each order, along each axis.
  const gainsOf = remembered((term: WeakTerm) =>
    letters.flatMap((_, axis) =>
      piecesOf(term).flatMap(({ inner, orders }) => {
        const order = orders[axis + 1];
        if (order === 0 || order < sum(orders) || order < sum(term.orders)) return [];
        const evaluator = new Evaluator(
          [differentiate(inner, variables[equation])],
          [...variables, ...letters],
        );
        return {
          axis,
          order,
          gain: mean(patches.map(({ means }) => mean(evaluateOver(evaluator, 1, means)[0]))),
        };
      }),
    ),
  );
  return (terms: WeakTerm[], coefficients: Float64Array): boolean => {
    const lines = letters.map(() => new Float64Array(HIGHEST_DERIVATIVE + 1));
    terms.forEach((term, j) => {
      for (const { axis, order, gain } of gainsOf(term)) lines[axis][order] += gain * coefficients[j];
    });
    // A beam and a string are well posed. An odd derivative needs one of twice its order to hold it.
    return lines.every(
      ([, first, second, third, fourth]) =>
        third === 0 && (fourth === 0 ? second > 0 || (second === 0 && first === 0) : fourth < 0),
    );
  };
}
