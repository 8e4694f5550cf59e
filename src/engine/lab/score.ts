import { termNames } from '../law/library.ts';
import { countTerms, type Model, type ModelSpace, toCoefficients } from '../law/model.ts';
import { dot } from '../numerics/statistics.ts';
import type { Score } from './types.ts';

/** The terms of one model that another lacks. */
function termsNotIn(model: Model, other: Model): [variable: string, term: string][] {
  return Object.entries(model).flatMap(([variable, terms]) =>
    Object.keys(terms)
      .filter((term) => !Object.hasOwn(other[variable], term))
      .map((term): [string, string] => [variable, term]),
  );
}

/** The true terms that the library lacks. */
export function termsOutside({ variables, library }: ModelSpace, truth: Model): [string, string][] {
  const everyTerm = Object.fromEntries(termNames(library).map((name) => [name, 1]));
  return termsNotIn(truth, Object.fromEntries(variables.map((variable) => [variable, everyTerm])));
}

/** The part of a score that goes by the terms' names. */
export function compareTerms(found: Model, truth: Model): Omit<Score, 'error' | 'rmse'> {
  const missing = termsNotIn(truth, found);
  const spurious = termsNotIn(found, truth);
  return { exact: missing.length + spurious.length === 0, terms: countTerms(found), missing, spurious };
}

/** Compares found models with the truth. A true term outside the library counts as missing. */
export function scorer(space: ModelSpace, truth: Model): (found: Model, coefficients: Float64Array) => Score {
  const trueCoefficients = toCoefficients(space, truth);
  const outside = termsOutside(space, truth).map(([variable, term]) => truth[variable][term]);
  const trueNorm = Math.sqrt(dot(trueCoefficients, trueCoefficients) + dot(outside, outside));
  return (found, coefficients) => {
    const miss = coefficients.map((value, i) => value - trueCoefficients[i]);
    const squaredMiss = dot(miss, miss) + dot(outside, outside);
    return {
      ...compareTerms(found, truth),
      error: Math.sqrt(squaredMiss) / (trueNorm || 1),
      rmse: Math.sqrt(squaredMiss / (miss.length + outside.length)),
    };
  };
}
