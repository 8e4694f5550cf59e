// Fits and scores any few forms as one equation's rate.
import type { Form, Piece } from '../../../prior/forms.ts';
import { columnOf } from '../../../numerics/arrays.ts';
import { cholesky, solveCholesky, solveLower } from '../../../numerics/cholesky.ts';
import { clamp, log } from '../../../numerics/math.ts';
import { dot } from '../../../numerics/statistics.ts';
import { CONVERGED, MOST_STEPS, PARAMETER_COST } from '../../../thresholds.ts';
import { devianceOf, rowVariance } from '../../quadratic/quadratic.ts';
import { type EquationRows, type FormValues, withoutOthers } from './rows.ts';

export interface Screened {
  pieces: Piece[];
  score: number;
  /** The score with one price for every parameter. */
  evenScore: number;
  /** The pieces' effects, and then those of their constants. */
  columns: Float64Array[];
  misfit: number;
}

export type FormRegression = ReturnType<typeof formRegression>;

export function formRegression(rows: EquationRows, values: FormValues, costs: Map<Form, number>) {
  const { target, others, redundancy } = rows;
  const whole = dot(target, target);
  const noise = { unknownNoise: rows.noise };
  const costByKey = new Map([...costs].map(([{ key }, cost]) => [key, cost]));

  function scored(pieces: Pick<Piece, 'form'>[], squares: number) {
    const misfit = Math.max(0, squares) / redundancy;
    const parameters = pieces.reduce((count, { form }) => count + 1 + form.constants.length, 0);
    const deviance = devianceOf(noise, misfit);
    // Occam's factor for a parameter grows with the ratio of signal to noise.
    const price = log(1 + whole / redundancy / rowVariance(noise, misfit) / 30);
    const cost = pieces.reduce((total, { form }) => total + (costByKey.get(form.key) ?? form.cost), 0);
    return { score: deviance + cost + price * parameters, evenScore: deviance + PARAMETER_COST * parameters };
  }

  /** The columns' Cholesky factor, and the target in its coordinates. */
  function factorOf(columns: Float64Array[]) {
    const count = columns.length;
    const factor = new Float64Array(count * count);
    for (let a = 0; a < count; a++)
      for (let b = 0; b <= a; b++) factor[a * count + b] = dot(columns[a], columns[b]);
    cholesky(factor, count);
    const moments = new Float64Array(columns.map((column) => dot(column, target)));
    const reduced = moments.slice();
    solveLower(factor, count, reduced);
    return { factor, moments, reduced };
  }

  /** Gauss–Newton steps on the constants, with the coefficients at their best for each (variable projection). */
  function fitted(start: Piece[]): Screened | undefined {
    const count = start.length;
    let best: Screened | undefined;
    let pieces = start;
    for (let step = 0; step < MOST_STEPS; step++) {
      const parts = pieces.map(({ form, constants }) => values.at(form, constants, true));
      const flat = [...parts.map(([value]) => value), ...parts.flatMap((part) => part.slice(1))];
      const design = rows.effects(flat);
      const columns = flat.map((_, c) => withoutOthers(columnOf(design, flat.length, c), others));
      const { factor, moments, reduced } = factorOf(columns);
      const linear = reduced.subarray(0, count);
      const misfit = whole - dot(linear, linear);
      if (!(misfit < (best?.misfit ?? Infinity))) {
        if (!best) return undefined;
        const from = best.pieces;
        pieces = pieces.map((piece, p) => ({
          ...piece,
          constants: piece.constants.map((value, k) => (3 * from[p].constants[k] + value) / 4),
        }));
        continue;
      }
      const coefficients = moments.slice(0, count);
      solveCholesky(factorOf(columns.slice(0, count)).factor, count, coefficients);
      const gained = (best?.misfit ?? Infinity) - misfit;
      best = {
        pieces: pieces.map(({ form, constants }, p) => ({ form, constants, coefficient: coefficients[p] })),
        columns,
        misfit,
        ...scored(pieces, misfit),
      };
      const promised = dot(reduced, reduced) - dot(linear, linear);
      if (Math.min(promised, gained) < CONVERGED * redundancy * rowVariance(noise, misfit / redundancy))
        break;
      solveCholesky(factor, flat.length, moments);
      let at = count;
      pieces = best.pieces.map((piece) => ({
        ...piece,
        constants: piece.constants.map((value, k) => {
          const { low, high } = piece.form.constants[k];
          const next = value + (moments[at++] / piece.coefficient || 0);
          return clamp(low > 0 ? clamp(next, value / 3, 3 * value) : next, low, high);
        }),
      }));
    }
    return best;
  }

  return { whole, scored, factorOf, fitted };
}
