import { InputError } from '../errors.ts';
import { type Identified, identify, type Ranking } from '../fitting/filter/identify.ts';
import { survey } from '../fitting/filter/survey.ts';
import { Posterior } from '../fitting/selection/posterior.ts';
import { buildProblem, type DataProblem, firstVariances, workingPart } from './problem.ts';
import { replay, type Replay } from './replay.ts';
import { type Agreement, agreementOf } from './residuals.ts';
import { dataSpace } from './space.ts';
import { splitAtGaps } from './stretches.ts';
import { buildTracks, type Sketched } from './tracks.ts';
import type { Dataset, FitOptions, OnProgress } from './types.ts';

/** All that is known after fitting one library to a dataset. */
export interface Analysis extends Ranking {
  dataset: Dataset;
  options: FitOptions;
  sketched: Sketched;
  problem: DataProblem;
  /** The part of the problem that was searched, and what was found on it. */
  searched: { problem: DataProblem; found: Identified };
  /** Over the columns of `quadratic`. */
  posterior: Posterior;
  coefficients: Float64Array;
  /** How many independent values are left once the starts are fitted. */
  evidence: number;
  replays: Replay[];
  agreements: Agreement[];
}

/** The fewest steps from row to row, in all, that are worth fitting. */
const FEWEST_STEPS = 4;

export function sketchDataset(dataset: Dataset, order: number): Sketched {
  const stretches = splitAtGaps(dataset, order + 1);
  const steps = stretches.reduce((count, { times }) => count + times.length - order, 0);
  if (steps < FEWEST_STEPS) {
    const rows = dataset.runs.reduce((count, { times }) => count + times.length, 0);
    throw new InputError(
      `There are too few rows to find equations: ${rows} in all. ` +
        `It takes at least ${FEWEST_STEPS + order} rows of one run, with values in every column.`,
    );
  }
  return buildTracks(stretches, dataset.variables.length, order);
}

/** With `briefly`, a long table is judged only on the part that was searched. */
export function analyse(
  dataset: Dataset,
  options: FitOptions,
  sketched: Sketched,
  { briefly = false, onProgress }: { briefly?: boolean; onProgress?: OnProgress } = {},
): Analysis {
  const whole = buildProblem(dataSpace(dataset, options), sketched, options);
  const part = workingPart(whole);
  const problem = briefly ? part : whole;
  const searchEnd = part === problem ? 0.7 : 0.3;
  let rounds = 0;
  const found = identify(part, firstVariances(sketched, part), () =>
    onProgress?.(searchEnd - (searchEnd - 0.15) / ++rounds, 'Choosing terms'),
  );
  const { quadratic, contenders } =
    part === problem
      ? found
      : survey(problem, found, (share) => onProgress?.(0.3 + 0.4 * share, 'Fitting every row'));
  const evidence = quadratic.model.unknownNoise?.count ?? 0;
  const [{ coefficients, terms }] = contenders;
  const replays = replay(
    problem,
    coefficients,
    found.best.weighing.noise,
    dataset.variables.length,
    (share) => onProgress?.(0.7 + 0.2 * share, 'Simulating the model'),
  );
  return {
    ...{ dataset, options, sketched, problem, quadratic, contenders, coefficients, evidence, replays },
    searched: { problem: part, found },
    posterior: new Posterior(quadratic.model, quadratic.prior, contenders, evidence - terms.length),
    agreements: dataset.variables.map((_, v) => agreementOf(replays, v, sketched)),
  };
}
