import { termDegree } from '../../library/library.ts';
import { log, square } from '../../numerics/math.ts';
import { rms } from '../../numerics/statistics.ts';
import { sameTerms, searchTerms } from '../selection/search.ts';
import { SetFit } from '../selection/setFit.ts';
import type { ScoredSet } from '../selection/types.ts';
import { TrackFilter } from './kalman.ts';
import { leastDrift, NoiseSearch, redundancyOf } from './noise.ts';
import { allowedColumns, proposeSets } from './propose.ts';
import { changeOf, coefficientsOf, fitAll, type Quadratic, quadraticOf, rowVariance } from './quadratic.ts';
import { adaptNoise, type Candidate, filtersAbout, type Guess, refine, refineWithNoise } from './refine.ts';
import { Stepper } from './stepper.ts';
import type { Problem, Weighing } from './types.ts';

/** A set of a quadratic's columns, with the whole model that goes with it. */
export interface Contender extends ScoredSet {
  coefficients: Float64Array;
}

/** The misfit about the best model, and the leading sets of its columns, best first. */
export interface Ranking {
  quadratic: Quadratic;
  contenders: Contender[];
}

export interface Identified extends Ranking {
  best: Candidate;
}

/** A set that scores this much worse than the best is a thousand times less probable. */
const WINDOW = 14;
const MOST_ROUNDS = 8;
const MANY_ROWS = 600;
export const MOST_CONTENDERS = 40;

/** What it costs, in score, to say that the model is not exact. */
const DRIFT_COST = 6;

/** Past this loss of score, a search without drift must first show promise. */
const GREAT_LOSS = 600;

/** A model that owes this much score to drift, or has this many close rivals or terms in one equation, may be a dead end. */
const TRAPPED = 20;
const MANY_CONTENDERS = 20;
const MANY_TERMS = 4;

/** Where the errors are smooth, a term must remove about a tenth of the misfit, however many rows there are. */
const MOST_SMOOTH_EVIDENCE = 120;

/** Finds the most probable sets of terms. `measurement` is a first guess at each variable's noise variance. */
export function identify(problem: Problem, measurement: Float64Array, onRound?: () => void): Identified {
  let loose = climb(problem, firstCandidate(problem, measurement), true, onRound);
  // Where the sketch misses a fast transient, costly terms mimic its errors and trap the search.
  const plain = withoutTopDegree(problem, loose.best.terms);
  if (plain && mayBeTrapped(problem, loose)) {
    const { best } = climb(plain, firstCandidate(plain, measurement), true, onRound);
    if (evidenceOf(best) < evidenceOf(loose.best) + WINDOW) {
      const second = climb(problem, best, true, onRound);
      if (evidenceOf(second.best) < evidenceOf(loose.best)) loose = second;
    }
  }
  let found = loose;
  // Drift can hide a weak term, which shows once the model is held to be exact.
  if (mayBeExact(problem, loose.best)) {
    const start = refineWithNoise(problem, loose.best, loose.best.weighing, false);
    const strict = start && climb(problem, start, false, onRound);
    if (strict && evidenceOf(strict.best) < evidenceOf(loose.best) + DRIFT_COST) found = strict;
  }
  const { filters, quadratic, fit, weighing } = found.best;
  const surprises = filters.map((filter) => filter.surprises(changeOf(quadratic, fit)));
  const correlation = redundancyOf(surprises, problem.scales.length);
  if (correlation < 1.5) return found;
  const redundancy = Math.max(correlation, countOf(found.best) / MOST_SMOOTH_EVIDENCE);
  // Smooth errors repeat themselves from row to row, and would otherwise vouch for terms that mimic them.
  const tempered = refine(problem, found.best, { ...weighing, redundancy });
  return tempered ? climb(problem, tempered, found === loose, onRound) : found;
}

/** −2 log of the posterior probability, comparable between weighings of the same redundancy. */
function evidenceOf({ score, filters, weighing }: Candidate): number {
  return filters.reduce((total, filter) => total + filter.logDeterminant() / weighing.redundancy, score);
}

/** Starts from the integral form, which needs no model to integrate. */
function firstCandidate(problem: Problem, measurement: Float64Array): Candidate {
  const { space, tracks, known, scales, pace, prior } = problem;
  const integralForm = (columns: number[], weighing: Weighing) => {
    const stepper = new Stepper(space, known, columns, scales, scales);
    const filters = tracks.map(
      (track) => new TrackFilter(track, stepper.alongSketch(track), weighing.noise, scales),
    );
    return { filters, weighing, quadratic: quadraticOf(problem, filters, known, columns, weighing) };
  };
  const drift = scales.map((scale) => square(0.05 * scale) / pace);
  let weighing: Weighing = { noise: { measurement, drift }, widths: prior.widths, redundancy: 1 };
  let guesses: Guess[] = [];
  const paths = tracks.map(({ sketch }) => sketch);
  // Many rows get the terms about right even under a rough guess at the noise.
  for (let rounds = rowsOf(problem) > MANY_ROWS ? 1 : 2; rounds > 0; rounds--) {
    const { quadratic } = integralForm(allowedColumns(problem), weighing);
    const sets = searchTerms(quadratic.model, quadratic.prior, { breadth: 2 }).slice(0, 3);
    guesses = sets.map((set) => guessFrom(problem, quadratic, set, paths));
    const search = new NoiseSearch(problem, weighing.noise, guesses[0].terms, true);
    adaptNoise(problem, search, integralForm(guesses[0].terms, weighing), 3);
    weighing = { noise: search.noise, widths: widthsFor(problem, guesses[0]), redundancy: 1 };
  }
  // The model without terms can always be integrated.
  for (const guess of [...guesses, { terms: [], coefficients: known, paths }]) {
    const candidate = refineWithNoise(problem, guess, weighing, true);
    if (candidate) return candidate;
  }
  throw new Error('The empty model could not be fitted.');
}

/** Proposes sets on the quadratic about the best model, tries them in earnest, and repeats until it holds. */
function climb(problem: Problem, start: Candidate, drifts: boolean, onRound?: () => void): Identified {
  const columns = allowedColumns(problem);

  const trials = Math.max(3, Math.min(12, Math.floor(3000 / rowsOf(problem))));
  const visited: number[][] = [];
  for (let best = start; ;) {
    onRound?.();
    visited.push(best.terms);
    const { weighing } = best;
    const filters = filtersAbout(problem, best, columns, weighing.noise);
    if (!filters) {
      return { best, quadratic: best.quadratic, contenders: [{ ...best, terms: best.fit.terms }] };
    }
    const quadratic = quadraticOf(problem, filters, best.coefficients, columns, weighing);
    const present = best.terms.map((index) => columns.indexOf(index));
    const presentFit = new SetFit(quadratic.model, quadratic.prior, present);
    const sets = proposeSets(problem, quadratic, present).filter(({ terms }) => !sameTerms(terms, present));

    // A distant set may be an illusion of the quadratic, so the nearest ones are tried as well.
    const proposals = sets.slice(0, trials);
    for (const set of neighboursOf(presentFit).slice(0, trials)) {
      if (!proposals.some(({ terms }) => sameTerms(terms, set.terms))) proposals.push(set);
    }
    const tried = [best];
    let leader = best;
    for (const set of proposals) {
      const hope = set.score - presentFit.score + best.score;
      if (hope > leader.score + (leader === best ? trials : 0) * 3) continue;
      const guess = guessFrom(problem, quadratic, set, best.paths);
      const rival = refine(problem, guess, weighing, { hopeless: leader.score + WINDOW });
      if (!rival) continue;
      tried.push(rival);
      if (rival.score < leader.score) leader = rival;
    }
    const isNew = visited.length < MOST_ROUNDS && !visited.some((terms) => sameTerms(terms, leader.terms));
    const next =
      isNew && refineWithNoise(problem, leader, { ...weighing, widths: widthsFor(problem, leader) }, drifts);
    if (next) {
      best = next;
      continue;
    }
    const contenders = tried.map(({ terms, score, coefficients }) => ({
      terms: terms.map((index) => columns.indexOf(index)),
      score,
      coefficients,
    }));
    const untried = sets.filter((set) => !contenders.some(({ terms }) => sameTerms(terms, set.terms)));
    for (const set of untried.slice(0, MOST_CONTENDERS)) {
      contenders.push(
        contenderOf(problem, quadratic, { ...set, score: set.score - presentFit.score + best.score }),
      );
    }
    // Two sets can each win under the other's noise. They count as tied.
    for (const contender of contenders) contender.score = Math.max(contender.score, best.score);
    const leading = contenders.filter(({ score }) => score < best.score + WINDOW);
    return { best, quadratic, contenders: leading.sort((a, b) => a.score - b.score) };
  }
}

export function contenderOf(problem: Problem, quadratic: Quadratic, set: ScoredSet): Contender {
  const fit = new SetFit(quadratic.model, quadratic.prior, set.terms);
  return { ...set, coefficients: coefficientsOf(problem, quadratic, fit) };
}

function neighboursOf(fit: SetFit): ScoredSet[] {
  const moves: { drop: number; add: number; score: number }[] = [];
  fit.visitNeighbours(fit.score + 3 * WINDOW, (drop, add, score) => moves.push({ drop, add, score }));
  return moves
    .sort((a, b) => a.score - b.score)
    .slice(0, MOST_CONTENDERS)
    .map(({ drop, add, score }) => ({
      score,
      terms: [...fit.terms, add].filter((term) => term !== drop && term >= 0).sort((a, b) => a - b),
    }));
}

function guessFrom(problem: Problem, quadratic: Quadratic, set: ScoredSet, paths: Float64Array[]): Guess {
  const { coefficients } = contenderOf(problem, quadratic, set);
  return { terms: set.terms.map((column) => quadratic.columns[column]), coefficients, paths };
}

/** Widens the prior of an equation whose terms nearly cancel, as in a stiff system or one far from zero. */
export function widthsFor({ prior, space }: Problem, { terms, coefficients }: Guess): Float64Array {
  const termCount = space.library.terms.length;
  const factors = space.variables.map((_, e) => {
    const own = terms.filter((index) => Math.floor(index / termCount) === e);
    return Math.max(1, rms(own.map((index) => coefficients[index] / prior.widths[index])) || 1);
  });
  return prior.widths.map((width, index) => width * factors[Math.floor(index / termCount)]);
}

/** The problem kept below the highest degree among these terms, unless they are all linear. */
function withoutTopDegree(problem: Problem, terms: number[]): Problem | undefined {
  const degrees = problem.space.library.terms.map(termDegree);
  const degreeOf = (index: number) => degrees[index % degrees.length];
  const top = Math.max(0, ...terms.map(degreeOf));
  if (top < 2) return undefined;
  const costs = problem.prior.costs.map((cost, index) => (degreeOf(index) < top ? cost : Infinity));
  return { ...problem, prior: { ...problem.prior, costs } };
}

function mayBeTrapped(problem: Problem, { best, contenders }: Identified): boolean {
  const equations = best.terms.map((index) => Math.floor(index / problem.space.library.terms.length));
  const hasLongEquation = equations.some((equation, a) => equation === equations[a + MANY_TERMS - 1]);
  return hasLongEquation || contenders.length > MANY_CONTENDERS || exactLoss(problem, best) > TRAPPED;
}

function rowsOf({ tracks }: Problem): number {
  return tracks.reduce((total, { times }) => total + times.length, 0);
}

function countOf({ quadratic }: Candidate): number {
  return quadratic.model.unknownNoise?.count ?? 1;
}

/** Whether drift matters, and an exact model might do as well. The search for one is slow where none can. */
function mayBeExact(problem: Problem, best: Candidate): boolean {
  const loss = exactLoss(problem, best);
  if (loss < Math.max(GREAT_LOSS, 2 * countOf(best))) return loss > 2;
  // The loss is also huge where drift has taken the place of the noise. The determinants make up for that.
  const terms = allowedColumns(problem);
  const filters = filtersAbout(problem, best, terms, best.weighing.noise);
  if (!filters) return false;
  const whole = { ...best, terms, filters };
  const { strict } = withoutDrift(problem, whole);
  const refund = strict.reduce(
    (total, filter, t) => total + filters[t].logDeterminant() - filter.logDeterminant(),
    0,
  );
  return exactLoss(problem, whole) - refund < WINDOW;
}

function withoutDrift(problem: Problem, { filters, weighing }: Candidate) {
  const { measurement } = weighing.noise;
  const noise = { measurement, drift: leastDrift(problem, measurement) };
  return {
    noise,
    strict: filters.map(({ track, steps }) => new TrackFilter(track, steps, noise, problem.scales)),
  };
}

/** How much the score would worsen if the model were held to be exact. */
function exactLoss(problem: Problem, candidate: Candidate): number {
  const { quadratic, coefficients, terms, weighing, fit } = candidate;
  const { noise, strict } = withoutDrift(problem, candidate);
  const exact = fitAll(quadraticOf(problem, strict, coefficients, terms, { ...weighing, noise }));
  const { model } = quadratic;
  const count = model.unknownNoise?.count ?? 1;
  return count * log(rowVariance(model, exact.misfit) / rowVariance(model, fit.misfit));
}
