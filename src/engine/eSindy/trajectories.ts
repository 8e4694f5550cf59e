import type { ModelSpace } from '../law/model.ts';
import { rowOf } from '../numerics/arrays.ts';
import { Random } from '../numerics/random.ts';
import { NormalEquations, type Rows } from '../numerics/gram.ts';
import { ROW_BUILDERS } from './rows/index.ts';
import { stackRows } from './rows/stack.ts';
import { SOLVERS } from './solvers/index.ts';
import { SubsetSolver } from './solvers/subset.ts';
import type { Fitter, Trajectory } from '../verdict/estimate.ts';
import { bootstrap } from './bootstrap.ts';
import { ensembleEstimate, type EnsembleOptions } from './estimate.ts';
import { ensembleStatistics } from './statistics.ts';

export interface TrajectoryEnsembleOptions extends EnsembleOptions {
  rows: string;
  inclusion: number;
}

/** E-SINDy for ODEs: bootstrap the rows, keep the terms that most members keep, and refit those. */
export function fitCommittee(
  rows: Rows,
  options: Omit<TrajectoryEnsembleOptions, 'rows' | 'seed'>,
  random: Random,
) {
  const size = rows.design.length / rows.count;
  const solver = SOLVERS[options.solver](size);
  const members = bootstrap(
    rows,
    { members: options.members, draws: rows.count, solver, threshold: options.threshold, ridge: 0 },
    random,
  );
  const statistics = ensembleStatistics(members);

  const coefficients = new Float64Array(statistics.mean.length);
  const subset = new SubsetSolver(size);
  new NormalEquations(size, rows.targets.length / rows.count).load(rows).problems.forEach((problem, e) => {
    subset.useAll();
    subset.dropBelow(rowOf(statistics.inclusion, size, e), options.inclusion);
    subset.solve(problem, rowOf(coefficients, size, e));
  });
  return { coefficients, members, statistics };
}

export function trajectoryEnsemble(
  space: ModelSpace,
  options: TrajectoryEnsembleOptions,
): Fitter<Trajectory> {
  const parts: Rows[] = [];
  return {
    observe(trajectories) {
      parts.push(...trajectories.map((trajectory) => ROW_BUILDERS[options.rows](space, trajectory)));
      const rows = stackRows(parts);
      const committee = fitCommittee(rows, options, new Random(options.seed, 'bootstrap', parts.length));
      return ensembleEstimate({ rows, ...committee, centre: committee.statistics.median });
    },
  };
}
