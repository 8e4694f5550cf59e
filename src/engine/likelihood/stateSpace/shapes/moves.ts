// The neighbours of a set of forms, scored for thousands of candidates at once by rank-one updates.
import type { Form } from '../../../prior/forms.ts';
import { solveLower } from '../../../numerics/cholesky.ts';
import { evenShare } from '../../../numerics/math.ts';
import { remembered } from '../../../numerics/memo.ts';
import { dot } from '../../../numerics/statistics.ts';
import { MOST_SHAPES, MOST_TRIALS } from '../../../thresholds.ts';
import type { FormRegression, Screened } from './regression.ts';
import type { EquationRows, FormValues } from './rows.ts';

/** A set at its constants' starting values. `hope` is the score that fitting them might reach. */
interface Move extends Pick<Screened, 'pieces' | 'score' | 'evenScore'> {
  hope: number;
}

/** The best few by each of the scores. */
export function leaders(moves: Move[], count: number): Move[] {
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

/** Gives the sets that come of leaving out one, two or all of a set's pieces and adding one of the forms. */
export function moveFinder(
  rows: EquationRows,
  values: FormValues,
  forms: Form[],
  { whole, scored, factorOf }: FormRegression,
): (from: Screened) => Move[] {
  const { target, others } = rows;
  const candidates = forms.flatMap((form) => {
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

  return ({ pieces, columns, misfit }) => {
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
  };
}
