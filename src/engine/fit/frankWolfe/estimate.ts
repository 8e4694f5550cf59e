import { concatenate } from '../../numerics/arrays.ts';
import { sameTerms, supportOf } from '../selection/search.ts';
import type { Estimate, Rival, Verdict } from '../types.ts';
import { type EquationFit, polished, reweigh } from './equation.ts';
import type { Evidence } from './evidence.ts';

const MOST_RIVALS = 6;

/** The probability that the chosen model needs in order to be settled. */
const SETTLED = 0.95;

/** How many evenly spread rows the second opinion reads, besides the chosen ones. */
const CHECK_ROWS = 200;

export type RecordingEstimate = Omit<Estimate, 'spread' | 'members'>;

/** Joins the equations, which were fitted apart, and says how far they can be trusted. */
export function recordingEstimate(
  evidence: Evidence,
  chosen: number[][],
  fits: EquationFit[],
): RecordingEstimate {
  const joined = (part: 'coefficients' | 'low' | 'high' | 'inclusion') =>
    concatenate(fits.map((fit) => fit[part]));
  const rivals = jointRivals(fits);
  const doubts = fits.flatMap((fit, equation) => findDoubt(evidence, equation, chosen[equation], fit) ?? []);
  const likely = rivals.length > 0 && rivals[0].probability >= SETTLED;
  const notes = doubts.map(({ note }) => note);
  if (doubts.length === 0 && rivals.length > 0 && !likely)
    notes.push('Other terms fit these rows nearly as well.');
  const short = doubts.some(({ verdict }) => verdict === 'library-short');
  return {
    coefficients: joined('coefficients'),
    low: joined('low'),
    high: joined('high'),
    inclusion: joined('inclusion'),
    rivals,
    verdict: short ? 'library-short' : likely && doubts.length === 0 ? 'settled' : 'open',
    noise: evidence.noise,
    notes,
  };
}

function jointRivals(fits: EquationFit[]): Rival[] {
  let joint: Rival[] = [{ coefficients: new Float64Array(0), probability: 1 }];
  for (const { rivals } of fits) {
    joint = joint
      .flatMap((head) =>
        rivals.map((tail) => ({
          coefficients: concatenate([head.coefficients, tail.coefficients]),
          probability: head.probability * tail.probability,
        })),
      )
      .sort((a, b) => b.probability - a.probability)
      .slice(0, MOST_RIVALS);
  }
  return joint;
}

/**
 * A few rows can agree on wrong terms, so a second fit on rows from the whole recording must agree too.
 * It decides only the verdict: the model comes from the chosen rows alone.
 */
function findDoubt(
  evidence: Evidence,
  equation: number,
  chosen: number[],
  { coefficients }: EquationFit,
): { verdict: Verdict; note: string } | undefined {
  const side = `${evidence.space.variables[equation]}'`;
  const terms = supportOf(coefficients);
  const rows = [...new Set([...chosen, ...evidence.evenRows(Math.max(CHECK_ROWS, 3 * coefficients.length))])];
  const { posterior, explained } = reweigh(evidence, equation, rows, coefficients, (model, prior) =>
    polished(model, prior, [terms]),
  );
  if (!explained) {
    const note = `No terms in this library explain the recording for ${side}. Try a higher degree, or sines and cosines.`;
    return { verdict: 'library-short', note };
  }
  if (sameTerms(posterior.best.terms, terms)) return undefined;
  return { verdict: 'open', note: `A check on more rows of the recording prefers other terms for ${side}.` };
}
