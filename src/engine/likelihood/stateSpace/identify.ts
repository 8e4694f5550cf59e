import { termDegree } from '../../law/library.ts';
import { coefficientCount } from '../../law/model.ts';
import { square } from '../../numerics/math.ts';
import { CLEAR_LEAD, NEGLIGIBLE, NOISE_EXCESS, WANDER } from '../../thresholds.ts';
import { bestTerms } from '../quadratic/search.ts';
import { climb, fitWithNoise, guessAt, isBetter, type Ranking } from './climb.ts';
import { autocorrelationTimes, wholeVariances, withoutProcessNoise, withProcessNoise } from './noise.ts';
import { quadraticAbout, refine } from './refine.ts';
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
      fitWithNoise(problem, {
        ...firstGuess(problem),
        terms: warm.terms,
        parameters: warm.parameters,
        noise: warm.noise,
      }),
      false,
    );
  if (!isClear()) consider(fromIntegralForm(problem), !warm);
  // Where the smoothed curve misses a fast transient, costly terms mimic its errors and trap the search.
  if (best && (!warm || hasPattern(problem, best.fit))) {
    const plainer = belowTopDegree(problem, best.fit.terms);
    const start = plainer && fromIntegralForm(plainer);
    consider(start && climb(plainer, start, { thorough: true, onStep })?.fit, true);
  }
  // A fit can end on a model too stiff to rank. A climb from nothing keeps the last that was not.
  if (!best) consider(fitWithNoise(problem, firstGuess(problem)), false);
  if (!best) return undefined;
  // False terms can trace a sensor's wandering, and so leave no pattern to show it.
  if (!warm || hasPattern(problem, best.fit)) best = withSlowError(problem, best.fit) ?? best;
  // A drift that leaves a pattern is only making up for a poor law, and would drag its path from the measurements.
  const first = coefficientCount(problem.space);
  if (best.fit.terms.some((index) => index >= first) && hasPattern(problem, best.fit)) {
    const costs = problem.prior.costs.slice().fill(Infinity, first);
    return identify({ ...problem, prior: { ...problem.prior, costs } }, undefined, onStep);
  }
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
    rough = fitWithNoise(integral, guessAt(guess, quadratic, terms));
    if (!rough) return undefined;
    guess = rough;
  }
  guess = { ...guess, path: problem.data.curve };
  const exact = fitWithNoise(
    problem,
    { ...guess, noise: withoutProcessNoise(problem, guess.noise) },
    rough!.evidence,
  );
  if (exact && !hasPattern(problem, exact) && isBetter(exact, rough!)) return exact;
  // The model without terms can always be integrated.
  return fitWithNoise(problem, guess) ?? fitWithNoise(problem, { ...empty, noise: guess.noise });
}

/** The best model if the sensors' errors wander, where that is more probable and leaves no pattern. */
function withSlowError(problem: Problem, fit: Fit): Ranking | undefined {
  const exact = refine(
    problem,
    { ...fit, noise: withoutProcessNoise(problem, fit.noise), redundancy: 1 },
    { fitsNoise: true },
  );
  if (!exact || problem.space.map) return undefined;
  const { measurement } = exact.noise;
  // An error that rivals the signal is no error of the sensor.
  const isSmall = (variances: Float64Array) =>
    problem.sensors.every(({ scale }, m) => variances[m] < WANDER.mostShare * scale * scale);
  if (!isSmall(measurement)) return undefined;
  const variances = measurement.map((variance) => 2 * variance);
  const memory = Math.max(WANDER.leastRows, ...autocorrelationTimes(problem, exact)) * problem.step;
  const guess = {
    ...exact,
    noise: { measurement: measurement.map((variance) => variance / 2), wander: { variances, memory } },
  };
  const quadratic = quadraticAbout(problem, guess);
  const start =
    quadratic &&
    fitWithNoise(
      problem,
      guessAt(guess, quadratic, bestTerms(quadratic.model, quadratic.prior, [exact.terms], true).terms),
    );
  // With no pattern to explain, slow error is worth a look only if it makes for a shorter law.
  if (!start || (!hasPattern(problem, fit) && start.terms.length >= fit.terms.length)) return undefined;
  const found =
    start.redundancy === 1 ? climb(problem, start, { keepsNoise: !hasPattern(problem, fit) }) : undefined;
  const wander = found?.fit.noise.wander;
  return found &&
    isBetter(found.fit, fit, CLEAR_LEAD) &&
    found.fit.redundancy === 1 &&
    (!wander || isSmall(wander.variances))
    ? found
    : undefined;
}

/** The problem kept below the highest degree among these terms, unless they are all linear. */
function belowTopDegree(problem: Problem, terms: number[]): Problem | undefined {
  const degrees = problem.space.library.terms.map(termDegree);
  const degreeOf = (index: number) =>
    index < coefficientCount(problem.space) ? degrees[index % degrees.length] : 0;
  const top = Math.max(0, ...terms.map(degreeOf));
  if (top < 2) return undefined;
  const costs = problem.prior.costs.map((cost, index) => (degreeOf(index) < top ? cost : Infinity));
  return { ...problem, prior: { ...problem.prior, costs } };
}

/** Process noise, autocorrelation, or more noise than a smooth curve leaves. None counts if it is near the floor. */
export function hasPattern(problem: Problem, fit: Fit): boolean {
  const { process, wander } = fit.noise;
  const variances = wholeVariances(problem, fit.noise, problem.pace);
  const times = autocorrelationTimes(problem, fit);
  return problem.sensors.some(({ scale, floor, mostNoise, isKnown }, m) => {
    const error = Math.sqrt(variances[m]);
    if (isKnown || error < Math.max(NEGLIGIBLE * scale, NOISE_EXCESS * floor)) return false;
    return process !== undefined || wander !== undefined || times[m] > 1 || error > NOISE_EXCESS * mostNoise;
  });
}
