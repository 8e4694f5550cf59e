import { rowOf } from '../numerics/arrays.ts';
import type { Random } from '../numerics/random.ts';
import { NormalEquations, type Rows } from '../numerics/gram.ts';
import type { SparseSolver } from '../verdict/estimate.ts';

export interface BootstrapOptions {
  members: number;
  /** Rows drawn, with replacement, for each member. */
  draws: number;
  solver: SparseSolver;
  threshold: number;
  ridge: number;
}

/** Fits each member to its own resample of the rows (the paper's equation 4). */
export function bootstrap(rows: Rows, options: BootstrapOptions, random: Random): Float64Array[] {
  const size = rows.design.length / rows.count;
  const equations = rows.targets.length / rows.count;
  const normal = new NormalEquations(size, equations);
  const weights = new Float64Array(rows.count);
  const solution = new Float64Array(size);
  const coefficients = new Float64Array(options.members * equations * size);

  return Array.from({ length: options.members }, (_, k) => {
    weights.fill(0);
    for (let i = 0; i < options.draws; i++) weights[random.below(rows.count)]++;
    normal.load(rows, weights).addRidge(options.ridge);
    const member = rowOf(coefficients, equations * size, k);
    for (let e = 0; e < equations; e++) {
      options.solver(normal.problems[e], options.threshold, solution);
      member.set(solution, e * size);
    }
    return member;
  });
}
