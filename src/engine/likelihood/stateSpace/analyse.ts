import type { Dataset, OnProgress } from '../../fit/types.ts';
import { square } from '../../numerics/math.ts';
import { once } from '../../numerics/memo.ts';
import { sum } from '../../numerics/statistics.ts';
import { pickRanges } from '../../dataset/measurements.ts';
import { findGrowth } from '../../dataset/noiseGrowth.ts';
import {
  type Outlier,
  outliersByRange,
  outliersByResidual,
  withoutOutliers,
} from '../../dataset/outliers.ts';
import { prepare, type Prepared } from '../../dataset/prepare.ts';
import { FAR_BETTER, NEGLIGIBLE, OVERSMOOTHED, SCREENED_ROWS } from '../../thresholds.ts';
import type { Outside } from '../../verdict/types.ts';
import type { Posterior } from '../quadratic/posterior.ts';
import { sameTerms } from '../quadratic/search.ts';
import { type Bounds, boundsOf } from './bounds.ts';
import { climb, fitWithNoise } from './climb.ts';
import type { Identified } from './identify.ts';
import { onEveryRow } from './moreRows.ts';
import { withoutProcessNoise } from './noise.ts';
import { lookOutside, widen, type Widened } from './outside.ts';
import { posteriorOf } from './posterior.ts';
import { quadraticAbout } from './refine.ts';
import { replay, type Replay, unexplained, windowsOf } from './replay.ts';
import { lawOf, type Searched } from './searched.ts';
import { type InLibrary, type Offer, searchBeyond, searchLibrary } from './searchLaws.ts';
import { searchTyped } from './typed/search.ts';
import type { Problem } from './types.ts';

/** All that is known after fitting a dataset, whether it came from a lab or a table. */
export interface Analysis {
  prepared: Prepared;
  offer: Offer;
  problem: Problem;
  /** The rows that were searched, which are all of them unless the table is long. */
  part: Problem;
  found: Identified;
  posterior: Posterior;
  replay: Replay;
  outliers: Outlier[];
  /** The search of the library's plain terms, and of all that was on offer. */
  inLibrary: InLibrary;
  searched: Searched;
  // These are worked out when first asked for.
  bounds(): Bounds;
  /** What terms from beyond the library would do: the finding, the next degrees, and the whole catalogue. */
  outside(): Outside;
  wider(): Widened;
  beyond(): Searched;
}

export interface AnalyseOptions {
  order?: number;
  /** An analysis of the same offer to carry on from, such as a lab's last. */
  warm?: Analysis;
  onProgress?: OnProgress;
  /** Told of the library's own best model, before the catalogue is searched. */
  onFirst?(analysis: Analysis): void;
}

/** Fits the dataset, and fits it again if the residuals show outliers or noise that grows with the value. */
export function analyse(dataset: Dataset, offer: Offer, options: AnalyseOptions = {}): Analysis {
  const { order, onProgress } = options;
  let outliers = dataset.variables.flatMap((_, m) => outliersByRange(dataset, m));
  let growths = dataset.variables.map(() => 0);
  const bridgesGaps = offer.model !== undefined;
  const rowsWith = (interpolates: boolean) =>
    prepare(withoutOutliers(dataset, outliers), {
      order,
      map: offer.space.map,
      bridgesGaps,
      growths,
      interpolates,
    });
  function fitted(prepared: Prepared): Analysis {
    const result = fitOnce(prepared, offer, outliers, options);
    // A later fit has only the last of the progress left to report.
    options = { ...options, onFirst: undefined, onProgress: () => onProgress?.(0.9, 'Fitting again') };
    return result;
  }

  const smoothed = rowsWith(false);
  const doubted = doubtedColumns(smoothed);
  const closer = doubted.length > 0 ? fitted(rowsWith(true)) : undefined;
  const isCloser = (m: number) =>
    FAR_BETTER * square(closer!.replay.misfits[m]) < square(smoothed.columns[m].noise);
  let analysis = doubted.some(isCloser) ? closer! : fitted(smoothed);
  for (let pass = 0; pass < 2; pass++) {
    const { segments, columns, interpolates } = analysis.prepared;
    const { simulated } = analysis.replay;
    const grown = growths.map(
      (growth, m) => growth || findGrowth(segments, simulated[m], m, columns[m].scale),
    );
    const far = growths.flatMap((_, m) => outliersByResidual(segments, simulated[m], m, columns[m].scale));
    const hasGrown = grown.some((growth, m) => growth !== growths[m]);
    // An outlier can pass for growing noise, so outliers go first.
    if (far.length > 0 && (pass === 0 || !hasGrown)) outliers = [...outliers, ...far];
    else if (hasGrown) growths = grown;
    else break;
    options = { ...options, warm: analysis };
    analysis = fitted(rowsWith(interpolates));
  }
  return analysis;
}

/**
 * With only a few rows to a turn, the smoother can take a short table's signal for noise, and a fit from there finds
 * nothing. These columns are first tried with a curve through every value.
 */
function doubtedColumns({ dataset, columns, segments }: Prepared): number[] {
  if (sum(segments.map(({ times }) => times.length)) > SCREENED_ROWS) return [];
  return dataset.variables.flatMap((_, m) => (columns[m].noise > OVERSMOOTHED * columns[m].scale ? m : []));
}

function fitOnce(
  prepared: Prepared,
  offer: Offer,
  outliers: Outlier[],
  { warm, onProgress, onFirst }: AnalyseOptions,
): Analysis {
  /** Reports steps whose number is not known, ever closer to the end of their share. */
  const stepsTo =
    (from: number, to: number, stage: string, steps = 0) =>
    () =>
      onProgress?.(to - (to - from) / ++steps, stage);
  const onStep = stepsTo(0.1, 0.3, 'Choosing terms');
  const inLibrary = offer.model
    ? searchTyped(prepared, offer.model, offer.space, onStep)
    : searchLibrary(prepared, offer, warm?.inLibrary, onStep);
  const hint = warm && lawOf(warm.searched);

  function analysisOf(searched: Searched, onShare?: OnProgress): Analysis {
    const part = searched.problem;
    const problem = part.data.times === prepared.data.times ? part : { ...part, data: prepared.data };
    const found =
      part === problem
        ? searched.found
        : onEveryRow(problem, searched.found, (share) => onShare?.(0.6 + 0.2 * share, 'Fitting every row'));
    const posterior = posteriorOf(searched, found);
    const fit = { ...found.fit, parameters: posterior.coefficients };
    const beyond = once(() =>
      offer.automatic
        ? searched
        : searchBeyond(prepared, offer, inLibrary.best, { everything: true, hint: lawOf(searched) }),
    );
    const analysis: Analysis = {
      prepared,
      offer,
      problem,
      part,
      found,
      posterior,
      outliers,
      inLibrary,
      searched,
      beyond,
      replay: replay(problem, part, fit, prepared.segments, (share) =>
        onShare?.(0.8 + 0.1 * share, 'Simulating the model'),
      ),
      bounds: once(() =>
        boundsOf(
          problem,
          posterior,
          part === problem ? found.fit : undefined,
          inLibrary.mirrors?.map(({ values }) => values),
        ),
      ),
      outside: once(() => lookOutside(analysis)),
      wider: once(() => widen(analysis)),
    };
    return analysis;
  }

  let searched = inLibrary.best;
  if (offer.automatic || offer.typed?.some(({ length }) => length > 0)) {
    if (offer.automatic) onFirst?.(analysisOf(searched));
    searched = searchBeyond(prepared, offer, searched, {
      everything: offer.automatic ?? false,
      hint,
      onRound: stepsTo(0.3, 0.6, 'Trying other shapes'),
    });
  }
  let analysis = analysisOf(searched, onProgress);
  let least = unexplained(analysis.replay);
  for (const simulation of least > NEGLIGIBLE ? asSimulations(searched) : []) {
    const other = analysisOf(simulation);
    if (FAR_BETTER * unexplained(other.replay) < least) analysis = other;
    least = Math.min(least, unexplained(other.replay));
  }
  return analysis;
}

/**
 * With process noise, a model that suits the next few rows can fall out of step, or lose a slow effect such as
 * light damping. These are the same terms fitted as a simulation instead, and then any that suit a simulation better.
 */
function* asSimulations(searched: Searched): Generator<Searched> {
  const { problem, found } = searched;
  if (!found.fit.noise.process) return;
  const windowed = { ...problem, data: pickRanges(problem.data, windowsOf(problem, problem, found.fit)) };
  const fit = fitWithNoise(windowed, { ...found.fit, noise: withoutProcessNoise(problem, found.fit.noise) });
  const quadratic = fit && quadraticAbout(windowed, fit);
  if (!quadratic) return;
  yield { ...searched, found: { ...found, ...quadratic, fit }, rivals: [] };
  const ranking = climb(windowed, fit, { keepsNoise: true });
  if (ranking && !sameTerms(ranking.fit.terms, fit.terms))
    yield { ...searched, found: { ...found, ...ranking }, rivals: [] };
}
