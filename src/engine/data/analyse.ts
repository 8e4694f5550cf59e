import { InputError } from '../errors.ts';
import { type Identified, identify, type Ranking } from '../fit/filter/identify.ts';
import { isRough } from '../fit/filter/noise.ts';
import { refineWithNoise } from '../fit/filter/refine.ts';
import { survey } from '../fit/filter/survey.ts';
import { Posterior } from '../fit/selection/posterior.ts';
import { square } from '../numerics/math.ts';
import { buildProblem, type DataProblem, firstVariances, workingPart } from './problem.ts';
import { replay, type Replay, windowsOf } from './replay.ts';
import { type Agreement, agreementOf, unexplained } from './residuals.ts';
import { findGrowth, findStrays, findWild, withoutStrays } from './reweigh.ts';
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
const MOST_REFITS = 2;

/** A model that reproduces less than this share of some variable's variance is tuned on the windows. */
const POOR = 0.95;

export function sketchDataset(
  dataset: Dataset,
  order: number,
  growths = dataset.variables.map(() => 0),
): Sketched {
  const stretches = splitAtGaps(dataset, order + 1);
  const steps = stretches.reduce((count, { times }) => count + times.length - order, 0);
  if (steps < FEWEST_STEPS) {
    const rows = dataset.runs.reduce((count, { times }) => count + times.length, 0);
    throw new InputError(
      `There are too few rows to find equations: ${rows} in all. ` +
        `It takes at least ${FEWEST_STEPS + order} rows of one run, with values in every column.`,
    );
  }
  return buildTracks(stretches, growths, order);
}

/** Fits the dataset, and fits it again if the residuals show stray values or noise that grows with size. */
export function analyseWithCare(dataset: Dataset, options: FitOptions, onProgress?: OnProgress) {
  let strays = dataset.variables.flatMap((_, v) => findWild(dataset, v));
  let growths = dataset.variables.map(() => 0);
  for (let pass = 0; ; pass++) {
    const cleaned = withoutStrays(dataset, strays);
    const analysis = analyse(cleaned, options, sketchDataset(cleaned, options.order, growths), {
      // A later pass has only the last of the progress left to report.
      onProgress: pass === 0 ? onProgress : () => onProgress?.(0.9, 'Fitting again'),
    });
    if (pass === MOST_REFITS) return { analysis, strays };
    const { replays, sketched } = analysis;
    const grown = growths.map((growth, v) => growth || findGrowth(replays, v, sketched.scales[v]));
    const found = growths.flatMap((_, v) => findStrays(replays, v, sketched.scales[v]));
    // A stray can pass for growing noise, so strays go first.
    if (found.length > 0 && pass === 0) strays = [...strays, ...found];
    else if (grown.some((growth, v) => growth !== growths[v])) growths = grown;
    else if (found.length > 0) strays = [...strays, ...found];
    else return { analysis, strays };
  }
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
    part === problem || isRough(part, found.best.weighing.noise)
      ? found
      : survey(problem, found, (share) => onProgress?.(0.3 + 0.4 * share, 'Fitting every row'));
  const evidence = quadratic.model.unknownNoise?.count ?? 0;
  const [{ coefficients, terms }] = contenders;
  // Between rows that are far apart, the model's own paths are a better guide than the sketch.
  const guided =
    part === problem
      ? { ...part, tracks: part.tracks.map((track, t) => ({ ...track, sketch: found.best.paths[t] })) }
      : problem;
  const replays = replay(guided, coefficients, found.best.weighing.noise, dataset.variables.length, (share) =>
    onProgress?.(0.7 + 0.2 * share, 'Simulating the model'),
  );
  const analysis: Analysis = {
    ...{ dataset, options, sketched, problem, quadratic, contenders, coefficients, evidence, replays },
    searched: { problem: part, found },
    posterior: new Posterior(quadratic.model, quadratic.prior, contenders, evidence - terms.length),
    agreements: dataset.variables.map((_, v) => agreementOf(replays, v, sketched)),
  };
  return part === whole && !briefly ? tunedOnWindows(analysis) : analysis;
}

/**
 * Where the model is let drift, its coefficients suit the next few rows, and a whole window can fall out of
 * step. If so, the same terms are fitted to the windows themselves.
 */
function tunedOnWindows(analysis: Analysis): Analysis {
  const { problem, sketched, searched, agreements, contenders } = analysis;

  if (agreements.every(({ explained }) => explained >= POOR)) return analysis;
  const { terms, coefficients, weighing } = searched.found.best;
  const tracks = problem.tracks.flatMap((track) => windowsOf(track, problem.scales));
  const measurement = weighing.noise.measurement.map((variance, v) =>
    Math.max(variance, square(agreements[v]?.misfit ?? 0)),
  );
  const tuned = refineWithNoise(
    { ...problem, tracks },
    { terms, coefficients, paths: tracks.map(({ sketch }) => sketch) },
    { ...weighing, noise: { ...weighing.noise, measurement } },
    false,
  );
  if (!tuned) return analysis;
  const replays = replay(problem, tuned.coefficients, tuned.weighing.noise, agreements.length);
  const closer = agreements.map((_, v) => agreementOf(replays, v, sketched));
  if (!(unexplained(closer) < 0.7 * unexplained(agreements))) return analysis;
  return {
    ...analysis,
    replays,
    agreements: closer,
    coefficients: tuned.coefficients,
    contenders: contenders.with(0, { ...contenders[0], coefficients: tuned.coefficients }),
  };
}
