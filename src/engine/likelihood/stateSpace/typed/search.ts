// Fits a typed model from many starting values, and then lets the usual search add terms where it may.
import type { TypedModel } from '../../../law/typed/read.ts';
import { InputError } from '../../../errors.ts';
import { TIME } from '../../../expression/syntax.ts';
import { valueAt } from '../../../expression/tape.ts';
import type { InnerConstant } from '../../../law/library.ts';
import { coefficientCount, constantValues, type ModelSpace } from '../../../law/model.ts';
import { rowOf } from '../../../numerics/arrays.ts';
import { square } from '../../../numerics/math.ts';
import { Random } from '../../../numerics/random.ts';
import { rms } from '../../../numerics/statistics.ts';
import { describeColumn } from '../../../dataset/columns.ts';
import { type Measurements, writeInputs } from '../../../dataset/measurements.ts';
import type { Prepared } from '../../../dataset/prepare.ts';
import { CLEAR_LEAD, CONVERGED, GUESSES, MOST_TRIALS, SAME_LAW, VAGUE } from '../../../thresholds.ts';
import { climb, fitWithNoise, isBetter, widthsFor } from '../climb.ts';
import { firstGuess, hasPattern } from '../identify.ts';
import { withoutProcessNoise, withProcessNoise } from '../noise.ts';
import { spanOf, stepOf } from '../problem.ts';
import { refine } from '../refine.ts';
import { searchedOf } from '../searched.ts';
import type { InLibrary } from '../searchLaws.ts';
import { simulatorOf } from '../simulate.ts';
import type { Fit, Guess, Problem } from '../types.ts';
import { drawGuess, type Sizes } from './guesses.ts';
import { seenCurves, typedProblem } from './problem.ts';

/** A per-run constant's name, without its run. */
const nameOf = ({ name }: InnerConstant) => name.split('#')[0];

/** A fit's evidence without the constants' priors, which differ from one start to the next. */
const devianceOf = ({ evidence, penalty, redundancy }: Fit) => (evidence - penalty) * redundancy;

export function searchTyped(
  prepared: Prepared,
  model: TypedModel,
  space: ModelSpace,
  onStep?: () => void,
): InLibrary {
  const { data } = prepared;
  const seen = seenCurves(prepared, model, data);
  const sizes = sizesOf(prepared, model, seen);
  const random = new Random(0, 'guesses');
  const natural = drawGuess(model, sizes, random, 1);
  const flat = new Float64Array(data.times.length * seen.length).map(
    (_, at) =>
      seen[at % seen.length]?.[Math.floor(at / seen.length)] ??
      natural.get(space.variables[at % seen.length])!,
  );
  const constantsAt = (values: number[], widened: number) =>
    space.library.constants.map((constant, k) => {
      const size = Math.abs(natural.get(nameOf(constant))!);
      return {
        ...constant,
        value: values[k],
        size,
        leastWidth: widened * Math.max(widened > 1 ? Math.abs(values[k]) : 0, size),
      };
    });
  const valuesIn = (drawn: Map<string, number>) =>
    space.library.constants.map((constant) => drawn.get(nameOf(constant))!);
  const free = typedProblem(prepared, model, space, data, flat, constantsAt(valuesIn(natural), 1));
  // People write their signs into the equations, so most starts keep every constant positive for a while.
  const positives = constantsAt(valuesIn(natural), 0).map((each) => ({
    ...each,
    low: each.high > 0 ? Math.max(0, each.low) : each.low,
  }));
  const positive = typedProblem(prepared, model, space, data, flat, positives);

  const basins: { rough: Fit; exact?: Fit; visits: number }[] = [];
  const isKept = ({ parameters }: Fit) => keepsOrder(model, free, parameters);
  const ranked = () =>
    basins
      .filter(({ exact }) => exact && isKept(exact))
      .sort((a, b) => devianceOf(a.exact!) - devianceOf(b.exact!));
  const least = seen.includes(undefined) ? GUESSES.hidden : MOST_TRIALS;
  for (let n = 0; n < GUESSES.most; n++) {
    const [best] = ranked();
    if (
      n >= least &&
      best?.visits >= MOST_TRIALS &&
      (n >= GUESSES.most / 2 || !hasPattern(free, best.exact!))
    )
      break;
    onStep?.();
    const drawn = n === 0 ? natural : drawGuess(model, sizes, random, GUESSES.spread);
    const isSigned = n % 4 === 2;
    for (const { name, low } of model.unknowns)
      if (isSigned && low === -Infinity && random.uniform() < 0.5)
        drawn.set(name, -Math.abs(drawn.get(name)!));
    const problem = isSigned ? free : positive;
    const guess = guessFrom(problem, model, seen, drawn, valuesIn(drawn));
    const rough =
      guess &&
      refine(problem, {
        ...guess,
        noise: withProcessNoise(problem, guess.noise),
        widths: widthsFor(problem, guess),
      });
    if (!rough) continue;
    const exact = converged(free, { ...rough, noise: withoutProcessNoise(free, guess.noise) });
    const same =
      exact &&
      basins.find(
        (basin) =>
          basin.exact &&
          Math.abs(devianceOf(basin.exact) - devianceOf(exact)) < 1 &&
          isKept(basin.exact) === isKept(exact),
      );
    if (same) same.visits++;
    if (!same || !isNear(same.exact!, exact)) basins.push({ rough, exact, visits: same?.visits ?? 1 });
  }

  /** The best model near a fit, in a problem sized by its path and with next to no prior on the constants. */
  function finished(from: Fit | undefined, noise = from?.noise) {
    if (!from) return [];
    const problem = typedProblem(
      prepared,
      model,
      space,
      data,
      from.path,
      constantsAt(constantValues(space, from.parameters), VAGUE),
    );
    const measurement = noise!.measurement.map((variance, m) =>
      problem.sensors[m].isKnown ? square(problem.sensors[m].floor) : variance,
    );
    const start = converged(problem, { ...from, noise: { ...noise, measurement } });
    const ranking = start && climb(problem, start, { thorough: true, onStep });
    return ranking && isKept(ranking.fit)
      ? [searchedOf(problem, { ...ranking, patterned: hasPattern(problem, ranking.fit) })]
      : [];
  }
  const [first, ...others] = ranked().map(({ exact }) => exact!);
  let [best] = finished(first);
  if (!best || best.found.patterned) {
    // A model that lacks a term is best followed with process noise, until the term is found.
    const [loose] = finished(
      basins.map(({ rough }) => rough).sort((a, b) => devianceOf(a) - devianceOf(b))[0],
    );
    if (loose && (!best || isBetter(loose.found.fit, best.found.fit))) best = loose;
  }
  if (!best) {
    throw new InputError(
      basins.length > 0 && model.orderings.length > 0
        ? `No fit keeps to ${model.orderings.map((pair) => pair.join(' < ')).join(' and ')}.`
        : 'This model could not be run over the table from any starting values. It blows up, or is undefined on the data.',
    );
  }
  const isLevel = (fit: Fit) =>
    best.found.fit.terms.length === 0 &&
    devianceOf(fit) < devianceOf(first) + CLEAR_LEAD &&
    !best.found.patterned;
  return {
    best,
    mirrors: others
      .filter(isLevel)
      .map(({ parameters, path }) => ({ values: constantValues(space, parameters), path })),
  };
}

/** The steps of one fit are damped, so a long way takes several. */
function converged(problem: Problem, guess: Guess): Fit | undefined {
  let fit = fitWithNoise(problem, guess);
  for (let again = 0; fit && again < MOST_TRIALS; again++) {
    const next = fitWithNoise(problem, fit);
    const gain = next ? devianceOf(fit) - devianceOf(next) : 0;
    if (gain > -CONVERGED) fit = next ?? fit;
    if (gain < CONVERGED / 10) break;
  }
  return fit;
}

function isNear(a: Fit, b: Fit): boolean {
  return a.parameters.every(
    (value, index) => Math.abs(value - b.parameters[index]) <= SAME_LAW * Math.abs(value),
  );
}

function keepsOrder({ orderings }: TypedModel, { space }: Problem, parameters: Float64Array): boolean {
  const values = constantValues(space, parameters);
  const valuesOf = (name: string) => values.filter((_, k) => nameOf(space.library.constants[k]) === name);
  return orderings.every(([lesser, greater]) => {
    const [low, high] = [valuesOf(lesser), valuesOf(greater)];
    return (low.length > high.length ? low : high).every(
      (_, run) => low[run % low.length] <= high[run % high.length],
    );
  });
}

function sizesOf(prepared: Prepared, model: TypedModel, seen: (Float64Array | undefined)[]): Sizes {
  const { dataset, segments, data } = prepared;
  const known = new Map<string, number>();
  [...dataset.variables, ...dataset.inputs].forEach((name, c) => {
    const { mean, spread } = describeColumn(segments.map(({ columns }) => columns[c]));
    known.set(name, Math.sqrt(mean * mean + spread * spread) || 1);
  });
  model.equations.forEach(({ variable }, i) => seen[i] && known.set(variable, rms(seen[i]) || 1));
  return { known, step: stepOf(data), span: spanOf(prepared) };
}

/** A guess whose hidden variables follow the model from row to row, while the rest keep to their smoothed curves. */
function guessFrom(
  problem: Problem,
  model: TypedModel,
  seen: (Float64Array | undefined)[],
  drawn: Map<string, number>,
  values: number[],
): Guess | undefined {
  const { space, data } = problem;
  const size = seen.length;
  const parameters = problem.known.slice();
  parameters.set(values, coefficientCount(space));
  const path = data.curve.slice();
  const simulate = simulatorOf(problem, parameters, GUESSES.tolerance);
  for (let k = 0; seen.includes(undefined) && k < data.times.length; k++) {
    const step = data.restarts[k]
      ? undefined
      : simulate(k - 1, rowOf(path, size, k - 1), data.times.subarray(k - 1, k + 1));
    if (step?.blewUpAt !== undefined) return undefined;
    const state = step ? rowOf(step.states, size, 1) : startAt(model, space, data, k, drawn);
    for (let i = 0; i < size; i++) if (!seen[i]) path[k * size + i] = state[i];
  }
  return { ...firstGuess(problem), parameters, path };
}

function startAt(
  { starts }: TypedModel,
  { variables, library }: ModelSpace,
  data: Measurements,
  k: number,
  drawn: Map<string, number>,
): number[] {
  const point = new Float64Array(library.symbols.length);
  writeInputs(data, k, 0, point, variables.length);
  const values = new Map(drawn).set(TIME, data.times[k]);
  library.symbols.forEach((name, i) => i >= variables.length && values.set(name, point[i]));
  return variables.map((name) => {
    const start = starts.find(({ variable }) => variable === name);
    return start ? valueAt(start.value, values) : drawn.get(name)!;
  });
}
