import type { Dataset, OnProgress } from '../../data/types.ts';
import { InputError } from '../../errors.ts';
import type { ModelSpace } from '../../library/model.ts';
import { describeColumn } from '../../preprocess/columns.ts';
import { pickRanges, rangesOf } from '../../preprocess/measurements.ts';
import { findGrowth } from '../../preprocess/noiseGrowth.ts';
import {
  type Outlier,
  outliersByRange,
  outliersByResidual,
  withoutOutliers,
} from '../../preprocess/outliers.ts';
import { prepare, type Prepared } from '../../preprocess/prepare.ts';
import { FAR_BETTER, NEGLIGIBLE } from '../../thresholds.ts';
import { isConfounded } from '../../verdict/confounding.ts';
import { judge, marginOf } from '../../verdict/judge.ts';
import type { Judgement, Outside } from '../../verdict/types.ts';
import { Posterior } from '../selection/posterior.ts';
import { climb, settle } from './climb.ts';
import { type Identified, identify, type WarmStart } from './identify.ts';
import { onEveryRow } from './moreRows.ts';
import { valueCounts, withoutProcessNoise } from './noise.ts';
import { lookOutside } from './outside.ts';
import { type AllowedTerms, problemOf, workingPart } from './problem.ts';
import { replay, type Replay, unexplained, windowsOf } from './replay.ts';
import type { Problem } from './types.ts';

/** All that is known after fitting one library to a dataset, whether it came from a lab or a table. */
export interface Analysis {
  prepared: Prepared;
  problem: Problem;
  /** The rows that were searched, which are all of them unless the table is long. */
  part: Problem;
  found: Identified;
  posterior: Posterior;
  replay: Replay;
  outliers: Outlier[];
  /** What terms from beyond the library would do. It is worked out when first asked for. */
  outside(): Outside;
}

export interface AnalyseOptions {
  order?: number;
  terms?: AllowedTerms;
  warm?: WarmStart;
  onProgress?: OnProgress;
}

/** Fits the dataset, and fits it again if the residuals show outliers or noise that grows with the value. */
export function analyse(dataset: Dataset, space: ModelSpace, options: AnalyseOptions = {}): Analysis {
  const { order = 1, onProgress } = options;
  let outliers = dataset.variables.flatMap((_, m) => outliersByRange(dataset, m));
  let growths = dataset.variables.map(() => 0);
  for (let pass = 0; ; pass++) {
    const prepared = prepare(withoutOutliers(dataset, outliers), order, growths);
    // A later pass has only the last of the progress left to report.
    const progress: OnProgress | undefined =
      pass === 0 ? onProgress : () => onProgress?.(0.9, 'Fitting again');
    const analysis = { ...fitOnce(prepared, space, { ...options, onProgress: progress }), outliers };
    if (pass === 2) return analysis;
    const { segments, columns } = prepared;
    const { simulated } = analysis.replay;
    const grown = growths.map(
      (growth, m) => growth || findGrowth(segments, simulated[m], m, columns[m].scale),
    );
    const far = growths.flatMap((_, m) => outliersByResidual(segments, simulated[m], m, columns[m].scale));
    const hasGrown = grown.some((growth, m) => growth !== growths[m]);
    // An outlier can pass for growing noise, so outliers go first.
    if (far.length > 0 && (pass === 0 || !hasGrown)) outliers = [...outliers, ...far];
    else if (hasGrown) growths = grown;
    else return analysis;
  }
}

function fitOnce(
  prepared: Prepared,
  space: ModelSpace,
  { terms, warm, onProgress }: AnalyseOptions,
): Omit<Analysis, 'outliers'> {
  const problem = problemOf(prepared, space, terms);
  const part = workingPart(problem);
  const searchEnd = part === problem ? 0.7 : 0.3;
  let steps = 0;
  const onStep = () => onProgress?.(searchEnd - (searchEnd - 0.15) / ++steps, 'Choosing terms');
  const searched = identify(part, warm ?? fromWholeRuns(part), onStep);
  if (!searched) throw new InputError('The measurements are too large to fit. Use larger units.');

  function simulated(ranked: Identified, reports: boolean) {
    const progress = (from: number, width: number, stage: string) => (share: number) =>
      reports && onProgress?.(from + width * share, stage);
    const found =
      part === problem ? ranked : onEveryRow(problem, ranked, progress(0.3, 0.4, 'Fitting every row'));
    const posterior = posteriorOf(problem, found);
    const fit = { ...found.fit, parameters: posterior.coefficients };
    return {
      found,
      posterior,
      replay: replay(problem, part, fit, prepared.segments, progress(0.7, 0.2, 'Simulating the model')),
    };
  }

  let best = simulated(searched, true);
  const tuned = best.replay.explained.some((share) => share < 1 - NEGLIGIBLE)
    ? asSimulation(part, searched)
    : undefined;
  const other = tuned && simulated(tuned, false);
  if (other && FAR_BETTER * unexplained(other.replay) < unexplained(best.replay)) best = other;
  let outside: Outside | undefined;
  return {
    prepared,
    problem,
    part,
    ...best,
    outside: () => (outside ??= lookOutside(prepared, part, searched, best.replay)),
  };
}

/** A variable that a run lacks has no curve to start from. The model of the other runs can find its path. */
function fromWholeRuns(problem: Problem): WarmStart | undefined {
  const { data, sensors } = problem;
  const ranges = rangesOf(data);
  const whole = ranges.filter(([from, to]) => {
    const weights = data.weights.subarray(from * sensors.length, to * sensors.length);
    return sensors.every((_, m) => weights.some((weight, cell) => weight > 0 && cell % sensors.length === m));
  });
  return whole.length > 0 && whole.length < ranges.length
    ? identify({ ...problem, data: pickRanges(data, whole) })?.fit
    : undefined;
}

/**
 * With process noise, a model that suits the next few rows can lose a slow effect,
 * such as light damping, or fall out of step. This is the best model as a simulation instead.
 */
function asSimulation(problem: Problem, found: Identified): Identified | undefined {
  const { fit } = found;
  if (!fit.noise.process) return undefined;
  const windowed = { ...problem, data: pickRanges(problem.data, windowsOf(problem, problem, fit)) };
  const start = settle(windowed, { ...fit, noise: withoutProcessNoise(problem, fit.noise) });
  const ranking = start && climb(windowed, start, { keepsNoise: true });
  return ranking && { ...ranking, patterned: found.patterned };
}

export function posteriorOf(problem: Problem, { model, prior, sets }: Identified): Posterior {
  const counts = valueCounts(problem);
  const share = Math.min(...counts) / counts.reduce((total, count) => total + count);
  // The degrees of freedom are those of the column with the fewest values.
  return new Posterior(model, prior, sets, (model.unknownNoise!.count - sets[0].terms.length) * share || 0);
}

export function judgeAnalysis({ prepared, problem, found, posterior, replay, outside }: Analysis): Judgement {
  const columns = problem.sensors.map((_, m) =>
    describeColumn(prepared.segments.map((segment) => segment.columns[m])),
  );
  return judge({
    ...marginOf(posterior),
    freedom: posterior.freedom,
    explained: replay.explained,
    patterned: found.patterned,
    signal: columns.every(({ spread }) => spread === 0)
      ? 'none'
      : columns.some(({ roughness }) => roughness < 1)
        ? 'smooth'
        : 'rough',
    outside,
    isConfounded: () => isConfounded(problem.space, posterior),
  });
}
