// Where a search begins. Every start comes by way of the integral form, x(t) = x(0) + c · ∫ terms dt along the
// smoothed curve (Schaeffer and McCalla 2017), which needs no law to integrate and cannot blow up.
import { GAP } from '../../dataset/gaps.ts';
import { medianStep, pickRanges, rangesOf, type RowRange } from '../../dataset/measurements.ts';
import { FEWEST_STEPS, SCREENED_ROWS, WORKING_ROWS } from '../../dataset/prepare.ts';
import type { Term } from '../../law/law.ts';
import { scoreOf } from '../../likelihood/evidence.ts';
import { fitLaw } from '../../likelihood/stateSpace/fit.ts';
import { hasPattern } from '../../likelihood/stateSpace/innovations.ts';
import { hasUnread } from '../../likelihood/stateSpace/knownStarts.ts';
import { withoutProcessNoise, withProcessNoise } from '../../likelihood/stateSpace/noise.ts';
import { partOf, workingRows } from '../../likelihood/stateSpace/parts.ts';
import { firstGuess, withNoise } from '../../likelihood/stateSpace/problem.ts';
import type { Fit, Problem } from '../../likelihood/stateSpace/types.ts';
import { sum } from '../../numerics/statistics.ts';
import { degreeOf } from '../../prior/widths.ts';
import { type Proposal, Search } from '../search.ts';
import { makeExact } from './noise.ts';
import { proposalOf, reselected } from './proposal.ts';
import { changeTerms } from './terms.ts';
import { startFromWindows } from './windows.ts';

/** A start among these terms. With process noise the fit is one of short windows, which leads on to one of whole runs. */
export function startFromCurve(problem: Problem, terms = problem.prior.library): Proposal<Fit>[] {
  if (hasUnread(problem)) return startFromWindows(problem, terms);
  const empty = firstGuess({ ...problem, integralForm: true });
  let guess = withNoise(empty, withProcessNoise(problem, empty.law.noise));
  let rough: Fit | undefined;
  // The terms depend on the noise, and the noise on the terms.
  for (let round = 0; round < 2; round++) {
    const chosen = reselected(
      guess,
      terms.filter(({ equation }) => equation < problem.frame.variables.length),
    );
    rough = chosen && fitLaw(chosen, { care: 0.2 });
    if (!rough) return [];
    guess = rough;
  }
  const loose = { problem, law: guess.law, path: problem.data.curve };
  const exact = withNoise(loose, withoutProcessNoise(problem, guess.law.noise));
  const fit = fitLaw(exact, { limit: { score: scoreOf(rough!), temperature: 1 } });
  if (fit && !hasPattern(fit) && scoreOf(fit) < scoreOf(rough!)) return [fitted(fit)];
  // A rough law may blow up between two rows, where a gentler one would not.
  const values = loose.law.values.map((value) => value / 3);
  return [
    { ...proposalOf(loose), fit: () => fitLaw(loose) ?? fitLaw({ ...loose, law: { ...loose.law, values } }) },
  ];
}

/** A proposal of a fit that has been made already. */
export const fitted = (fit: Fit): Proposal<Fit> => ({ ...proposalOf(fit), fit: () => fit });

/** A variable that a run lacks has no curve to start from. The law of the other runs can find its path. */
function wholeRuns({ data, sensors }: Problem): RowRange[] {
  const ranges = rangesOf(data);
  const whole = ranges.filter(([from, to]) => {
    const weights = data.weights.subarray(from * sensors.length, to * sensors.length);
    return sensors.every((_, m) => weights.some((weight, cell) => weight > 0 && cell % sensors.length === m));
  });
  return whole.length < ranges.length ? whole : [];
}

/** Where rows grow ever further apart, as on a stiff system, the integral form holds only while they are close. */
function closeRows({ data, step }: Problem): RowRange[] {
  const { times } = data;
  const typical = medianStep(data);
  if (step < GAP * typical) return [];
  return rangesOf(data).flatMap(([from, to]): RowRange[] => {
    let end = from + 1;
    while (end < to && times[end] - times[end - 1] <= typical) end++;
    return end - from > 2 ? [[from, end]] : [];
  });
}

/** The best plain law of some of the rows, as a start on all of them. */
function startFromPart(problem: Problem, ranges: RowRange[]): Proposal<Fit>[] {
  if (ranges.length === 0) return [];
  const search = new Search([changeTerms(true), makeExact], problem.work);
  for (const start of startFromCurve({ ...problem, data: pickRanges(problem.data, ranges) }))
    search.start(start);
  const law = search.run().shown?.law;
  return law ? [proposalOf({ problem, law, path: problem.data.curve })] : [];
}

/** No curve can follow a column that moves by more than this many standard deviations from one row to the next. */
const LEAP = 1;

/** Bursts are left out if at least this share of the rows remains. Under the `most`, they are enough to mislead. */
const CALM = { least: 0.5, most: 0.95 };

/** A burst magnifies the error of integration, which would then pass for process noise. */
const BURST_FINENESS = 0.03;

/** Where bursts are too fast for the rows, the smoothed curve is wrong. The calm stretches between them still show the law. */
export function startFromCalm({ problem }: Fit): Proposal<Fit>[] {
  const { data, sensors, frame } = problem;
  const size = sensors.length;
  if (frame.map || frame.variables.length !== size || problem.read) return [];
  const curve = data.curve.map((value, at) => (data.weights[at] > 0 ? data.values[at] : value));
  const leaps = (k: number) =>
    sensors.some(({ scale }, m) => Math.abs(curve[k * size + m] - curve[(k - 1) * size + m]) > LEAP * scale);
  const restarts = data.restarts.map((restart, k) => restart || Number(leaps(k)));
  const calm = rangesOf({ restarts }).filter(([from, to]) => to - from > FEWEST_STEPS);
  const share = sum(calm.map(([from, to]) => to - from)) / restarts.length;
  return share > CALM.least && share < CALM.most
    ? startFromPart({ ...problem, fineness: BURST_FINENESS, data: { ...data, curve } }, calm)
    : [];
}

export function startsFor(problem: Problem): Proposal<Fit>[] {
  const parts = [wholeRuns(problem), closeRows(problem)];
  return [...parts.flatMap((ranges) => startFromPart(problem, ranges)), ...startFromCurve(problem)];
}

/** A law from a few rows, to show while a large library is searched. Its work is not counted, so it changes no result. */
export function glanceAt(problem: Problem): Search<Fit> | undefined {
  const data = partOf(problem.prepared.coarse, SCREENED_ROWS);
  if (workingRows(problem) === WORKING_ROWS || 2 * data.times.length > problem.data.times.length)
    return undefined;
  const work = { spent: 0 };
  const search = new Search<Fit>([], work);
  for (const start of startFromCurve({ ...problem, data, work })) search.start(start);
  return search.shown && search;
}

/** Where the smoothed curve misses a fast transient, costly terms mimic its errors and trap the search. This starts below them. */
export function startPlainer({ problem, law }: Fit): Proposal<Fit>[] {
  const degreeIn = ({ equation, expression }: Term) =>
    equation < law.frame.variables.length ? degreeOf(expression) : 0;
  const top = Math.max(0, ...law.terms.map(degreeIn));
  return top < 2
    ? []
    : startFromCurve(
        problem,
        problem.prior.library.filter((term) => degreeIn(term) < top),
      );
}
