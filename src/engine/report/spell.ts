// A likelihood fit in plain terms, with its intervals, rivals and constants.
import type { Analysis } from '../fit/likelihood/analyse.ts';
import { sameTerms } from '../fit/selection/search.ts';
import type { Rival } from '../fit/types.ts';
import { powersOf, RUN, termNames } from '../library/library.ts';
import { coefficientCount, type ModelSpace, type Parameter } from '../library/model.ts';
import { quadraticForm } from '../numerics/arrays.ts';
import type { Judgement } from '../verdict/types.ts';
import { MOST_RIVALS } from '../thresholds.ts';
import { intervalOf, partsOf } from './plainTerms.ts';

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

/** The rival that the verdict names is kept among the rivals, however improbable its prior makes it. */
export function spellOut(
  { offer, problem, posterior, bounds }: Analysis,
  { rival: named }: Pick<Judgement, 'rival'> = {},
): PlainFit {
  const fitted = problem.space;
  const { columns } = posterior.best;
  const laws = posterior.rivals().map((rival, r) => ({ ...rival, terms: posterior.sets[r].terms }));
  if (named?.space === fitted && !laws.some(({ terms }, r) => r > 0 && sameTerms(terms, named.terms))) {
    const probability =
      posterior.sets.find(({ terms }, s) => s > 0 && sameTerms(terms, named.terms))?.probability ?? 0;
    laws.splice(MOST_RIVALS - 1, 1, {
      terms: named.terms,
      coefficients: Float64Array.from(named.parameters),
      probability,
    });
  }
  const parts = laws.map(({ coefficients }) => partsOf({ space: fitted, parameters: coefficients }));
  const own = offer.space.library;
  const listed = new Map(
    termNames(own).flatMap((name, j) =>
      (offer.model || own.constants.length > 0) && !powersOf(own.terms[j], own.symbols)
        ? []
        : [[name, own.terms[j]]],
    ),
  );
  for (const { name, term } of parts.flat()) if (!listed.has(name)) listed.set(name, term);
  const isOwn = listed.size === own.terms.length && own.constants.length === 0;
  const space = isOwn
    ? offer.space
    : {
        ...offer.space,
        library: {
          symbols: own.symbols.filter((name) => name !== RUN),
          terms: [...listed.values()],
          constants: [],
        },
      };
  const names = [...listed.keys()];
  const placeOf = ({ equation, name }: (typeof parts)[0][0]) => equation * names.length + names.indexOf(name);
  const blank = () => new Float64Array(coefficientCount(space));
  const rivals = laws.map(({ coefficients, probability }, r) => {
    const flat = blank();
    for (const part of parts[r]) flat[placeOf(part)] += part.coefficient * coefficients[part.index];
    return { coefficients: flat, probability };
  });

  // Each plain coefficient's derivatives by the fitted parameters.
  const values = posterior.coefficients;
  const slopes = new Map(parts[0].map((part) => [placeOf(part), new Float64Array(columns.length)]));
  columns.forEach((index, a) => {
    if (index < coefficientCount(fitted)) {
      for (const part of parts[0])
        if (part.index === index) slopes.get(placeOf(part))![a] += part.coefficient;
      return;
    }
    const nudge = 1e-6 * (Math.abs(values[index]) || 1);
    const nudged = partsOf({ space: fitted, parameters: values.with(index, values[index] + nudge) });
    parts[0].forEach(
      (part, n) =>
        (slopes.get(placeOf(part))![a] +=
          (values[part.index] * ((nudged[n]?.coefficient ?? part.coefficient) - part.coefficient)) / nudge),
    );
  });
  const { coefficients } = rivals[0];
  const [low, high, inclusion] = [blank(), blank(), blank()];
  const ends = bounds();
  for (const [place, gradient] of slopes) {
    const used = columns.filter((_, a) => gradient[a] !== 0);
    const slope = gradient[columns.indexOf(used[0])];
    const straight = Math.sqrt(Math.max(0, quadraticForm(ends.covariance, columns.length, gradient, 0)));
    // A product of undetermined constants can be well known.
    const isBounded = (index: number) =>
      ends.undetermined.includes(index)
        ? straight < Math.abs(coefficients[place])
        : Number.isFinite(ends.high[index] - ends.low[index]);
    const reach = used.every(isBounded) ? straight : Infinity;
    const offsets =
      used.length === 1
        ? [ends.low, ends.high].map((end) => slope * (end[used[0]] - values[used[0]]))
        : [-reach, reach];
    low[place] = coefficients[place] + Math.min(...offsets);
    high[place] = coefficients[place] + Math.max(...offsets);
  }
  const likely = posterior.inclusion.map((share, index) =>
    index < coefficientCount(fitted) ? Number(share > 0) : values[index],
  );
  for (const part of partsOf({ space: fitted, parameters: likely })) {
    if (names.includes(part.name))
      inclusion[placeOf(part)] = Math.max(inclusion[placeOf(part)], posterior.inclusion[part.index]);
  }

  const parameters = new Map<string, Parameter>();
  for (const index of columns) {
    const constant = fitted.library.constants[index - coefficientCount(fitted)];
    if (!constant) continue;
    const label = constant.label ?? constant.name;
    let name = label;
    for (let count = 2; parameters.has(name); count++) name = `${label}${count}`;
    const [least, most] = intervalOf(ends.low[index], ends.high[index]);
    parameters.set(name, { value: values[index], low: least, high: most });
  }
  return { space, coefficients, low, high, inclusion, rivals, parameters: Object.fromEntries(parameters) };
}
