// A beam search for one equation's law among thousands of forms. It only draws up a short list: the real fit decides.
import type { Form, Piece } from '../../../library/forms.ts';
import { columnOf } from '../../../numerics/arrays.ts';
import { cholesky, solveCholesky, solveLower } from '../../../numerics/cholesky.ts';
import { clamp, evenShare, log } from '../../../numerics/math.ts';
import { remembered } from '../../../numerics/memo.ts';
import { dot } from '../../../numerics/statistics.ts';
import {
  CONVERGED,
  MOST_SHAPES,
  MOST_STEPS,
  MOST_TRIALS,
  PARAMETER_COST,
  WINDOW,
} from '../../../thresholds.ts';
import { devianceOf, type QuadraticModel, rowVariance } from '../../selection/quadratic.ts';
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

/** A set at its constants' starting values. `hope` is the score that fitting them might reach. */
interface Move extends Pick<Screened, 'pieces' | 'score' | 'evenScore'> {
  hope: number;
}

/** The best few by each of the scores. */
function leaders(moves: Move[], count: number): Move[] {
  const scores = ['score', 'evenScore', 'hope'] as const;
  return [...new Set(scores.flatMap((by) => moves.toSorted((a, b) => a[by] - b[by]).slice(0, count)))];
}

/** The most mixes of starting values that one form is tried at. */
const MOST_STARTS = 800;

/** Every mix of the constants' starts, with the last changing fastest. If there are too many, an even choice of them. */
const startsOf = remembered(({ constants }: Form): number[][] => {
  const total = constants.reduce((count, { starts }) => count * starts.length, 1);
  return Array.from({ length: Math.min(total, MOST_STARTS) }, (_, n) => {
    let rest = total > MOST_STARTS ? Math.floor(evenShare(n) * total) : n;
    return constants
      .toReversed()
      .map(({ starts }) => {
        const start = starts[rest % starts.length];
        rest = Math.floor(rest / starts.length);
        return start;
      })
      .reverse();
  });
});

/**
 * The laws worth a real fit: the best, and for each way of leaving terms out of the present law, the best
 * stand-ins. `seeds` are further sets of forms to grow from.
 */
export function screen(
  rows: EquationRows,
  values: FormValues,
  costs: Map<Form, number>,
  present: Piece[],
  seeds: Form[][],
): { held?: Screened; listed: Screened[] } {
  const { target, others, redundancy } = rows;
  const whole = dot(target, target);
  const noise = { unknownNoise: rows.noise } as QuadraticModel;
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

  const candidates = [...costs.keys()].flatMap((form) => {
    const starts = startsOf(form);
    const factor = form.factor && values.of(form.factor);
    return values
      .atStarts(form, starts)
      .map((core, s) => ({ form, constants: starts[s], coefficient: 0, core, factor }));
  });
  const width = candidates.length;
  const design = rows.effects(
    candidates.map(({ core }) => core),
    candidates.map(({ factor }) => factor),
  );
  const crossed = (vector: Float64Array) => {
    const products = new Float64Array(width);
    for (let r = 0; r < vector.length; r++) {
      const value = vector[r];
      for (let c = 0, at = r * width; c < width; c++) products[c] += value * design[at + c];
    }
    return products;
  };
  const lengths = new Float64Array(width);
  for (let at = 0; at < design.length; at += width)
    for (let c = 0; c < width; c++) lengths[c] += design[at + c] * design[at + c];
  const fresh = lengths.slice();
  for (const other of others) crossed(other).forEach((share, c) => (fresh[c] -= share * share));
  const pulls = crossed(target);
  const fixedProducts = new Map<string, Float64Array>();

  /** The sets that come of leaving out one, two or all of the pieces and adding one, each as its starting values would score it. */
  function movesFrom({ pieces, columns, misfit }: Screened): Move[] {
    const products = columns.map((column, c) => {
      if (pieces[c]?.constants.length !== 0) return crossed(column);
      const { key } = pieces[c].form;
      return fixedProducts.get(key) ?? fixedProducts.set(key, crossed(column)).get(key)!;
    });
    const owners = [...pieces.keys(), ...pieces.flatMap(({ constants }, p) => constants.map(() => p))];
    const drops = [
      [],
      ...pieces.flatMap((_, p) => [[p], ...pieces.slice(0, p).map((_, q) => [q, p])]),
      ...(pieces.length > 2 ? [[...pieces.keys()]] : []),
    ];
    return drops.flatMap((dropped: number[]) => {
      const kept = pieces.filter((_, p) => !dropped.includes(p));
      const used = Array.from(owners.keys()).filter((c) => !dropped.includes(owners[c]));
      const { factor, reduced } = factorOf(used.map((c) => columns[c]));
      const left = whole - dot(reduced, reduced);
      const shared = new Float64Array(used.length);
      const gains = new Float64Array(width);
      for (let c = 0; c < width; c++) {
        for (let a = 0; a < used.length; a++) shared[a] = products[used[a]][c];
        solveLower(factor, used.length, shared);
        const own = fresh[c] - dot(shared, shared);
        const pull = pulls[c] - dot(shared, reduced);
        if (own > 1e-11 * lengths[c]) gains[c] = (pull * pull) / own;
      }
      const isFull = kept.filter(({ form }) => form.shape).length >= MOST_SHAPES;
      const gainBeside = (c: number, by: number) =>
        candidates[c + by]?.form === candidates[c].form ? gains[c + by] : NaN;
      // Two starts of each form, since its constants may fit in two ways, as two rates of decay can change places.
      const peaks = new Map<Form, number[]>();
      gains.forEach((gain, c) => {
        const two = peaks.get(candidates[c].form) ?? [];
        if (gain > (gains[two[1]] ?? 0))
          peaks.set(candidates[c].form, gain > gains[two[0]] ? [c, two[0]] : [...two.slice(0, 1), c]);
      });
      const added = [...peaks.values()]
        .flat()
        .filter(
          (c) =>
            !(isFull && candidates[c].form.shape) &&
            !kept.some(({ form }) => form.key === candidates[c].form.key),
        )
        .map((c) => {
          const squares = left - gains[c];
          // Fitting the constants will close some of the gap between this start and the next, but hardly beat what is held.
          const slack = Math.max(...[-1, 1].map((by) => (gains[c] - gainBeside(c, by)) / 2 || 0));
          const hoped = Math.max(squares - slack, Math.min(squares, misfit));
          const next = [...kept, candidates[c]];
          const own = scored(next, squares);
          return { pieces: next, ...own, hope: hoped < squares ? scored(next, hoped).score : own.score };
        });
      const shorter = scored(kept, left);
      return [
        ...(dropped.length > 0 ? [{ pieces: kept, ...shorter, hope: shorter.score }] : []),
        ...leaders(added, MOST_TRIALS),
      ];
    });
  }

  const keyOf = (pieces: Piece[]) =>
    pieces
      .map(({ form, constants }) => `${form.key}${constants.map((value) => value.toPrecision(1))}`)
      .sort()
      .join();
  const tried = new Set<string>();
  const found = new Map<string, Screened>();
  function tryOut(pieces: Piece[]): Screened[] {
    if (tried.size === tried.add(keyOf(pieces)).size) return [];
    const result = fitted(pieces);
    if (!result) return [];
    const known = found.get(keyOf(result.pieces));
    if (!known || result.score < known.score) found.set(keyOf(result.pieces), result);
    return known ? [] : [result];
  }

  const [held] = tryOut(present);
  let beam = [
    ...(held ? [held] : []),
    ...seeds.flatMap((forms) => tryOut(forms.map((form) => ({ form, constants: [], coefficient: 0 })))),
  ];
  let best = Math.min(...beam.map(({ score }) => score));
  for (let level = 0; beam.length > 0 && level <= MOST_SHAPES + 1; level++) {
    const grown = beam.flatMap((from) => {
      const moves = movesFrom(from).filter(
        ({ hope, evenScore }) => hope < from.score + WINDOW || evenScore < from.evenScore + WINDOW,
      );
      return leaders(moves, 3 * MOST_TRIALS)
        .flatMap(({ pieces }) => tryOut(pieces))
        .map((set) => ({ set, from }));
    });
    best = Math.min(best, ...grown.map(({ set }) => set.score));
    // A set goes on if it is near the best, or is still gaining fast from a small seed.
    const alive = grown.filter(
      ({ set, from }) => set.score < from.score - (set.score < best + WINDOW ? 0 : WINDOW),
    );
    beam = alive
      .map(({ set }) => set)
      .sort((a, b) => a.score - b.score)
      .slice(0, MOST_TRIALS + 1);
  }

  const rivals = [...found.values()].filter(
    (set) => set !== held && keyOf(set.pieces) !== keyOf(held?.pieces ?? []),
  );
  const listed = rivals
    .filter(({ score }) => score < best + WINDOW)
    .sort((a, b) => a.score - b.score)
    .slice(0, MOST_TRIALS + 1);
  const lacking = ({ pieces }: Screened) =>
    present
      .filter(({ form }) => !pieces.some((piece) => piece.form.key === form.key))
      .map(({ form }) => form.key)
      .join();
  const counts = new Map<string, number>();
  for (const set of rivals.sort((a, b) => a.evenScore - b.evenScore)) {
    const count = counts.get(lacking(set)) ?? 0;
    const isNested = lacking(set) === '' && set.pieces.length > present.length;
    if (isNested || count === 2 || !(set.evenScore < (held?.evenScore ?? -Infinity) + PARAMETER_COST))
      continue;
    counts.set(lacking(set), count + 1);
    if (!listed.includes(set)) listed.push(set);
  }
  return { held, listed };
}
