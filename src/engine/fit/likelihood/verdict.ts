import { termDegree, termName } from '../../library/library.ts';
import type { ModelSpace } from '../../library/model.ts';
import type { Posterior } from '../selection/posterior.ts';
import type { Estimate } from '../types.ts';
import { isConfounded } from './confounding.ts';
import type { Shortfall } from './probes.ts';

/** To settle, the chosen terms need this probability, and this many times that of any one rival. */
const SETTLED_PROBABILITY = 0.8;
const SETTLED_ODDS = 20;

/** With this cost for every term, whatever its degree, they must still lead by this much in χ². */
export const EVEN_COST = 2;
const EVEN_LEAD = 4;

/** The probability of a term from beyond the library that prevents settling, and that is reported. */
const DOUBT = 0.25;
const CONVICTION = 0.9995;

/** Residuals that drift by more standard errors than this prevent settling, and are reported. */
export const DRIFT_LIMIT = 2;
const CERTAIN_DRIFT = 4;

/** The noise must be estimated with this many degrees of freedom before anything is claimed. */
const LEAST_FREEDOM = 8;

/** A model that calls more than this share of the data's spread noise may have missed the signal. */
const MOST_NOISE = 0.6;

export interface Checks {
  /** The estimated noise as a share of the measurements' spread, for the variable where that is largest. */
  noiseShare: number;
  /** Of the noise's estimate. */
  freedom: number;
  /** See `ResidualSummary`. */
  drift: number;
  /** Whether there is enough data to blame a bad fit on the library, and not on chance or the search. */
  testable: boolean;
  /** Whether the same terms were chosen before the latest measurements, and so have survived a test. */
  confirmed: boolean;
  shortfall: Shortfall;
}

/** Whether the chosen terms beat every rival, and would still do so with no preference for low degrees. */
function isClear({ sets: [best, ...rivals], prior }: Posterior): boolean {
  const evenScore = ({ terms, score }: Posterior['sets'][0]) =>
    terms.reduce((total, term) => total - prior.costs[term] + EVEN_COST, score);
  return (
    best.probability >= SETTLED_PROBABILITY &&
    rivals.every(
      (rival) =>
        best.probability >= SETTLED_ODDS * rival.probability &&
        evenScore(rival) - evenScore(best) > EVEN_LEAD,
    )
  );
}

export function doubtsLibrary(shortfall: Shortfall, drift: number): boolean {
  return shortfall.probability >= DOUBT || drift >= DRIFT_LIMIT;
}

export function judge(
  space: ModelSpace,
  posterior: Posterior,
  { noiseShare, freedom, drift, testable, confirmed, shortfall }: Checks,
): Pick<Estimate, 'verdict' | 'notes'> {
  if (freedom < LEAST_FREEDOM) return { verdict: 'open', notes: [] };
  const { probability, wanted } = shortfall;
  if (testable && probability > CONVICTION && wanted.length > 0) {
    const names = wanted.slice(0, 3).map((term) => termName(term, space.library.symbols));
    const degree = Math.max(...wanted.map(termDegree));
    const advice = degree === 0 ? 'Add the constant.' : `Try degree ${degree}.`;
    const note = `The library falls short: terms outside it, such as ${names.join(', ')}, fit the measurements much better. ${advice}`;
    return { verdict: 'library-short', notes: [note] };
  }
  if (testable && drift > CERTAIN_DRIFT) {
    const note =
      'The library seems to fall short: the best model found in it misses the measurements by more than noise. Try other terms, or less time between points.';
    return { verdict: 'library-short', notes: [note] };
  }
  const fits = noiseShare < MOST_NOISE && !doubtsLibrary(shortfall, drift);
  if (!fits || !confirmed || !isClear(posterior)) return { verdict: 'open', notes: [] };
  if (!isConfounded(space, posterior)) return { verdict: 'settled', notes: [] };
  const note =
    'This is the simplest model that fits, but on these measurements a mixture of other terms does the same. Measure in other places.';
  return { verdict: 'open', notes: [note] };
}
