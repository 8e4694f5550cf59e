// A fitted constant is part of a term's name, so laws with such terms are compared by their rates.
import { Matrix, solve } from 'ml-matrix';
import { mentions } from '../expression/build.ts';
import { parseExpression } from '../expression/parse.ts';
import { givenLaw, type Law, termOf, withPieces } from '../law/law.ts';
import { termNames } from '../law/library.ts';
import type { Model, ModelSpace } from '../law/model.ts';
import { pointsIn, ratesAt, type TermValues } from '../law/termValues.ts';
import { concatenate } from '../numerics/arrays.ts';
import type { Box } from '../numerics/box.ts';
import { dot, rms } from '../numerics/statistics.ts';
import { REGION_POINTS } from '../posterior/region.ts';
import { fittedNumbersIn, shapeOf } from '../report/print.ts';
import { compareTerms } from './score.ts';
import type { Score } from './types.ts';

/** One equation's right side. */
type Terms = Model[string];

/** Gives undefined where names are enough. */
export type LawScorer = (found: Model) => Score | undefined;

/** Rates that differ by less than this share are equal. A good imitation gets nowhere near it. */
const EQUAL = 1e-8;
/** A term that adds less than this share to equal rates is not needed. */
const SPARE = 1e-5;
const TUNING_STEPS = 20;
/** Stands for rates that are not finite, which JSON could not hold. */
const HUGE = 1e9;

/** An equation as a law, with each fitted number inside a term as a constant. */
function tunable(terms: Terms, symbols: string[]): Law {
  const fitted = fittedNumbersIn(Object.keys(terms).join());
  const pieces = Object.entries(terms).map(([key, coefficient]) => {
    const expression = parseExpression(shapeOf(key, fitted));
    const own = fitted.filter(({ name }) => mentions(expression, name));
    const constants = own.map(({ name }) => ({ name, label: name, low: -Infinity, high: Infinity }));
    return {
      term: termOf(0, expression, { constants }),
      coefficient,
      constants: own.map(({ digits }) => Number(digits)),
    };
  });
  return withPieces(givenLaw({ variables: symbols.slice(0, 1), symbols, given: [] }), pieces);
}

/** Scores a model against a truth when either has terms from beyond the library. */
export function lawScorer(
  { variables, library }: ModelSpace,
  truth: Model,
  box: Box,
  duration: number,
): LawScorer {
  const own = new Set(termNames(library));
  const foreignKeys = (terms: Terms) => Object.keys(terms).filter((key) => !own.has(key));
  const ratesOf = (terms: Terms, at: TermValues) => ratesAt(tunable(terms, library.symbols), at).rates[0];
  const everywhere = pointsIn(library.symbols, box, [0, duration], REGION_POINTS);
  const trueRates = variables.map((variable) => ratesOf(truth[variable], everywhere));
  const points = everywhere.where((p) => trueRates.every((rates) => Number.isFinite(rates[p])));

  /** The coefficients with which `found` equals `real` once its constants are tuned, if there are any. */
  function tuned(found: Terms, real: Terms): Terms | undefined {
    const law = tunable(found, library.symbols);
    const parameters = law.values;
    const columns = [...parameters.keys()];
    const wanted = ratesOf(real, points);
    for (let step = 0; step < TUNING_STEPS && columns.length * wanted.length > 0; step++) {
      const { rates, slopes } = ratesAt(law, points);
      const misses = wanted.map((rate, i) => rate - rates[0][i]);
      const design = Matrix.zeros(wanted.length, columns.length);
      for (const { index, column, weight } of slopes)
        column.forEach((value, i) => design.set(i, index, design.get(i, index) + weight * value));
      if (!Number.isFinite(dot(misses, misses) + design.norm())) break;
      const sizes = columns.map((c) => rms(design.getColumn(c)) || 1);
      if (rms(misses) < EQUAL * rms(wanted)) {
        const isNeeded = (c: number) => Math.abs(parameters[c]) * sizes[c] > SPARE * rms(wanted);
        return Object.fromEntries(
          Object.keys(found).flatMap((key, c) => (isNeeded(c) ? [[key, parameters[c]]] : [])),
        );
      }
      // Every other step moves only the coefficients. A steep exponential would otherwise overshoot.
      const moved = step % 2 === 0 ? columns.slice(0, law.terms.length) : columns;
      const scaled = design.divRowVector(sizes).subMatrixColumn(moved);
      const change = solve(scaled, Matrix.columnVector([...misses]), true).to1DArray();
      moved.forEach((c) => (parameters[c] += change[c] / sizes[c]));
    }
    return undefined;
  }

  /** A true equation in the spelling of a found one: term by term, or else as a whole. */
  function respelled(real: Terms, found: Terms): Terms {
    const unmatched = new Set(foreignKeys(found).filter((key) => !Object.hasOwn(real, key)));
    const terms: Terms = {};
    for (const [key, value] of Object.entries(real)) {
      const candidates = own.has(key) || Object.hasOwn(found, key) ? [] : [...unmatched];
      const twin = candidates
        .map((other) => tuned({ [other]: found[other] }, { [key]: value }))
        .find(Boolean);
      if (twin) unmatched.delete(Object.keys(twin)[0]);
      Object.assign(terms, twin ?? { [key]: value });
    }
    const isCovered = Object.keys(terms).every((key) => Object.hasOwn(found, key));
    return isCovered || foreignKeys(found).length === 0 ? terms : (tuned(found, real) ?? terms);
  }

  return (found) => {
    if ([found, truth].flatMap(Object.values).flatMap(foreignKeys).length === 0) return undefined;
    const [rates, wanted] = [found, truth].map((model) =>
      concatenate(variables.map((variable) => ratesOf(model[variable], points))),
    );
    const rmse = rms(rates.map((rate, i) => rate - wanted[i]));
    const capped = (value: number) => (value < HUGE ? value : HUGE);
    const spelled = Object.fromEntries(variables.map((name) => [name, respelled(truth[name], found[name])]));
    return {
      ...compareTerms(found, spelled),
      error: capped(rmse / (rms(wanted) || 1)),
      rmse: capped(rmse),
      truth: spelled,
    };
  };
}
