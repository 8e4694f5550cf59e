import { termDegree } from '../../library/library.ts';
import { square } from '../../numerics/math.ts';
import { CLEAR_LEAD, NEGLIGIBLE, NOISE_EXCESS } from '../../thresholds.ts';
import { bestTerms } from '../selection/search.ts';
import { climb, guessAt, isBetter, type Ranking, settle } from './climb.ts';
import { autocorrelationTimes, processShare, withoutProcessNoise, withProcessNoise } from './noise.ts';
import { quadraticAbout } from './refine.ts';
import type { Fit, Guess, Problem } from './types.ts';

/** An earlier answer to carry on from. It need not be to the same rows. */
export type WarmStart = Pick<Guess, 'terms' | 'parameters' | 'noise'>;

export interface Identified extends Ranking {
  /** Whether the measurements differ from the model by more than independent noise. */
  patterned: boolean;
}

/**
 * Finds the most probable model. It climbs from one start after another, until one leads to a model that is
 * beyond suspicion. Undefined if the values are too large to compute with.
 */
export function identify(problem: Problem, warm?: WarmStart, onStep?: () => void): Identified | undefined {
  let best: Ranking | undefined;
  const consider = (start: Fit | undefined, thorough: boolean) => {
    const found = start && climb(problem, start, { thorough, onStep });
    if (found && (!best || isBetter(found.fit, best.fit))) best = found;
  };
  const isClear = () =>
    best !== undefined &&
    !hasPattern(problem, best.fit) &&
    !(best.sets[1]?.score < best.sets[0].score + CLEAR_LEAD / 5);

  if (warm)
    consider(
      settle(problem, {
        ...firstGuess(problem),
        terms: warm.terms,
        parameters: warm.parameters,
        noise: warm.noise,
      }),
      false,
    );
  if (!isClear()) consider(fromIntegralForm(problem), !warm);
  // Where the smoothed curve misses a fast transient, costly terms mimic its errors and trap the search.
  if (best && !isClear() && (!warm || hasPattern(problem, best.fit))) {
    const plainer = belowTopDegree(problem, best.fit.terms);
    const start = plainer && fromIntegralForm(plainer);
    consider(start && climb(plainer, start, { thorough: true, onStep })?.fit, true);
  }
  // A fit can end on a model too stiff to rank. A climb from nothing keeps the last that was not.
  if (!best) consider(settle(problem, firstGuess(problem)), false);
  if (!best) return undefined;
  return { ...best, patterned: hasPattern(problem, best.fit) };
}

/** The model with no terms but those known, on the smoothed curve. */
export function firstGuess({ known, data, sensors, prior }: Problem): Guess {
  const measurement = Float64Array.from(sensors, ({ noise }) => square(noise));
  return {
    terms: [],
    parameters: known,
    path: data.curve,
    noise: { measurement },
    widths: prior.widths,
    redundancy: 1,
  };
}

/** A first fit, by way of the integral form, which needs no model to integrate. */
function fromIntegralForm(problem: Problem): Fit | undefined {
  const integral = { ...problem, integralForm: true };
  const empty = firstGuess(problem);
  let guess: Guess = { ...empty, noise: withProcessNoise(problem, empty.noise) };
  let rough: Fit | undefined;
  // The terms depend on the noise, and the noise on the terms.
  for (let round = 0; round < 2; round++) {
    const quadratic = quadraticAbout(integral, guess);
    if (!quadratic) return undefined;
    const { terms } = bestTerms(quadratic.model, quadratic.prior, [guess.terms], true);
    rough = settle(integral, guessAt(guess, quadratic, terms));
    if (!rough) return undefined;
    guess = rough;
  }
  guess = { ...guess, path: problem.data.curve };
  const exact = settle(
    problem,
    { ...guess, noise: withoutProcessNoise(problem, guess.noise) },
    rough!.evidence,
  );
  if (exact && !hasPattern(problem, exact) && isBetter(exact, rough!)) return exact;
  // The model without terms can always be integrated.
  return settle(problem, guess) ?? settle(problem, { ...empty, noise: guess.noise });
}

/** The problem kept below the highest degree among these terms, unless they are all linear. */
function belowTopDegree(problem: Problem, terms: number[]): Problem | undefined {
  const degrees = problem.space.library.terms.map(termDegree);
  const degreeOf = (index: number) => degrees[index % degrees.length];
  const top = Math.max(0, ...terms.map(degreeOf));
  if (top < 2) return undefined;
  const costs = problem.prior.costs.map((cost, index) => (degreeOf(index) < top ? cost : Infinity));
  return { ...problem, prior: { ...problem.prior, costs } };
}

/** Process noise, autocorrelation, or more noise than a smooth curve leaves. None counts if it is near the floor. */
function hasPattern(problem: Problem, fit: Fit): boolean {
  const { measurement, process } = fit.noise;
  const wander = processShare(problem, fit.noise, problem.pace);
  const times = autocorrelationTimes(problem, fit);
  return problem.sensors.some(({ scale, floor, mostNoise }, m) => {
    const error = Math.sqrt(measurement[m] + wander * scale * scale);
    if (error < Math.max(NEGLIGIBLE * scale, NOISE_EXCESS * floor)) return false;
    return process !== undefined || times[m] > 1 || error > NOISE_EXCESS * mostNoise;
  });
}
