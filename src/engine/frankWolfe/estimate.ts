import { concatenate } from '../numerics/arrays.ts';
import { MOST_RIVALS } from '../thresholds.ts';
import { judge, marginOf } from '../verdict/judge.ts';
import type { Margin, Objection } from '../verdict/types.ts';
import { sameTerms, supportOf } from '../likelihood/quadratic/search.ts';
import type { Estimate, Rival } from '../verdict/estimate.ts';
import { type EquationFit, polished, reweigh } from './equation.ts';
import { type RecordingRegression, SPREAD_ROWS } from './regression.ts';

export type RecordingEstimate = Omit<Estimate, 'spread' | 'members'>;

/** Joins the equations, which were fitted apart, and says how far they can be trusted. */
export function recordingEstimate(
  regression: RecordingRegression,
  chosen: number[][],
  fits: EquationFit[],
  objection: (coefficients: Float64Array) => Objection | undefined,
): RecordingEstimate {
  const joined = (part: 'coefficients' | 'low' | 'high' | 'inclusion') =>
    concatenate(fits.map((fit) => fit[part]));
  const rivals = jointRivals(fits);
  // A few rows can agree on wrong terms, so a second fit on rows from the whole recording must agree too.
  // It decides only the verdict: the model comes from the chosen rows alone.
  const checks = fits.map(({ coefficients }, equation) => {
    const terms = supportOf(coefficients);
    const rows = [
      ...new Set([
        ...chosen[equation],
        ...regression.evenRows(Math.max(SPREAD_ROWS, 3 * coefficients.length)),
      ]),
    ];
    const { posterior, explained } = reweigh(regression, equation, rows, coefficients, (model, prior) =>
      polished(model, prior, [terms]),
    );
    return { explained, agrees: sameTerms(posterior.best.terms, terms), freedom: rows.length - terms.length };
  });
  const least = (part: keyof Margin) =>
    Math.min(...fits.map(({ posterior }) => (posterior ? marginOf(posterior)[part] : 0)));
  return {
    coefficients: joined('coefficients'),
    low: joined('low'),
    high: joined('high'),
    inclusion: joined('inclusion'),
    rivals,
    noise: regression.noise,
    judgement: judge({
      probability: rivals[0]?.probability ?? 0,
      lead: least('lead'),
      evenLead: least('evenLead'),
      freedom: Math.min(...checks.map(({ freedom }) => freedom)),
      explained: checks.map(({ explained }) => Number(explained)),
      patterned: checks.some(({ explained }) => !explained),
      signal: 'smooth',
      contested: checks.flatMap(({ agrees }, equation) => (agrees ? [] : equation)),
      // The last objection stands in for these two checks.
      outside: () => ({ probability: 0, terms: [], fits: false }),
      isConfounded: () => false,
      lastObjection: () => objection(joined('coefficients')),
    }),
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
