import { readingRows, stackRows } from '../eSindy/rows/stack.ts';
import { TermEvaluator } from '../law/evaluate.ts';
import { frameOf, type Term, termsOf } from '../law/law.ts';
import { powersOf, termNames } from '../law/library.ts';
import type { ModelSpace } from '../law/model.ts';
import { TermValues } from '../law/termValues.ts';
import type { Selection } from '../likelihood/quadratic/quadratic.ts';
import { selectRegression } from '../likelihood/quadratic/regression.ts';
import { concatenate, rowOf } from '../numerics/arrays.ts';
import { evenShare, square } from '../numerics/math.ts';
import { rms } from '../numerics/statistics.ts';
import { beliefIn } from '../posterior/belief.ts';
import { plainBounds } from '../posterior/bounds.ts';
import { Posterior } from '../posterior/posterior.ts';
import { REGION_POINTS, typicalRate } from '../posterior/region.ts';
import { spellOut } from '../posterior/spell.ts';
import { costBeside, COSTS, termCosts } from '../prior/costs.ts';
import { widerSpace } from '../prior/widen.ts';
import { bestOf, entriesIn, neighbourhoodIn } from '../search/regression.ts';
import type { FieldReading, Fitter } from '../verdict/estimate.ts';
import { judge } from '../verdict/judge.ts';
import type { Judgement } from '../verdict/types.ts';
import { committeeOf } from './committee.ts';

/** The likelihood method for a field whose rate is read, where the regression is linear. */
export function fieldLikelihood(space: ModelSpace, grid: { terms: Float64Array }): Fitter<FieldReading> {
  const frame = frameOf(space);
  const names = termNames(space.library);
  const wider = widerSpace(space);
  const terms = termsOf(wider).map((term, j): Term => {
    if (j < names.length) return { ...term, cost: termCosts(space)[j] };
    return {
      ...term,
      isOutside: true,
      cost: termCosts(wider)[j] + (powersOf(term.expression, frame.symbols) ? 0 : COSTS.unasked),
    };
  });
  const widerCosts = Float64Array.from(terms, (term) => costBeside(term, []));
  const evaluator = new TermEvaluator(wider.library);
  // u and each derivative are terms of the library, so any further term can be made from its values.
  const pointsOf = (rows: Float64Array[]) =>
    Float64Array.from(rows.flatMap((row) => frame.symbols.map((symbol) => row[names.indexOf(symbol)])));
  const sites = grid.terms.length / names.length;
  const spread = Array.from({ length: REGION_POINTS }, (_, n) =>
    rowOf(grid.terms, names.length, Math.floor(evenShare(n) * sites)),
  );
  const points = new TermValues(frame.symbols, pointsOf(spread));
  const sizes = Float64Array.from(terms, (term) => typicalRate(points.at(term, [])[0]));
  let rows = readingRows([]);
  let widerDesign: Float64Array = new Float64Array(0);
  let last: { selection: Selection; posterior: Posterior; judgement: Judgement } | null = null;

  return {
    observe(readings) {
      rows = stackRows([rows, readingRows(readings)]);
      widerDesign = concatenate([
        widerDesign,
        evaluator.matrix(pointsOf(readings.map((reading) => reading.terms))),
      ]);
      const near = last?.judgement.verdict === 'settled' ? last.selection : undefined;
      const starts = last ? [last.selection.sets[0].terms] : [];
      const selection = selectRegression(rows.design, rows.targets, {
        costs: termCosts(space),
        sizes,
        starts,
        near,
      });
      const best = bestOf(selection);
      const wide = selectRegression(widerDesign, rows.targets, {
        costs: widerCosts,
        sizes,
        starts: [best.terms],
        near,
      });
      const [shown, ...rivals] = entriesIn(
        neighbourhoodIn(frame, terms.slice(0, names.length), selection),
        selection.sets,
      );
      const outside = entriesIn(neighbourhoodIn(frame, terms, wide), wide.sets).filter(
        ({ isOutside }) => isOutside,
      );
      const posterior = new Posterior(shown, [...rivals, ...outside], rows.count - best.terms.length);
      const noise = Math.sqrt(best.noiseVariance());
      const judgement = judge({
        posterior,
        belief: beliefIn(posterior, { points, idle: [rms(rows.targets)] }),
        signal: 'smooth',
        explained: () => [1 - square(noise / rms(rows.targets))],
        previous: last,
      });
      last = { selection, posterior, judgement };
      return {
        ...spellOut(space, posterior, plainBounds(posterior)),
        ...committeeOf(posterior, names),
        judgement,
        noise: [noise],
      };
    },
  };
}
