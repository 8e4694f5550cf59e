import { coefficientCount, limitsAt } from '../../law/model.ts';
import { concatenate } from '../../numerics/arrays.ts';
import { clamp } from '../../numerics/math.ts';
import { sum } from '../../numerics/statistics.ts';
import { CONVERGED, MOST_STEPS, PARAMETER_COST, START_SPREAD } from '../../thresholds.ts';
import {
  columnsOf,
  devianceOf,
  type QuadraticModel,
  quadraticOf,
  type TermPrior,
} from '../quadratic/quadratic.ts';
import { allowedTerms } from '../quadratic/search.ts';
import { SetFit } from '../quadratic/setFit.ts';
import { KalmanFilter } from './filter/kalman.ts';
import { Stepper } from './filter/stepper.ts';
import { withoutWander, withWander } from './filter/wander.ts';
import { inFull, leastScaling, noiseCost, NoiseSearch, tolerancesOf } from './noise.ts';
import type { Fit, Guess, Problem } from './types.ts';

/** One pass of the filter about a guess. Its quadratic counts along `columns`, with each inner constant as an offset. */
export function linearise(
  problem: Problem,
  { parameters, path, noise, redundancy }: Guess,
  columns: number[],
) {
  const { data, scales } = problem;
  const stepper = new Stepper(problem, parameters, columns, tolerancesOf(problem, noise));
  const plain = stepper.along(data, problem.integralForm ? data.curve : path);
  if (!plain) return undefined;
  const { wander } = noise;
  const steps = wander ? withWander(data, plain, problem.sensors.length, wander.memory) : plain;
  const spreads = wander
    ? concatenate([scales, wander.variances.map((variance) => Math.sqrt(variance) / START_SPREAD)])
    : scales;
  const filter = new KalmanFilter(data, steps, inFull(problem, noise), spreads);
  const rows = filter.whiten();
  const centre = new Float64Array(
    columns.map((index) => (index < choiceCount(problem) ? parameters[index] : 0)),
  );
  const model = quadraticOf(rows, centre);
  if (redundancy !== 1) {
    model.misfit /= redundancy;
    for (const values of [model.information, model.gradient])
      values.forEach((value, i) => (values[i] = value / redundancy));
  }
  model.unknownNoise = {
    count: Math.max(1, filter.freedom) / redundancy,
    floor: leastScaling(problem, noise),
  };
  if (!Number.isFinite(model.misfit + sum(model.gradient) + sum(model.information))) return undefined;
  const constant = filter.logDeterminant() / redundancy + noiseCost(problem, noise);
  return { steps, flow: plain.flow, filter, rows, model, constant };
}

/** How many of the parameters may be chosen or left out: the coefficients and the drifts. */
function choiceCount({ space, drifts }: Problem): number {
  return coefficientCount(space) + drifts;
}

/**
 * The misfit about a guess, as a quadratic in every parameter that may be fitted, with the prior to search it by.
 * A set's score there plus `constant` is its evidence.
 */
export function quadraticAbout(
  problem: Problem,
  guess: Guess,
  terms = allowedTerms(problem.prior),
): { model: QuadraticModel; prior: TermPrior; constant: number } | undefined {
  const columns = columnsOf(problem.prior, terms);
  const pass = linearise(problem, guess, columns);
  if (!pass) return withoutUndefined(problem, guess, terms);
  const size = problem.known.length;
  const { information, gradient, centre } = pass.model;
  const model = {
    ...pass.model,
    size,
    information: new Float64Array(size * size),
    gradient: new Float64Array(size),
    centre: new Float64Array(size),
    base: problem.known.map((value, index) =>
      index < choiceCount(problem) ? value : guess.parameters[index],
    ),
  };
  columns.forEach((i, a) => {
    model.gradient[i] = gradient[a];
    model.centre[i] = centre[a];
    for (let b = 0; b < columns.length; b++)
      model.information[i * size + columns[b]] = information[a * columns.length + b];
  });
  // The quadratic knows nothing of the constants of a term that is absent, so they are charged for in advance.
  const { constantsOf } = problem.prior;
  const fitted = constantsOf?.(guess.terms) ?? [];
  const costs = problem.prior.costs.map((cost, index) =>
    constantsOf && cost < Infinity
      ? cost + PARAMETER_COST * constantsOf([index]).filter((each) => !fitted.includes(each)).length
      : cost,
  );
  return { model, prior: { costs, widths: guess.widths, constantsOf }, constant: pass.constant };
}

/** An absent term may be undefined on this guess's path, as log x is where x decays to zero. The rest still count. */
function withoutUndefined(
  problem: Problem,
  guess: Guess,
  terms: number[],
): ReturnType<typeof quadraticAbout> {
  const areDefined = (some: number[]) =>
    linearise(problem, guess, columnsOf(problem.prior, some)) !== undefined;
  if (!areDefined(guess.terms)) return undefined;
  const lost = terms.filter((index) => !areDefined([index]));
  if (lost.length === 0) return undefined;
  const costs = problem.prior.costs.map((cost, index) => (lost.includes(index) ? Infinity : cost));
  const kept = terms.filter((index) => !lost.includes(index));
  return quadraticAbout({ ...problem, prior: { ...problem.prior, costs } }, guess, kept);
}

interface RefineOptions {
  /** Whether the sizes of the noise are fitted too. */
  fitsNoise?: boolean;
  /** It gives up on a guess that is heading for evidence worse than this. */
  hopeless?: number;
}

/** Damped Gauss–Newton steps on the parameters and every state together. Undefined if the guess cannot be integrated. */
export function refine(
  problem: Problem,
  start: Guess,
  { fitsNoise, hopeless = Infinity }: RefineOptions = {},
): Fit | undefined {
  const { terms } = start;
  const columns = columnsOf(problem.prior, terms);
  const everyColumn = columns.map((_, c) => c);
  const prior = {
    costs: new Float64Array(columns.map((index, c) => (c < terms.length ? problem.prior.costs[index] : 0))),
    widths: new Float64Array(columns.map((index) => start.widths[index])),
  };
  const search = fitsNoise ? new NoiseSearch(problem, start.noise, columns.length) : undefined;
  let guess = start;
  let last: { from: Guess; fit: Fit; attained: number; promised: number } | undefined;
  for (let step = 0; step < MOST_STEPS * (fitsNoise ? 2 : 1); step++) {
    const pass = linearise(problem, guess, columns);
    const solved = pass && new SetFit(pass.model, prior, everyColumn);
    const attained = pass ? devianceOf(pass.model, pass.model.misfit) + pass.constant : Infinity;
    // Steps that close the gaps in a path can raise the misfit a little, and the first is about another model's path.
    const allowed =
      pass && last && step > 1 ? last.attained + pass.model.unknownNoise!.count / 5 + 5 : Infinity;
    if (!pass || !solved || !Number.isFinite(solved.score) || !(attained < allowed)) {
      if (!last) return undefined;
      guess = between(last.from, guess);
      continue;
    }
    // A constant that is pressed against its bound stays there, and the rest make do without it.
    const loose = everyColumn.filter(
      (c) => !isPressed(problem, columns[c], guess.parameters, solved.values[c]),
    );
    const bounded = loose.length < columns.length ? new SetFit(pass.model, prior, loose) : solved;
    const change = bounded.coefficients().map((value, c) => value - pass.model.centre[c]);
    const tally = search?.emptyTally();
    const { path, innovations } = pass.filter.smooth(change, tally);
    const reached = devianceOf(pass.model, bounded.misfit);
    const promised = solved.score + (reached - devianceOf(pass.model, solved.misfit)) + pass.constant;
    // A step is not credited with the gain that it only promises.
    const evidence = promised + Math.max(0, attained - pass.constant - reached);
    const fit: Fit = {
      ...guess,
      innovations,
      path: withoutWander(path, problem.data.times.length, problem.scales.length),
      parameters: moved(problem, guess.parameters, columns, change),
      flow: pass.flow,
      score: evidence - pass.constant,
      evidence,
      penalty: solved.penalty,
      pressure: tally
        ? Math.max(...tally.seen.process.map((seen, i) => seen / tally.expected.process[i] || 0))
        : 0,
    };
    const gain = last ? Math.abs(evidence - last.promised) : Infinity;
    last = { from: guess, fit, attained, promised };
    if (gain < CONVERGED || (step > 0 && promised - gain > hopeless)) break;
    guess = search ? { ...fit, noise: search.next(guess.noise, tally!) } : fit;
  }
  return last?.fit;
}

function isPressed({ space }: Problem, index: number, parameters: Float64Array, change: number): boolean {
  const { low, high } = limitsAt(space, index);
  return parameters[index] === (change < 0 ? low : high);
}

/** The parameters after a step, with the inner constants kept within their bounds. */
function moved(
  { space }: Problem,
  parameters: Float64Array,
  columns: number[],
  change: Float64Array,
): Float64Array {
  const next = parameters.slice();
  columns.forEach((index, c) => {
    const { low, high } = limitsAt(space, index);
    // One that must stay positive goes at most two thirds of the way to zero.
    next[index] = clamp(next[index] + change[c], low >= 0 ? Math.max(low, next[index] / 3) : low, high);
  });
  return next;
}

/** A third of the way from one guess to another. */
function between(from: Guess, to: Guess): Guess {
  const blend = (a: Float64Array, b: Float64Array) => a.map((value, i) => value + (b[i] - value) / 3);
  return { ...from, parameters: blend(from.parameters, to.parameters), path: blend(from.path, to.path) };
}

/** The most probable path for a model that is held as it is. */
export function findPath(problem: Problem, guess: Guess): Fit | undefined {
  return refine(
    { ...problem, prior: { ...problem.prior, constantsOf: undefined } },
    { ...guess, terms: [], redundancy: 1 },
  );
}
