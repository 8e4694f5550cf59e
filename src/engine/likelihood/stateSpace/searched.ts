// What a search found, read as a law and as a path.
import { TIME } from '../../expression/syntax.ts';
import { type Form, type Operand, type Piece, plainForm } from '../../prior/forms.ts';
import { RUN } from '../../law/library.ts';
import { coefficientCount, equationOf } from '../../law/model.ts';
import { columnOf } from '../../numerics/arrays.ts';
import type { Box } from '../../numerics/box.ts';
import { median } from '../../numerics/statistics.ts';
import type { Angle } from '../../dataset/angles.ts';
import { samplePoints } from '../../dataset/measurements.ts';
import type { Identified } from './identify.ts';
import type { Fit, Problem } from './types.ts';

/** The pieces of each equation. */
export type Law = Piece[][];

/** A problem with the best model found in it. */
export interface Searched {
  problem: Problem;
  found: Identified;
  /** One for each term of the problem's library. */
  forms: Form[];
  /** Other laws that were really fitted, under the best model's noise. */
  rivals: Fit[];
}

export function searchedOf(problem: Problem, found: Identified): Searched {
  return { problem, found, forms: problem.space.library.terms.map(plainForm), rivals: [] };
}

export function lawOf({ problem: { space }, found: { fit }, forms }: Searched): Law {
  const first = coefficientCount(space);
  const valueOf = (name: string) =>
    fit.parameters[first + space.library.constants.findIndex((constant) => constant.name === name)];
  return space.variables.map((_, e) =>
    fit.terms
      .filter((index) => equationOf(space, index) === e)
      .map((index) => {
        const form = forms[index % forms.length];
        return {
          form,
          coefficient: fit.parameters[index],
          constants: form.constants.map(({ name }) => valueOf(name)),
        };
      }),
  );
}

/** Whether a coefficient is that of a shape from the catalogue. */
export function isShape({ forms, problem }: Searched, index: number): boolean {
  return index < forms.length * problem.scales.length && forms[index % forms.length].shape !== undefined;
}

/** Each symbol along a fit's path, and last of all time. */
export function operandsOf(
  { problem: { space, data, step }, found }: Searched,
  angles: Angle[] = [],
): Operand[] {
  const { symbols } = space.library;
  const { points, times } = samplePoints(data, found.fit.path, space.variables.length, Infinity);
  return [...symbols, TIME].map((name, i) => {
    const values = i < symbols.length ? columnOf(points, symbols.length, i) : times;
    const [low, high] = name === RUN ? [0, 0] : [Math.min(...values), Math.max(...values)];
    const moves = values
      .map((value, k) => Math.abs(value - values[k - 1]))
      .filter((_, k) => !data.restarts[k]);
    const inDegrees = angles.some((angle) => angle.name === name && angle.turn === 360);
    return {
      name,
      low,
      high,
      size: Math.max(-low, high),
      step: i < symbols.length ? median(moves) : step,
      inDegrees,
    };
  });
}

/** The range of each symbol on the best path, and of time. */
export function boxOf(searched: Searched): Box {
  return operandsOf(searched).map(({ low, high }) => [low, high]);
}
