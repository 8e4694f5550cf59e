// The likelihood method for a field of which only noisy values are known. docs/methods/weak-form.md describes it.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { type Frame, indexOfConstant, type Term } from '../law/law.ts';
import type { WeakField, WeakFit } from '../likelihood/weak/field.ts';
import { rowOf } from '../numerics/arrays.ts';
import { Random } from '../numerics/random.ts';
import { dot, median } from '../numerics/statistics.ts';
import { beliefIn, resolutionOf } from '../posterior/belief.ts';
import { plainBounds } from '../posterior/bounds.ts';
import type { Posterior } from '../posterior/posterior.ts';
import { type Region, REGION_POINTS } from '../posterior/region.ts';
import { type PlainFit, spellOut } from '../posterior/spell.ts';
import { judge } from '../verdict/judge.ts';
import type { Judgement } from '../verdict/types.ts';
import { type FieldFit, leavesPattern } from './weakSearch.ts';

export interface WeakEstimate extends PlainFit {
  judgement: Judgement;
  noise: number[];
  resolution: number[];
  /** The share of each variable's rate that the law explains. */
  explained: number[];
  patterned: boolean;
  posterior: Posterior<FieldFit>;
}

/** The verdict on a field's posterior. In a lab, `previous` is the round before. */
export function weakEstimate(
  { library, rows, frame }: WeakField,
  posterior: Posterior<FieldFit>,
  previous?: WeakEstimate | null,
): WeakEstimate {
  const fit = posterior.shown.fit!;
  const evidence = fit.parts.map(({ weighing }) => weighing);
  const patterned = leavesPattern(fit);
  const region = fieldRegion(frame, fit.parts);
  const explained = evidence.map((each) => each.explained);
  // An absent profile is a rival, which could take over the whole of a term.
  const resolutions = fit.parts.map(({ near }) => {
    const costs = near.prior.costs.map((cost, j) =>
      j < library.terms.length || near.own.includes(j) ? cost : Infinity,
    );
    return resolutionOf({ ...near, prior: { ...near.prior, costs } }, region);
  });
  return {
    ...spellOut(library.space, posterior, plainBounds(posterior)),
    judgement: judge({
      posterior,
      belief: beliefIn(posterior, region),
      signal:
        (['smooth', 'rough'] as const).find((kind) => evidence.some(({ signal }) => signal === kind)) ??
        'none',
      explained: () => explained,
      pattern: patterned ? 'pattern' : undefined,
      isConverged: patterned || fit.isConverged,
      previous,
    }),
    noise: library.variables.map((_, v) => Math.sqrt(median(rows.map(({ patch }) => patch.noise[v])))),
    resolution: frame.variables.map((_, e) => Math.max(...resolutions.map((shares) => shares[e]))),
    explained,
    patterned,
    posterior,
  };
}

/** The terms have no values at single points of a noisy field. So the region is normal draws with the same mean products. */
function fieldRegion(frame: Frame, parts: WeakFit[]): Region {
  const known = new Map<number, Float64Array[]>();
  for (const { near, weighing } of parts) {
    const { size } = near.model;
    const random = new Random(0, 'region');
    const normals = new Float64Array(REGION_POINTS * size).map(() => random.normal());
    const columns = squareRoot(weighing.gram, size).map((row) =>
      new Float64Array(REGION_POINTS).map((_, k) => dot(row, rowOf(normals, size, k))),
    );
    near.law.terms.forEach(({ key }, j) => known.set(key, [columns[j]]));
    for (const { term, coefficient } of weighing.places)
      for (const { name } of term.constants)
        known
          .get(term.key)!
          .push(columns[indexOfConstant(near.law, name)].map((value) => value / coefficient));
  }
  const at = ({ key }: Term) => known.get(key) ?? [new Float64Array(REGION_POINTS)];
  return { points: { count: REGION_POINTS, at }, idle: frame.variables.map(() => 1) };
}

/** Rows whose products are a symmetric matrix, less any part of it that taking away the noise has left negative. */
function squareRoot(gram: Float64Array, size: number): number[][] {
  const scales = Array.from({ length: size }, (_, j) => Math.sqrt(Math.abs(gram[j * (size + 1)])) || 1);
  const scaled = Matrix.from1DArray(size, size, gram).divRowVector(scales).divColumnVector(scales);
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(scaled, {
    assumeSymmetric: true,
  });
  return eigenvectorMatrix
    .mulRowVector(realEigenvalues.map((value) => Math.sqrt(Math.max(0, value))))
    .mulColumnVector(scales)
    .to2DArray();
}
