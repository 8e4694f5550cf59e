import { TermEvaluator } from '../../library/evaluate.ts';
import { termNames } from '../../library/library.ts';
import type { ModelSpace } from '../../library/model.ts';
import { concatenate } from '../../numerics/arrays.ts';
import { rms } from '../../numerics/statistics.ts';
import { readingRows, stackRows } from '../rows/stack.ts';
import { termCosts } from '../selection/prior.ts';
import { selectRegression } from '../selection/regression.ts';
import { sameTerms } from '../selection/search.ts';
import type { FieldReading, Fitter } from '../types.ts';
import { type LikelihoodEstimate, likelihoodEstimate } from './estimate.ts';
import { shortfallOf, widenCosts, widenSpace } from './probes.ts';

/** Residuals below this share of the size of u_t may be the error of the field's own derivatives. */
const FLOOR = 1e-4;

/** The likelihood method for a field, where the regression is linear. It sees only the readings given. */
export function fieldLikelihood(space: ModelSpace): Fitter<FieldReading, LikelihoodEstimate> {
  const { symbols, terms } = space.library;
  const costs = termCosts(space);
  const wide = widenSpace(space);
  const wideCosts = widenCosts(costs, wide);
  const wideEvaluator = new TermEvaluator(wide.library);
  // u and each derivative are terms of the library, so the further terms can be made from a reading.
  const symbolColumns = symbols.map((symbol) => termNames(space.library).indexOf(symbol));
  let rows = readingRows([]);
  let wideDesign: Float64Array = new Float64Array(0);
  let last: LikelihoodEstimate | undefined;

  return {
    observe(readings) {
      rows = stackRows([rows, readingRows(readings)]);
      const points = readings.flatMap((reading) => symbolColumns.map((column) => reading.terms[column]));
      wideDesign = concatenate([wideDesign, wideEvaluator.matrix(Float64Array.from(points))]);
      const floor = FLOOR * rms(rows.targets);
      const near = last?.verdict === 'settled' ? last.posterior : undefined;
      const starts = last ? [last.posterior.best.terms] : [];
      const posterior = selectRegression(rows.design, rows.targets, { costs, floor, starts, near });
      const chosen = posterior.best.terms;
      const widened = selectRegression(wideDesign, rows.targets, {
        costs: wideCosts,
        floor,
        starts: [chosen],
        near,
      });
      const noise = Math.sqrt(posterior.best.noiseVariance());
      return (last = likelihoodEstimate(space, posterior, [noise], {
        noiseShare: noise / rms(rows.targets),
        freedom: rows.count - chosen.length,
        drift: 0,
        confirmed: starts.some((before) => sameTerms(before, chosen)),
        testable: rows.count > terms.length,
        shortfall: shortfallOf(widened.sets, wide, terms.length),
      }));
    },
  };
}
