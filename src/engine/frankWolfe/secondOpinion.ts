import { polynomialLibrary, termDegree, termNames } from '../law/library.ts';
import { type ModelSpace, toModel } from '../law/model.ts';
import { columnOf } from '../numerics/arrays.ts';
import { evenTimes } from '../numerics/ode.ts';
import { standardDeviation } from '../numerics/statistics.ts';
import { modelOf } from '../report/plainTerms.ts';
import { judgeAnalysis } from '../verdict/analysis.ts';
import type { Objection } from '../verdict/types.ts';
import { analyse } from '../likelihood/stateSpace/analyse.ts';
import type { Recording } from './recording.ts';

/** With less noise than this share of a column's spread, the rows show all that the samples do. */
const PRECISE = 0.02;

/**
 * Rows of integrals hide a term whose effect is smaller than their summed noise, though the samples show it. So
 * before a noisy recording settles, the likelihood method must settle on the same terms from the whole recording.
 */
export function secondOpinion(
  space: ModelSpace,
  { dt, states }: Recording,
  coefficients: Float64Array,
  noise: ArrayLike<number>,
): Objection | undefined {
  const { variables, library } = space;
  const columns = variables.map((_, v) => columnOf(states, variables.length, v));
  if (columns.every((column, v) => noise[v] < PRECISE * standardDeviation(column))) return undefined;
  const own = toModel(space, coefficients);
  const used = library.terms.filter((_, j) =>
    variables.some((_, e) => coefficients[e * library.terms.length + j] !== 0),
  );
  const degree = Math.max(2, ...used.map(termDegree));
  const plain = polynomialLibrary(variables, { degree, constant: true, trig: false });
  const others = used.filter((term) => !termNames(plain).includes(termNames({ ...plain, terms: [term] })[0]));
  const analysis = analyse(
    { variables, inputs: [], runs: [{ times: evenTimes(columns[0].length, dt), columns }] },
    { space: { variables, library: { ...plain, terms: [...plain.terms, ...others] } } },
  );
  const theirs = modelOf({ space: analysis.problem.space, parameters: analysis.posterior.coefficients });
  const termsOf = (terms: Record<string, number>) => Object.keys(terms).sort().join();
  const contested = variables.flatMap((name, e) => (termsOf(own[name]) === termsOf(theirs[name]) ? [] : e));
  if (contested.length > 0) return { reason: 'contested', columns: contested };
  const { verdict, rival } = judgeAnalysis(analysis);
  if (verdict === 'settled') return undefined;
  return rival
    ? { reason: 'other-law', rival }
    : { reason: 'contested', columns: Array.from(variables.keys()) };
}
