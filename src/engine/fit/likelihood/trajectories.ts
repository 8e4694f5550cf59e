import type { DataRun, Dataset } from '../../data/types.ts';
import { isInputError } from '../../errors.ts';
import type { ModelSpace } from '../../library/model.ts';
import { columnOf } from '../../numerics/arrays.ts';
import { prepare } from '../../preprocess/prepare.ts';
import { REFIT_GROWTH } from '../../thresholds.ts';
import type { Fitter, Trajectory } from '../types.ts';
import { analyse, type Analysis, judgeAnalysis, posteriorOf } from './analyse.ts';
import { estimateOf, type LikelihoodEstimate } from './estimate.ts';
import { withMoreRows } from './moreRows.ts';

export interface TrajectoryEstimate extends LikelihoodEstimate {
  analysis: Analysis;
}

/** The likelihood method in a lab. A lab is only a way to get more rows: each round's are fitted as a table is. */
export function trajectoryLikelihood(space: ModelSpace): Fitter<Trajectory, TrajectoryEstimate> {
  const { variables } = space;
  const datasetOf = (runs: DataRun[]): Dataset => ({ variables, inputs: [], runs });
  let runs: DataRun[] = [];
  let last: TrajectoryEstimate | undefined;

  function refit(added: DataRun[]): Analysis {
    const before = last?.analysis;
    const growth = REFIT_GROWTH[last?.judgement.verdict === 'settled' ? 'settled' : 'open'];
    if (before && runs.length + added.length < growth * before.prepared.dataset.runs.length) {
      const found = withMoreRows(
        before.problem,
        before.found,
        prepare(datasetOf(added), 1, before.prepared.growths).data,
      );
      if (found) return { ...before, found, posterior: posteriorOf(before.problem, found) };
    }
    return analyse(datasetOf([...runs, ...added]), space, { warm: before?.found.fit });
  }

  return {
    observe(trajectories) {
      const added = trajectories.map(({ times, states }) => ({
        times,
        columns: variables.map((_, v) => columnOf(states, variables.length, v)),
      }));
      try {
        const analysis = refit(added);
        runs = [...runs, ...added];
        const noise = Array.from(analysis.found.fit.noise.measurement, Math.sqrt);
        return (last = {
          ...estimateOf(space, analysis.posterior, noise, judgeAnalysis(analysis)),
          analysis,
          outliers: analysis.outliers.length,
        });
      } catch (error) {
        if (!last || !isInputError(error)) throw error;
        return { ...last, judgement: { verdict: 'open', reason: 'diverged' } };
      }
    },
  };
}
