import { log } from '../../numerics/math.ts';
import type { SetFit } from '../selection/setFit.ts';
import { TrackFilter } from './kalman.ts';
import { NoiseSearch, tolerancesOf } from './noise.ts';
import { changeOf, coefficientsOf, fitAll, type Quadratic, quadraticOf, rowVariance } from './quadratic.ts';
import { Stepper } from './stepper.ts';
import type { Noise, Problem, Steps, Weighing } from './types.ts';

/** A model, and the states along each track that go with it. */
export interface Guess {
  /** The coefficients that are free, ascending. */
  terms: number[];
  coefficients: Float64Array;
  paths: Float64Array[];
}

export interface Candidate extends Guess {
  weighing: Weighing;
  /** −2 log of the posterior probability, up to a constant of the weighing. */
  score: number;
  /** The last linearisation, and the step from it that gave the coefficients and paths. */
  filters: TrackFilter[];
  quadratic: Quadratic;
  fit: SetFit;
}

/** Filters about a guess, for these columns. Undefined if the model cannot be integrated. */
export function filtersAbout(
  problem: Problem,
  { coefficients, paths }: Omit<Guess, 'terms'>,
  columns: number[],
  noise: Noise,
): TrackFilter[] | undefined {
  const { space, scales, tracks } = problem;
  const stepper = new Stepper(space, coefficients, columns, scales, tolerancesOf(problem, noise));
  const steps: Steps[] = [];
  for (const [t, track] of tracks.entries()) {
    const found = stepper.along(track, paths[t]);
    if (!found) return undefined;
    steps.push(found);
  }
  return tracks.map((track, t) => new TrackFilter(track, steps[t], noise, scales));
}

/**
 * Damped Gauss–Newton steps on the coefficients and every state together. It gives up early on a guess that
 * is heading for a score above `hopeless`.
 */
export function refine(
  problem: Problem,
  start: Guess,
  weighing: Weighing,
  { mostSteps = 12, hopeless = Infinity } = {},
): Candidate | undefined {
  const { terms } = start;
  let guess = start;
  let accepted: { from: Guess; candidate: Candidate } | undefined;
  for (let step = 0; step < mostSteps; step++) {
    const filters = filtersAbout(problem, guess, terms, weighing.noise);
    const quadratic = filters && quadraticOf(problem, filters, guess.coefficients, terms, weighing);
    const fit = quadratic && fitAll(quadratic);
    // The first misfit is taken about another model's paths, so it may be far too hopeful.
    const allowed = step > 1 && accepted ? 1.2 * accepted.candidate.quadratic.model.misfit + 5 : Infinity;
    if (!fit || !Number.isFinite(fit.score) || !(quadratic.model.misfit < allowed)) {
      if (!accepted) return undefined;
      guess = between(accepted.from, guess);
      continue;
    }
    const { model } = quadratic;
    const count = model.unknownNoise?.count ?? 1;
    const unearned = count * log(rowVariance(model, model.misfit) / rowVariance(model, fit.misfit));
    const change = changeOf(quadratic, fit);
    const candidate: Candidate = {
      ...{ terms, weighing, filters, quadratic, fit },
      coefficients: coefficientsOf(problem, quadratic, fit),
      paths: filters.map((filter) => filter.smooth(change)),
      score: fit.score + Math.max(0, unearned),
    };
    const moved = accepted ? Math.abs(candidate.score - accepted.candidate.fit.score) : Infinity;
    accepted = { from: guess, candidate };
    if (moved < 0.3 || (step > 0 && fit.score - moved > hopeless)) break;
    guess = candidate;
  }
  return accepted?.candidate;
}

/** Refines a guess and its noise in turn. Without `drifts`, the model is taken to be exact. */
export function refineWithNoise(
  problem: Problem,
  start: Guess,
  weighing: Weighing,
  drifts: boolean,
): Candidate | undefined {
  const search = new NoiseSearch(problem, weighing.noise, start.terms, drifts);
  let candidate = refine(problem, start, { ...weighing, noise: search.noise }, { mostSteps: 4 });
  for (let round = 0, steady = false; candidate && round < 8 && !steady; round++) {
    steady = adaptNoise(problem, search, candidate, 3);
    const next = refine(
      problem,
      candidate,
      { ...weighing, noise: search.noise },
      { mostSteps: steady ? 8 : 1 },
    );
    if (!next) break;
    candidate = next;
  }
  return candidate;
}

/** Takes steps in the noise on one linearisation. Returns whether the noise came to rest. */
export function adaptNoise(
  problem: Problem,
  search: NoiseSearch,
  { filters, quadratic, weighing }: Pick<Candidate, 'filters' | 'quadratic' | 'weighing'>,
  mostSteps: number,
): boolean {
  const { columns, model } = quadratic;
  const centre = problem.known.slice();
  columns.forEach((index, c) => (centre[index] = model.centre[c]));
  for (let step = 1; ; step++) {
    if (search.step(filters, changeOf(quadratic, fitAll(quadratic)))) return true;
    if (step === mostSteps) return false;
    const { noise } = search;
    filters = filters.map(({ track, steps }) => new TrackFilter(track, steps, noise, problem.scales));
    quadratic = quadraticOf(problem, filters, centre, columns, { ...weighing, noise });
  }
}

/** A third of the way from one guess to another. */
function between(from: Guess, to: Guess): Guess {
  const blend = (a: Float64Array, b: Float64Array) => a.map((value, i) => value + (b[i] - value) / 3);
  return {
    terms: from.terms,
    coefficients: blend(from.coefficients, to.coefficients),
    paths: from.paths.map((path, t) => blend(path, to.paths[t])),
  };
}
