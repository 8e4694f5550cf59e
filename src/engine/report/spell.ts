// A likelihood fit in plain terms, with its intervals, rivals and constants.
import type { Analysis } from '../likelihood/stateSpace/analyse.ts';
import { sameTerms } from '../likelihood/quadratic/search.ts';
import type { Rival } from '../verdict/estimate.ts';
import { powersOf, RUN, termNames } from '../law/library.ts';
import { coefficientCount, type ModelSpace, type Parameter } from '../law/model.ts';
import { quadraticForm } from '../numerics/arrays.ts';
import type { Range } from '../numerics/box.ts';
import type { Judgement } from '../verdict/types.ts';
import { MOST_RIVALS } from '../thresholds.ts';
import { intervalOf, type Part, partsOf } from './plainTerms.ts';

/** Every flat array is laid out by `space`, which has the library's own terms and then any others that are used. */
export interface PlainFit {
  space: ModelSpace;
  coefficients: Float64Array;
  /** Infinite where there is no bound. */
  low: Float64Array;
  high: Float64Array;
  inclusion: Float64Array;
  rivals: Rival[];
  parameters: Record<string, Parameter>;
}

export function spellOut(analysis: Analysis, { rival }: Pick<Judgement, 'rival'> = {}): PlainFit {
  const { offer, problem, posterior } = analysis;
  const fitted = problem.space;
  const laws = lawsOf(analysis, rival);
  const parts = laws.map(({ coefficients }) => partsOf({ space: fitted, parameters: coefficients }));
  const space = plainSpace(offer, parts.flat());
  const names = termNames(space.library);
  const placeOf = ({ equation, name }: Part) => equation * names.length + names.indexOf(name);
  const blank = () => new Float64Array(coefficientCount(space));
  const rivals = laws.map(({ coefficients, probability }, r) => {
    const flat = blank();
    for (const part of parts[r]) flat[placeOf(part)] += part.coefficient * coefficients[part.index];
    return { coefficients: flat, probability };
  });

  const { coefficients } = rivals[0];
  const [low, high, inclusion] = [blank(), blank(), blank()];
  for (const [place, gradient] of gradientsOf(analysis, parts[0], placeOf))
    [low[place], high[place]] = endsOf(analysis, coefficients[place], gradient);
  const possible = posterior.inclusion.map((share, index) =>
    index < coefficientCount(fitted) ? Number(share > 0) : posterior.coefficients[index],
  );
  for (const part of partsOf({ space: fitted, parameters: possible })) {
    if (names.includes(part.name))
      inclusion[placeOf(part)] = Math.max(inclusion[placeOf(part)], posterior.inclusion[part.index]);
  }
  return { space, coefficients, low, high, inclusion, rivals, parameters: namedConstants(analysis) };
}

/** The leading laws. The one that the verdict names is among them, however improbable its prior makes it. */
function lawsOf({ problem, posterior }: Analysis, named: Judgement['rival']): Rival[] {
  const laws = posterior.rivals();
  if (named?.space !== problem.space) return laws;
  const rank = posterior.sets.findIndex(({ terms }, s) => s > 0 && sameTerms(terms, named.terms));
  if (rank > 0 && rank < laws.length) return laws;
  return laws.toSpliced(MOST_RIVALS - 1, 1, {
    coefficients: Float64Array.from(named.parameters),
    probability: posterior.sets[rank]?.probability ?? 0,
  });
}

/** The library's own terms that are plain, and then any others that the parts use. */
function plainSpace({ space, model }: Analysis['offer'], parts: Part[]): ModelSpace {
  const { terms, symbols, constants } = space.library;
  const areAllPlain = !model && constants.length === 0;
  const plain = new Map(
    termNames(space.library).flatMap((name, j) =>
      areAllPlain || powersOf(terms[j], symbols) ? [[name, terms[j]]] : [],
    ),
  );
  for (const { name, term } of parts) if (!plain.has(name)) plain.set(name, term);
  if (plain.size === terms.length && constants.length === 0) return space;
  const library = {
    symbols: symbols.filter((name) => name !== RUN),
    terms: [...plain.values()],
    constants: [],
  };
  return { ...space, library };
}

/** Each plain coefficient's derivatives by the fitted parameters, under its place. */
function gradientsOf(
  { problem: { space }, posterior }: Analysis,
  parts: Part[],
  placeOf: (part: Part) => number,
) {
  const values = posterior.coefficients;
  const { columns } = posterior.best;
  const gradients = new Map(parts.map((part) => [placeOf(part), new Float64Array(columns.length)]));
  columns.forEach((index, a) => {
    if (index < coefficientCount(space)) {
      for (const part of parts)
        if (part.index === index) gradients.get(placeOf(part))![a] += part.coefficient;
      return;
    }
    const nudge = 1e-6 * (Math.abs(values[index]) || 1);
    const nudged = partsOf({ space, parameters: values.with(index, values[index] + nudge) });
    parts.forEach((part, n) => {
      const change = (nudged[n]?.coefficient ?? part.coefficient) - part.coefficient;
      gradients.get(placeOf(part))![a] += (values[part.index] * change) / nudge;
    });
  });
  return gradients;
}

/** A coefficient that follows one parameter has that one's interval, scaled. Any other has the parabola's. */
function endsOf({ posterior, bounds }: Analysis, value: number, gradient: Float64Array): Range {
  const { columns } = posterior.best;
  const { low, high, covariance, undetermined } = bounds();
  const used = columns.filter((_, a) => gradient[a] !== 0);
  if (used.length === 1) {
    const [index] = used;
    const slope = gradient[columns.indexOf(index)];
    const offsets = [low, high].map((end) => slope * (end[index] - posterior.coefficients[index]));
    return [value + Math.min(...offsets), value + Math.max(...offsets)];
  }
  const reach = Math.sqrt(Math.max(0, quadraticForm(covariance, columns.length, gradient, 0)));
  // A product of undetermined constants can be well known.
  const isBounded = (index: number) =>
    undetermined.includes(index) ? reach < Math.abs(value) : Number.isFinite(high[index] - low[index]);
  return used.every(isBounded) ? [value - reach, value + reach] : [-Infinity, Infinity];
}

/** A name that is taken gets a number: K, K2. */
function namedConstants({ problem: { space }, posterior, bounds }: Analysis): Record<string, Parameter> {
  const ends = bounds();
  const parameters = new Map<string, Parameter>();
  for (const index of posterior.best.columns) {
    const constant = space.library.constants[index - coefficientCount(space)];
    if (!constant) continue;
    const label = constant.label ?? constant.name;
    let name = label;
    for (let count = 2; parameters.has(name); count++) name = `${label}${count}`;
    const [low, high] = intervalOf(ends.low[index], ends.high[index]);
    parameters.set(name, { value: posterior.coefficients[index], low, high });
  }
  return Object.fromEntries(parameters);
}
