// Changes the kind of noise, so that no false term has to imitate it.
import { NOISE_EXCESS } from '../../dataset/columns.ts';
import { piecesOf, withPieces } from '../../law/law.ts';
import { fitLaw } from '../../likelihood/stateSpace/fit.ts';
import { autocorrelationTimes, hasPattern } from '../../likelihood/stateSpace/innovations.ts';
import {
  withoutProcessNoise,
  withProcessNoise,
  withWanderingSensors,
} from '../../likelihood/stateSpace/noise.ts';
import { withNoise } from '../../likelihood/stateSpace/problem.ts';
import type { Fit, Guess } from '../../likelihood/stateSpace/types.ts';
import { HOPEFUL, type Move } from '../search.ts';
import { proposalOf, reselected } from './proposal.ts';
import { nearbyTerms } from './terms.ts';

function withoutDrift(guess: Guess): Guess {
  const { law } = guess;
  const rates = piecesOf(law).filter(({ term }) => term.equation < law.frame.variables.length);
  return { ...guess, law: withPieces(law, rates) };
}

/** Lets the state be pushed at random. `isEager` tries that on the faintest sign of it. */
export const addProcessNoise = (isEager: boolean): Move<Fit> => ({
  stage: 'Estimating the noise',
  isCheap: true,
  isWanted: ({ law: { noise }, processNoiseRatio }) =>
    !noise.process && processNoiseRatio > (isEager ? 1 : NOISE_EXCESS),
  propose(from) {
    const { problem, law } = from;
    const noise = withProcessNoise(problem, withoutProcessNoise(problem, law.noise));
    return [proposalOf(withNoise(withoutDrift(from), noise), HOPEFUL)];
  },
});

/** Other noise can hide a weak term, which shows once the law is held to be exact. */
export const makeExact: Move<Fit> = {
  stage: 'Estimating the noise',
  isCheap: true,
  isWanted: ({ law: { noise } }) => noise.process !== undefined || noise.wander !== undefined,
  propose(from, { temperature }) {
    const exact = withNoise(from, withoutProcessNoise(from.problem, from.law.noise));
    const guess = reselected(exact, nearbyTerms(exact), Math.max(temperature, from.temperature));
    return guess ? [proposalOf(guess, HOPEFUL)] : [];
  },
};

/** False terms can trace a sensor's wandering, and so leave no pattern to show it. `isEager` looks for that too. */
export const letSensorsWander = (isEager: boolean): Move<Fit> => ({
  stage: 'Estimating the noise',
  isWanted: (from) => !from.law.noise.wander && !from.law.frame.map && (isEager || hasPattern(from)),
  *propose(from) {
    const { problem, law } = from;
    const exact = law.noise.process ? fitLaw(withNoise(from, withoutProcessNoise(problem, law.noise))) : from;
    const rows = exact && Math.max(...autocorrelationTimes(problem, exact.innovations));
    const noise = exact && withWanderingSensors(problem, exact.law.noise, rows!);
    const wandering = noise && withNoise(withoutDrift(exact), noise);
    const guess = wandering && reselected(wandering, hasPattern(from) ? nearbyTerms(wandering) : []);
    if (guess && (hasPattern(from) || guess.law.terms.length < wandering!.law.terms.length))
      yield proposalOf(guess);
  },
});
