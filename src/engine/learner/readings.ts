import { NOISE_FLOOR } from '../dataset/columns.ts';
import { readingRows } from '../eSindy/rows/stack.ts';
import { TermEvaluator } from '../law/evaluate.ts';
import { frameOf, givenLaw, plainPiece, repriced, termsOf } from '../law/law.ts';
import { powersOf, termNames } from '../law/library.ts';
import type { ModelSpace } from '../law/model.ts';
import { TermValues } from '../law/termValues.ts';
import { lawOfSet } from '../likelihood/quadratic/neighbourhood.ts';
import { regressionAbout, rowVariance } from '../likelihood/quadratic/quadratic.ts';
import {
  fitRegression,
  type Regression,
  type RegressionFit,
  weighAbout,
  type Weighing,
} from '../likelihood/quadratic/regression.ts';
import { bestTerms } from '../likelihood/quadratic/subsets.ts';
import { concatenate, rowOf } from '../numerics/arrays.ts';
import type { Rows } from '../numerics/gram.ts';
import { clamp, evenShare, square } from '../numerics/math.ts';
import { once } from '../numerics/memo.ts';
import { rms } from '../numerics/statistics.ts';
import { beliefIn } from '../posterior/belief.ts';
import { plainBounds } from '../posterior/bounds.ts';
import type { Posterior } from '../posterior/posterior.ts';
import { REGION_POINTS, typicalRate } from '../posterior/region.ts';
import { spellOut } from '../posterior/spell.ts';
import { COSTS, termCosts } from '../prior/costs.ts';
import { widerSpace } from '../prior/widen.ts';
import { fittedTo, inside, moveOn, searchFrom, termMoves } from '../search/byEquation.ts';
import { atMost } from '../search/moves/atMost.ts';
import { proposeSets } from '../search/proposeSets.ts';
import type { FieldReading, Fitter } from '../verdict/estimate.ts';
import { judge } from '../verdict/judge.ts';
import type { Judgement } from '../verdict/types.ts';
import { committeeOf } from './committee.ts';

/** The ratios of a term's effect to the noise at which the search starts afresh. */
const RATIOS = [10, 100, 1000];

/** The likelihood method for a field whose rate is read, where the regression is linear. */
export function fieldLikelihood(space: ModelSpace, grid: { terms: Float64Array }): Fitter<FieldReading> {
  const frame = frameOf(space);
  const names = termNames(space.library);
  const wider = widerSpace(space);
  const terms = termsOf(wider).map((term, j) =>
    j < names.length
      ? repriced(term, termCosts(space)[j])
      : repriced(
          term,
          termCosts(wider)[j] + (powersOf(term.expression, frame.symbols) ? 0 : COSTS.unasked),
          true,
        ),
  );
  const offered = terms.map(plainPiece);
  const evaluator = new TermEvaluator(wider.library);
  // u and each derivative are terms of the library, so any further term can be made from its values.
  const pointsOf = (rows: Float64Array[]) =>
    Float64Array.from(rows.flatMap((row) => frame.symbols.map((symbol) => row[names.indexOf(symbol)])));
  const sites = grid.terms.length / names.length;
  const spread = Array.from({ length: REGION_POINTS }, (_, n) =>
    rowOf(grid.terms, names.length, Math.floor(evenShare(n) * sites)),
  );
  const points = new TermValues(frame.symbols, pointsOf(spread));
  const sizes = Float64Array.from(terms, (term) => typicalRate(points.at(term, [])[0]) || 1);
  let rows: Rows = { count: 0, design: new Float64Array(0), targets: new Float64Array(0) };
  let last: { posterior: Posterior; judgement: Judgement } | null = null;

  const regressionAt = (ratio?: number): Regression => ({
    offered,
    weigh: (centre) => weigh(rows, sizes, centre, ratio),
  });
  const regression = regressionAt();

  /** A law that misses a large term takes that for noise, and so sees too little in the other terms. */
  function restarts({ law }: RegressionFit) {
    const sets = RATIOS.flatMap((ratio) => {
      const wide = weighAbout(regressionAt(ratio), law);
      return [inside(wide), wide].map(({ near }) => {
        const set = bestTerms(near.model, near.prior, [near.own], true).terms;
        return { terms: set.map((j) => terms[j]), solve: once(() => lawOfSet(near, set)) };
      });
    });
    return fittedTo(regression, sets);
  }

  return {
    observe(readings) {
      const design = evaluator.matrix(pointsOf(readings.map((reading) => reading.terms)));
      rows = {
        count: rows.count + readings.length,
        design: concatenate([rows.design, design]),
        targets: concatenate([rows.targets, readingRows(readings).targets]),
      };
      const search = searchFrom(
        [fitRegression(regression, last?.posterior.law ?? givenLaw(frame))],
        [
          ...termMoves<RegressionFit>(0, ({ near }) => fittedTo(regression, proposeSets(near, false))),
          ...(last?.judgement.verdict === 'settled' ? [] : [atMost(1, moveOn(0, restarts))]),
        ],
      );
      const posterior = search.posterior();
      const { model } = search.shown!.parts[0].near;
      const noise = Math.sqrt(rowVariance(model, model.misfit, posterior.law.terms.length));
      const judgement = judge({
        posterior,
        belief: beliefIn(posterior, { points, idle: [rms(rows.targets)] }),
        signal: 'smooth',
        explained: () => [1 - square(noise / rms(rows.targets))],
        previous: last,
      });
      last = { posterior, judgement };
      return {
        ...spellOut(space, posterior, plainBounds(posterior)),
        ...committeeOf(posterior, names),
        judgement,
        noise: [noise],
      };
    },
  };
}

/**
 * The noise is independent and of one unknown size. So is the ratio of a term's typical effect to it, which sets the
 * prior's widths. The default is the ratio that the law itself has (empirical Bayes).
 */
function weigh(rows: Rows, sizes: Float64Array, centre: Float64Array, ratio?: number): Weighing {
  const { count } = rows;
  const model = regressionAbout(rows, centre, { count, floor: NOISE_FLOOR * (rms(rows.targets) || 1) });
  const effects = centre.map((value, j) => value * sizes[j]).filter(Boolean);
  // Rows that were picked for their large terms can be far noisier than a typical place is large.
  const least = Math.min(
    1,
    ...sizes.map((size, j) => size / Math.sqrt(model.information[j * (model.size + 1)] / count)),
  );
  const noise = Math.sqrt(rowVariance(model, model.misfit, effects.length));
  ratio ??= clamp(rms(effects) / noise || 1, least, 1 / NOISE_FLOOR);
  return { model, widths: sizes.map((size) => ratio / size), rowCount: count };
}
