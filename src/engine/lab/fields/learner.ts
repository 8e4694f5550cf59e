import { readingRows } from '../../eSindy/rows/stack.ts';
import type { Estimate, FieldReading, Method } from '../../verdict/estimate.ts';
import type { ModelSpace } from '../../law/model.ts';
import { columnOf } from '../../numerics/arrays.ts';
import { Random } from '../../numerics/random.ts';
import { rms, standardDeviation } from '../../numerics/statistics.ts';
import { SAMPLERS } from '../../design/index.ts';
import { SitePool } from '../../design/sitePool.ts';
import type { FieldContext, FieldGrid, LearnerOptions } from '../../design/types.ts';

export interface SiteProposal {
  sites: Int32Array;
  scores: Float64Array;
  /** The index of the learner's choice. */
  best: number;
}

/** The unpaid readings that the published recipe takes. */
export interface UnpaidReadings {
  peek(site: number): number;
  heldOut(): FieldReading[];
}

const scalesOfGrid = new WeakMap<FieldGrid, Float64Array>();

/** Each term's standard deviation (the paper's equation 13). The constant has none, and keeps its size. */
export function termScales(grid: FieldGrid): Float64Array {
  const size = grid.terms.length / (grid.xs.length * grid.ts.length);
  const scales =
    scalesOfGrid.get(grid) ??
    new Float64Array(size).map((_, j) => {
      const column = columnOf(grid.terms, size, j);
      return standardDeviation(column) || rms(column) || 1;
    });
  scalesOfGrid.set(grid, scales);
  return scales;
}

/** Sees the library's values everywhere, and u_t only where it reads. */
export function fieldLearner(
  method: Method,
  space: ModelSpace,
  grid: FieldGrid,
  unpaid: UnpaidReadings,
  options: LearnerOptions,
) {
  const scales = termScales(grid);
  const fitter = method.field(space, { terms: grid.terms, scales, readHeldOut: unpaid.heldOut }, options);
  const sampler = SAMPLERS[options.sampler].fields!;
  const pool = new SitePool(
    grid,
    options.pool,
    options.radius,
    new Random(options.seed, 'pool'),
    sampler.sites?.(grid),
  );
  const readings: FieldReading[] = [];
  let estimate: Estimate;

  /** The sampler's score at any sites. */
  function score(sites: Int32Array, peek: FieldContext['peek']): Float64Array {
    const random = new Random(options.seed, 'scores', readings.length);
    return sampler.score(sites, {
      space,
      estimate,
      random,
      grid,
      measured: readingRows(readings),
      scales,
      peek,
    });
  }

  return {
    score,
    hasRead: (site: number) => pool.isTaken(site),
    hasCandidates: () => pool.candidates().length > 0,
    /** The paper's recipe starts with enough points to fit every term. Ours needs only three. */
    firstSites(budget: number): number[] {
      const count = options.method === 'e-sindy' ? Math.min(scales.length + 2, 20) : 3;
      return pool.seed(Math.min(count, budget), new Random(options.seed, 'start'));
    },
    propose(): SiteProposal {
      const sites = pool.candidates();
      const scores = score(sites, unpaid.peek);
      return { sites, scores, best: pool.best(sites, scores) };
    },
    observe(sites: number[], taken: FieldReading[]): Estimate {
      sites.forEach((site) => pool.take(site));
      readings.push(...taken);
      return (estimate = fitter.observe(taken));
    },
  };
}
