import { square } from '../../numerics/math.ts';
import { supportOf } from '../selection/search.ts';
import { SetFit } from '../selection/setFit.ts';
import type { TermPrior } from '../selection/types.ts';
import { type Guess, guessAt, type Linearisation, linearise, type ShootingProblem } from './linearise.ts';

/** A step that promises to lower χ² by less than this share of its mean per value is not worth taking. */
const CONVERGED = 0.3;
const MOST_HALVINGS = 4;

export interface Refined {
  /** About the final guess, over the terms that it uses. */
  linearisation: Linearisation;
  /** −2 log of the posterior probability of those terms, as `searchTerms` would score them. */
  score: number;
  converged: boolean;
}

/**
 * Damped Gauss–Newton steps on the guess's non-zero coefficients and on every start. Undefined if the
 * guess itself blows up.
 */
export function refine(
  problem: ShootingProblem,
  prior: TermPrior,
  guess: Guess,
  mostSteps = 12,
): Refined | undefined {
  const columns = supportOf(guess.coefficients);
  const ownPrior = priorOver(prior, columns);
  const all = Array.from(columns.keys());
  const values = problem.segments.reduce((count, { states }) => count + states.length, 0);
  const objective = ({ chiSquared, centre }: Linearisation) =>
    centre.reduce((total, value, a) => total + square(value / ownPrior.widths[a]), chiSquared);

  let linearisation = linearise(problem, guess, columns);
  for (let steps = 0; linearisation; steps++) {
    const fit = new SetFit(linearisation, ownPrior, all);
    const now = objective(linearisation);
    const converged = now - fit.misfit < CONVERGED * Math.max(1, now / values);
    let next: Linearisation | undefined;
    if (!converged && steps < mostSteps) {
      let target = guessAt(linearisation, fit.values);
      for (let halvings = 0; !next && halvings <= MOST_HALVINGS; halvings++) {
        const trial = linearise(problem, target, columns);
        if (trial && objective(trial) < now) next = trial;
        else target = between(linearisation.guess, target, halvings < 2 ? 0.5 : 0.2);
      }
    }
    // A fit that stalled is not credited with the gain that it only promised.
    if (!next) return { linearisation, converged, score: fit.score + (converged ? 0 : now - fit.misfit) };
    linearisation = next;
  }
  return undefined;
}

/** The prior of some of the coefficients. */
function priorOver({ costs, widths }: TermPrior, columns: number[]): TermPrior {
  return {
    costs: new Float64Array(columns.map((column) => costs[column])),
    widths: new Float64Array(columns.map((column) => widths[column])),
  };
}

function between(from: Guess, to: Guess, share: number): Guess {
  const mix = (a: Float64Array, b: Float64Array) => a.map((value, i) => value + share * (b[i] - value));
  return {
    coefficients: mix(from.coefficients, to.coefficients),
    starts: from.starts.map((start, s) => mix(start, to.starts[s])),
  };
}
