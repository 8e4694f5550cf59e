import type { DataRun, Dataset } from '../../fit/types.ts';
import { isInputError } from '../../errors.ts';
import type { ModelSpace } from '../../law/model.ts';
import { columnOf } from '../../numerics/arrays.ts';
import type { Box } from '../../numerics/box.ts';
import { once } from '../../numerics/memo.ts';
import { prepare } from '../../dataset/prepare.ts';
import { spellOut } from '../../report/spell.ts';
import { REFIT_GROWTH } from '../../thresholds.ts';
import { aimedAtDoubt, judgeAnalysis } from '../../verdict/analysis.ts';
import { resolutionOf } from '../../verdict/resolution.ts';
import type { Fitter, FitterOptions, Trajectory } from '../../verdict/estimate.ts';
import { analyse, type Analysis } from './analyse.ts';
import { boundsOf } from './bounds.ts';
import type { LikelihoodEstimate } from './estimate.ts';
import { withMoreRows } from './moreRows.ts';
import { posteriorOf } from './posterior.ts';
import { explainsAny } from './replay.ts';

/** A state that has decayed to less than this is zero. The powers of so small a number would underflow. */
const VANISHED = 1e-30;

export interface TrajectoryEstimate extends LikelihoodEstimate {
  /** What the next measurement is chosen by. */
  analysis: Analysis;
}

/** The likelihood method in a lab. A lab is only a way to get more rows: each round's are fitted as a table is. */
export function trajectoryLikelihood(
  space: ModelSpace,
  { automatic }: Partial<FitterOptions> = {},
  reach?: Box,
): Fitter<Trajectory, TrajectoryEstimate> {
  const { variables } = space;
  const datasetOf = (runs: DataRun[]): Dataset => ({ variables, inputs: [], runs });
  let runs: DataRun[] = [];
  let last: { estimate: TrajectoryEstimate; analysis: Analysis } | undefined;

  function refit(added: DataRun[]): Analysis {
    const before = last?.analysis;
    const growth = REFIT_GROWTH[last?.estimate.judgement.verdict === 'settled' ? 'settled' : 'open'];
    if (before && runs.length + added.length < growth * before.prepared.dataset.runs.length) {
      const { problem, searched, prepared } = before;
      const found = withMoreRows(
        problem,
        before.found,
        prepare(datasetOf(added), { growths: prepared.growths }).data,
      );
      const posterior = found && posteriorOf(searched, found);
      if (posterior) return { ...before, found, posterior, bounds: once(() => boundsOf(problem, posterior)) };
    }
    // A model that explained nothing would only hold the search where it failed.
    const warm = before && explainsAny(before.replay) ? before : undefined;
    return analyse(datasetOf([...runs, ...added]), { space, automatic, reach }, { warm });
  }

  function estimateOf(analysis: Analysis): TrajectoryEstimate {
    const { posterior, problem, found, outliers } = analysis;
    const judgement = judgeAnalysis(analysis);
    return {
      ...spellOut(analysis, judgement),
      judgement,
      posterior,
      law: { space: problem.space, parameters: posterior.coefficients, columns: posterior.best.columns },
      resolution: resolutionOf(analysis),
      noise: Array.from(found.fit.noise.measurement, Math.sqrt),
      outliers: outliers.length,
      spread: () => posterior.spread(problem.space.library.terms.length, variables.length),
      members: () => posterior.members(),
      analysis: aimedAtDoubt(analysis, judgement),
    };
  }

  return {
    observe(trajectories) {
      const added = trajectories.map(({ times, states }) => ({
        times,
        columns: variables.map((_, v) =>
          columnOf(states, variables.length, v).map((value) => (Math.abs(value) < VANISHED ? 0 : value)),
        ),
      }));
      try {
        const analysis = refit(added);
        runs = [...runs, ...added];
        last = { analysis, estimate: estimateOf(analysis) };
        return last.estimate;
      } catch (error) {
        if (!last || !isInputError(error)) throw error;
        return { ...last.estimate, judgement: { verdict: 'open', reason: 'diverged' } };
      }
    },
  };
}
