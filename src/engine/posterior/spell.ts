// A posterior in plain terms, with intervals, rivals and constants. All of it is evaluated from the laws themselves.
import { atomsOf, type Law } from '../law/law.ts';
import { termNames } from '../law/library.ts';
import { coefficientCount, type ModelSpace, type Parameter } from '../law/model.ts';
import { intervalOf, type Part, partsOf } from '../law/plainTerms.ts';
import type { Evidence } from '../likelihood/evidence.ts';
import { supportOf } from '../likelihood/quadratic/subsets.ts';
import { quadraticForm } from '../numerics/arrays.ts';
import { type Range, rangeOf } from '../numerics/box.ts';
import { sum } from '../numerics/statistics.ts';
import type { Bounds } from './bounds.ts';
import type { Posterior } from './posterior.ts';

export interface Rival {
  coefficients: Float64Array;
  probability: number;
}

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

/** `firstRun` has the values to show for any constants that differ from run to run. */
export function spellOut<Fit extends Evidence>(
  own: ModelSpace,
  posterior: Posterior<Fit>,
  bounds: Bounds,
  firstRun?: Map<string, Parameter>,
): PlainFit {
  const perRun = firstRun && new Map(Array.from(firstRun, ([name, { value }]) => [name, value]));
  const leaders = posterior.leaders();
  const parts = leaders.map(({ law }) => partsOf(law, perRun));
  const known = new Set(termNames(own.library));
  const further = parts.flat().flatMap(({ name, term }) => (known.size < known.add(name).size ? term : []));
  const space =
    further.length > 0
      ? { ...own, library: { ...own.library, terms: [...own.library.terms, ...further] } }
      : own;
  const places = new Map(Array.from(known, (name, j) => [name, j]));
  const placeOf = ({ equation, name }: Pick<Part, 'equation' | 'name'>) =>
    equation * known.size + (places.get(name) ?? NaN);
  const blank = () => new Float64Array(coefficientCount(space));
  const rivals = leaders.map(({ probability }, r) => {
    const coefficients = blank();
    for (const part of parts[r]) coefficients[placeOf(part)] += part.value;
    return { coefficients, probability };
  });

  const { law } = posterior;
  const { coefficients } = rivals[0];
  const [low, high, inclusion] = [blank(), blank(), blank()];
  for (const [place, gradient] of gradientsOf(law, parts[0], placeOf, perRun))
    [low[place], high[place]] = endsOf(law, bounds, coefficients[place], gradient);
  for (const [name, ends] of firstRun ?? []) {
    const [below, above] = [ends.low, ends.high].map((end) =>
      partsOf(law, new Map(perRun).set(name, end! || 1e-9 * ends.value)),
    );
    parts[0].forEach((part, n) => {
      const [down, up] = rangeOf([0, below[n]?.value - part.value, above[n]?.value - part.value]);
      low[placeOf(part)] += down;
      high[placeOf(part)] += up;
    });
  }
  for (const { entries, probability } of posterior.holding([])) {
    const plain = entries[0].terms.flatMap(({ equation, atoms, name, constants }) =>
      constants.length > 0 ? [] : (atoms ?? [name]).map((name) => placeOf({ equation, name })),
    );
    for (const place of new Set(plain)) if (place < inclusion.length) inclusion[place] += probability;
  }
  // A shape belongs wherever its atoms do, however they are spelled, and so does any term on show. A rival's shape
  // is left out if it only spells again, or with other constants, what an earlier law has.
  parts.forEach((each, r) => {
    const earlier = leaders.slice(0, r).flatMap(({ candidate }) => candidate.atoms);
    const isNewShape = ({ source }: Part) =>
      (source.form || source.constants.length > 0) && atomsOf(source).some((atom) => !earlier.includes(atom));
    for (const part of r === 0 ? each : each.filter(isNewShape)) {
      const holding = posterior.holding(part.index < 0 ? [] : atomsOf(part.source));
      inclusion[placeOf(part)] = Math.max(
        inclusion[placeOf(part)],
        part.index < 0 ? 1 : sum(holding.map(({ probability }) => probability)),
      );
    }
  });
  return {
    space,
    coefficients,
    low,
    high,
    inclusion: inclusion.map((share) => Math.min(1, share)),
    rivals,
    parameters: namedConstants(law, bounds),
  };
}

/** Each plain coefficient's derivatives by the law's values, under its place. */
function gradientsOf(law: Law, parts: Part[], placeOf: (part: Part) => number, perRun?: Map<string, number>) {
  const { values } = law;
  const gradients = new Map(parts.map((part) => [placeOf(part), new Float64Array(values.length)]));
  for (const part of parts)
    if (part.index >= 0) gradients.get(placeOf(part))![part.index] += part.coefficient;
  for (let index = law.terms.length; index < values.length; index++) {
    const nudge = 1e-6 * (Math.abs(values[index]) || 1);
    const nudged = partsOf({ ...law, values: values.with(index, values[index] + nudge) }, perRun);
    parts.forEach(
      (part, n) =>
        (gradients.get(placeOf(part))![index] += ((nudged[n]?.value ?? part.value) - part.value) / nudge),
    );
  }
  return gradients;
}

/** A coefficient that follows one value has that one's interval, scaled. Any other has the parabola's. */
function endsOf(
  { values }: Law,
  { low, high, covariance, undetermined }: Bounds,
  value: number,
  gradient: Float64Array,
): Range {
  const used = supportOf(gradient);
  if (used.length === 1) {
    const [index] = used;
    return rangeOf([low, high].map((end) => value + gradient[index] * (end[index] - values[index])));
  }
  const reach = Math.sqrt(Math.max(0, quadraticForm(covariance, values.length, gradient, 0)));
  // A product of undetermined constants can be well known.
  const isBounded = (index: number) =>
    undetermined.includes(index) ? reach < Math.abs(value) : Number.isFinite(high[index] - low[index]);
  return used.every(isBounded) ? [value - reach, value + reach] : [-Infinity, Infinity];
}

/** A name that is taken gets a number: K, K2. */
function namedConstants(
  { terms, constants, values }: Pick<Law, 'terms' | 'constants' | 'values'>,
  bounds: Pick<Bounds, 'low' | 'high'>,
): Record<string, Parameter> {
  const parameters = new Map<string, Parameter>();
  constants.forEach(({ label }, k) => {
    const index = terms.length + k;
    let name = label;
    for (let count = 2; parameters.has(name); count++) name = `${label}${count}`;
    const [low, high] = intervalOf(bounds.low[index], bounds.high[index]);
    parameters.set(name, { value: values[index], low, high });
  });
  return Object.fromEntries(parameters);
}
