import { TermEvaluator } from '../../law/evaluate.ts';
import { termNames } from '../../law/library.ts';
import type { ModelSpace } from '../../law/model.ts';
import { widerSpace } from '../../prior/widen.ts';
import { concatenate } from '../../numerics/arrays.ts';
import { square } from '../../numerics/math.ts';
import { rms } from '../../numerics/statistics.ts';
import { isConfounded } from '../../verdict/confounding.ts';
import { judge, marginOf } from '../../verdict/judge.ts';
import { readingRows, stackRows } from '../../eSindy/rows/stack.ts';
import { termCosts } from '../../prior/costs.ts';
import { selectRegression } from '../quadratic/regression.ts';
import type { FieldReading, Fitter } from '../../verdict/estimate.ts';
import { estimateOf, type LikelihoodEstimate } from './estimate.ts';
import { outsideOf, widerCosts } from './outside.ts';

/** The likelihood method for a field, where the regression is linear. It sees only the readings given. */
export function fieldLikelihood(space: ModelSpace): Fitter<FieldReading, LikelihoodEstimate> {
  const costs = termCosts(space);
  const wider = widerSpace(space);
  const costsBeyond = widerCosts(space, costs, termCosts(wider));
  const widerEvaluator = new TermEvaluator(wider.library);
  // u and each derivative are terms of the library, so the further terms can be made from a reading.
  const symbolColumns = space.library.symbols.map((symbol) => termNames(space.library).indexOf(symbol));
  let rows = readingRows([]);
  let widerDesign: Float64Array = new Float64Array(0);
  let last: LikelihoodEstimate | undefined;

  return {
    observe(readings) {
      rows = stackRows([rows, readingRows(readings)]);
      const points = readings.flatMap((reading) => symbolColumns.map((column) => reading.terms[column]));
      widerDesign = concatenate([widerDesign, widerEvaluator.matrix(Float64Array.from(points))]);
      const near = last?.judgement.verdict === 'settled' ? last.posterior : undefined;
      const starts = last ? [last.posterior.best.terms] : [];
      const posterior = selectRegression(rows.design, rows.targets, { costs, starts, near });
      const noise = Math.sqrt(posterior.best.noiseVariance());
      const beyond = { costs: costsBeyond, starts: [posterior.best.terms], near };
      const judgement = judge({
        ...marginOf(posterior),
        freedom: posterior.freedom,
        explained: [1 - square(noise / rms(rows.targets))],
        patterned: false,
        signal: 'smooth',
        outside: () => outsideOf(space, costs, selectRegression(widerDesign, rows.targets, beyond)),
        isConfounded: () => isConfounded(space, posterior),
      });
      return (last = estimateOf(space, posterior, [noise], judgement));
    },
  };
}
