// The most probable kind of noise for a column. Each kind is scored on the scale that would make its noise even, with
// that scale's Jacobian (Box and Cox 1964): first about a smoothing spline, and later about the fitted model.
import { valueUnder } from '../byName.ts';
import { log, square } from '../numerics/math.ts';
import { mean, rms, sum } from '../numerics/statistics.ts';
import { describeColumn, NEGLIGIBLE, sampleOf } from './columns.ts';
import { namesWith, withRows } from './companions.ts';
import { resolutionOf } from './curves.ts';
import { type Segment, typicalStep } from './gaps.ts';
import type { Prepared } from './prepare.ts';
import { barVariances, samplesOf } from './samples.ts';
import {
  deviationAt,
  EVEN,
  independentValues,
  isCounted,
  residualOf,
  type Scatter,
  stabilised,
  unitOf,
} from './scatter.ts';
import { BEGINNING, chooseSmoothness, type Samples } from './spline.ts';
import type { DataRun, Dataset } from './types.ts';

/** −2 log of the prior odds against each departure from what the table suggests: another kind, or one more number in it. */
const DEPARTURE = 4;

/** Without an exact model, the signal or the misfit passes for noise, and sways the choice. A departure then costs this many times more. */
const CAUTION = 5;

/** Added to a whole count, it makes the square root's variance most nearly even (Anscombe 1948). */
const ANSCOMBE = 3 / 8;

/** The squared relative errors that are tried on top of the counts' own, and the shares of trust in error bars. */
const GROWTHS = [0, 0.004, 0.016, 0.06, 0.25];
const TRUSTS = [1, 0.6, 0];

/** The offsets that are tried, as shares of the typical size. */
const OFFSETS = [0.3, 0.1, 0.01, 1e-4];

/** The choice is made on this many rows, in stretches from all over a longer table. */
const JUDGED = { rows: 1200, stretches: 12 };

/** Values show their noise if a smoother averages over this `width`, and residuals if each has `kept` under this share of the last. */
const ROUGH = { width: 0.6, kept: 0.7 };

/** A misfit may be far larger than the noise, and repeats itself from row to row. Until that is ruled out, a table counts as so few values. */
const SMOOTH_VALUES = 24;

interface Candidate {
  scatter: Scatter;
  cost: number;
}

/** Every scatter that the column's values allow, the likeliest beforehand first. */
function candidatesFor(
  { variables, noiseKinds = {}, accumulated }: Dataset,
  runs: DataRun[],
  m: number,
): Candidate[] {
  const name = variables[m];
  const columns = runs.map(({ columns }) => columns[m]);
  const values = sampleOf(columns);
  const steps = sampleOf(columns.map((column) => independentValues({ kind: 'total' }, column)));
  const isWhole = values.every((value) => Number.isInteger(value) && value >= 0);
  let [least, isPositive] = [Infinity, true];
  for (const column of columns)
    for (const value of column) {
      if (value <= 0) isPositive = false;
      if (value && Math.abs(value) < least) least = Math.abs(value);
    }
  if (least === Infinity) return [{ scatter: EVEN, cost: 0 }];

  const size = rms(values) || least;
  const offsets = OFFSETS.map((share) => share * size).filter((offset) => offset > least);
  // A table may be rounded to so many decimals, or to so many digits.
  const roundingAbove = (low: number) =>
    resolutionOf(describeColumn(columns.map((column) => column.filter((value) => Math.abs(value) >= low)))) /
    Math.sqrt(12);
  const [fine, coarse] = [roundingAbove(0), roundingAbove(size)];
  const proportional = [isPositive ? least / 100 : least, ...offsets].map((offset, n) => {
    const scatter = { ...EVEN, kind: 'proportional' as const, offset, size };
    const leastNoise = Math.max(coarse, fine / deviationAt(scatter, isPositive ? least : 0));
    return { scatter: { ...scatter, leastNoise }, cost: n === 0 && isPositive ? 0 : DEPARTURE };
  });
  const counted = (kind: 'counts' | 'total', size: number) =>
    GROWTHS.map((growth) => {
      const scatter = { ...EVEN, kind, growth, size, offset: isWhole ? ANSCOMBE : OFFSETS[1] * size };
      return {
        scatter: { ...scatter, leastNoise: isWhole ? unitOf(scatter) : 0 },
        cost: growth && DEPARTURE,
      };
    });
  const byKind = {
    even: [{ scatter: EVEN, cost: 0 }],
    proportional,
    counts: counted('counts', Math.max(least, mean(values))),
    total: counted('total', Math.abs(mean(steps)) || least),
  };
  const stated = valueUnder(noiseKinds, name);
  const isAccumulated = accumulated?.includes(name);
  const hasBars = namesWith(runs, 'sd').includes(name);
  const canCount = isWhole && !hasBars;
  const [usual, ...others] = stated
    ? [byKind[stated]]
    : canCount && isAccumulated
      ? [byKind.counts, byKind.even, proportional]
      : [
          byKind.even,
          proportional,
          canCount ? byKind.counts : [],
          canCount && steps.every((step) => step >= 0) ? byKind.total : [],
        ];
  const all = [...usual, ...others.flat().map(({ scatter, cost }) => ({ scatter, cost: cost + DEPARTURE }))];
  if (!hasBars) return all;
  // The bars take the place of an offset.
  return all
    .filter(({ cost }) => cost <= DEPARTURE)
    .flatMap(({ scatter, cost }) =>
      TRUSTS.map((trust) => ({
        scatter: { ...scatter, trust },
        cost,
      })),
    );
}

/** Stretches of the segments, each with the model's values as a last column. */
function judgedRows(segments: Segment[], simulated?: Float64Array[]): DataRun[] {
  const longest = JUDGED.rows / JUDGED.stretches;
  const rows = segments.reduce((count, { times }) => count + times.length, 0);
  const whole = segments.map((segment, s) => ({
    ...segment,
    columns: [...segment.columns, ...(simulated?.slice(s, s + 1) ?? [])],
  }));
  if (rows <= JUDGED.rows) return whole;
  const pieces = whole.flatMap((run) =>
    Array.from({ length: Math.ceil(run.times.length / longest) }, (_, n) => ({ run, from: n * longest })),
  );
  const stride = Math.ceil(rows / JUDGED.rows);
  return pieces
    .filter((_, n) => n % stride === 0)
    .map(({ run, from }) => {
      const cut = (values: Float64Array) => values.subarray(from, from + longest);
      return withRows(run, cut(run.times), cut);
    });
}

/** How likely some values are, once they are on a scale where their noise should be even. */
interface Likelihood {
  /** −2 log likelihood of `count` of them. */
  deviance: number;
  count: number;
  noise: number;
  /** If not, the deviance says only on which scale a smooth signal is smoothest. */
  isRough: boolean;
  /** Of residuals: the deviance if their smooth part counts as noise too. */
  whole?: number;
}

/** About a spline, which has found no noise if it goes through every value. */
function aboutCurve(parts: Samples[], step: number): Likelihood {
  const { deviance, count, noise, width } = chooseSmoothness(parts, step);
  return { deviance, count, noise, isRough: width > ROUGH.width };
}

/** Of residuals, each of which may keep a share of the last, as it does where the model is a little off. */
function aboutModel(parts: Samples[]): Likelihood {
  let [count, squares, products, logs] = [0, 0, 0, 0];
  for (const { values, variances } of parts) {
    for (let k = 0, last = 0; k < values.length; k++) {
      if (Number.isNaN(values[k])) continue;
      const residual = values[k] / Math.sqrt(variances?.[k] ?? 1);
      count++;
      squares += residual * residual;
      products += residual * last;
      logs += variances ? log(variances[k]) : 0;
      last = residual;
    }
  }
  const kept = Math.max(0, products / squares);
  const variance = (squares / count) * (1 - kept * kept);
  return {
    deviance: count * log(variance) + logs,
    count,
    noise: Math.sqrt(variance),
    isRough: kept < ROUGH.kept,
    whole: count * log(squares / count) + logs,
  };
}

interface Scored {
  scatter: Scatter;
  score: number;
  /** The score of a smooth misfit, which takes the place of noise that does not show. */
  smoothScore: number;
  showsNoise: boolean;
}

/** Every candidate, the usual one first, with each departure costing `caution` times its price. */
function scoreScatters(
  dataset: Dataset,
  segments: Segment[],
  m: number,
  caution: number,
  simulated?: Float64Array[],
  candidates = candidatesFor(dataset, segments, m),
): Scored[] {
  const name = dataset.variables[m];
  const runs = judgedRows(segments, simulated);
  const step = typicalStep(runs);
  const { spread } = describeColumn(segments.map(({ columns }) => columns[m]));
  const hasTotal = candidates.some(({ scatter }) => scatter.kind === 'total');

  return candidates.map(({ scatter, cost }) => {
    const variances = barVariances(runs, m, name, scatter);
    let jacobian = 0;
    const parts = runs.flatMap((run, r) => {
      const values = independentValues(scatter, run.columns[m]).slice();
      // Kinds can be compared only on the same rows.
      if (hasTotal) values[run.columns[m].findIndex(Number.isFinite)] = NaN;
      const expected = simulated && independentValues(scatter, run.columns.at(-1)!);
      const levels = values.map((value, k) =>
        expected ? residualOf(scatter, value, expected[k]) : stabilised(scatter, value),
      );
      const deviations = samplesOf(
        run,
        name,
        values.map((value, k) => (Number.isNaN(levels[k]) ? NaN : deviationAt(scatter, value))),
      );
      for (const piece of deviations)
        jacobian += 2 * sum(countedIn(piece, simulated ? 0 : BEGINNING).map(log));
      return samplesOf(run, name, levels, variances?.[r]);
    });
    const { deviance, count, noise, isRough, whole } = simulated
      ? aboutModel(parts)
      : aboutCurve(parts, step);
    // Noise that seems less than it can be counts against a kind. Counts that scatter more than Poisson's take one more number.
    const ratio = square(noise / scatter.leastNoise);
    const strain = count * (ratio - 1 - log(ratio));
    const misjudged = ratio < 1 ? strain : isCounted(scatter) ? Math.min(DEPARTURE, strain) || 0 : 0;
    const tempered = Math.min(1, SMOOTH_VALUES / count);
    const score = (deviance + misjudged + jacobian) * (simulated ? 1 : tempered) + caution * cost;
    return {
      scatter,
      score: Number.isNaN(score) ? Infinity : score,
      smoothScore: ((whole ?? NaN) + jacobian) * tempered + CAUTION * cost || Infinity,
      showsNoise: isRough && noise > NEGLIGIBLE * (isCounted(scatter) ? scatter.size : spread),
    };
  });
}

/** With no score to go by, it is the first. */
function bestOf(scored: Scored[]): Scored {
  const leastBy = (key: 'score' | 'smoothScore') =>
    scored.reduce((best, each) => (each[key] < best[key] ? each : best));
  return leastBy('score').showsNoise ? leastBy('score') : leastBy('smoothScore');
}

/** The scatter to search with first. A column with negative values spans no decades, and one fast spike in it could pass for growing noise. */
export function firstScatter(dataset: Dataset, segments: Segment[], m: number): Scatter {
  const isSigned = segments.some(({ columns }) => columns[m].some((value) => value < 0));
  const all = candidatesFor(dataset, segments, m);
  const open = all.filter(({ scatter }) => !isSigned || scatter.kind === all[0].scatter.kind);
  return open.length === 1
    ? open[0].scatter
    : bestOf(scoreScatters(dataset, segments, m, CAUTION, undefined, open)).scatter;
}

/** The scatter that suits a model, which was fitted with the prepared one and has these `simulated` values over each segment. */
export function scatterAbout(
  { dataset, segments, scatters }: Prepared,
  m: number,
  simulated: Float64Array[],
  isExact: boolean,
): Scatter {
  const scored = scoreScatters(dataset, segments, m, isExact ? 1 : CAUTION, simulated);
  let best = bestOf(scored);
  // A fit to even noise follows the largest values, and so misses the smallest by more than their noise. The spline
  // does not. So its choice holds where the residuals leave that one in doubt.
  const doubted = scored.filter(({ score }) => score < best.score + 3 * DEPARTURE);
  if (isExact && scatters[m] === EVEN && best.scatter === EVEN && doubted.length > 1) {
    const { scatter } = bestOf(scoreScatters(dataset, segments, m, 1));
    best = doubted.find((each) => isAlike(each.scatter, scatter)) ?? best;
  }
  return isAlike(best.scatter, scatters[m]) ? scatters[m] : best.scatter;
}

/** The values that are not missing, after those at the first few different times. */
function countedIn({ times, values }: Samples, skipped: number): Float64Array {
  let [seen, last] = [0, NaN];
  return values.filter((value, k) => {
    if (Number.isNaN(value)) return false;
    const isSkipped = seen < skipped && times[k] !== last;
    [seen, last] = [seen + Number(isSkipped), times[k]];
    return !isSkipped;
  });
}

/** Whether two scatters differ by no more than the rows that they were sized by. */
const isAlike = (a: Scatter, b: Scatter) =>
  a.kind === b.kind &&
  a.growth === b.growth &&
  a.trust === b.trust &&
  Math.abs(a.offset - b.offset) <= b.offset / 2;
