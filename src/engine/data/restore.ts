import type { Analysis } from '../fit/likelihood/analyse.ts';
import { termNames } from '../library/library.ts';
import { byTerm, type ModelSpace, toModel } from '../library/model.ts';
import type { Redundant } from '../preprocess/redundant.ts';
import type { Dataset, FitResult } from './types.ts';

type Restored = Omit<FitResult, 'settled' | 'verdict' | 'summary' | 'notes'>;

/** A fit by name, with the columns that were set aside put back. A copy's equation is its original's, scaled. */
export function restoreColumns(
  dataset: Dataset,
  space: ModelSpace,
  analysis: Analysis,
  redundant: Redundant[],
): Restored {
  const { posterior, replay, prepared, problem } = analysis;
  const fitted = prepared.dataset.variables;
  // Each variable is `factor` times the fitted variable `source`, or just `factor` if that is −1.
  const positions = dataset.variables.map((name) => {
    const { original = name, factor = 1, noise = 0 } = redundant.find((column) => column.name === name) ?? {};
    return { name, source: fitted.indexOf(original), factor, noise };
  });
  const velocities = positions.map(({ source, factor }) =>
    source < 0 ? { source, factor: 0 } : { source: source + fitted.length, factor },
  );
  const sources = prepared.order === 2 ? [...positions, ...velocities] : positions;
  const fittedNames = termNames(problem.space.library);
  const places = termNames(space.library).map((name) => fittedNames.indexOf(name));
  const restore = (values: Float64Array, scaled = true) =>
    sources.flatMap(({ source, factor }) =>
      places.map((j) =>
        source < 0 || j < 0 ? 0 : (scaled ? factor : 1) * values[source * fittedNames.length + j] + 0,
      ),
    );
  const byColumn = (pick: (position: (typeof positions)[number]) => number) =>
    Object.fromEntries(positions.map((position) => [position.name, pick(position)]));

  const coefficients = restore(posterior.coefficients);
  const [low, high] = Object.values(posterior.intervals()).map((ends) => restore(ends));
  const inclusion = restore(posterior.inclusion, false);
  return {
    model: toModel(space, coefficients),
    intervals: byTerm(space, (i) =>
      coefficients[i] ? [Math.min(low[i], high[i]), Math.max(low[i], high[i])] : undefined,
    ),
    alternatives: posterior.rivals().map((rival) => ({
      model: toModel(space, restore(rival.coefficients)),
      probability: rival.probability,
    })),
    inclusion: byTerm(space, (i) => (inclusion[i] >= 0.001 ? inclusion[i] : undefined)),
    noise: byColumn(({ source, factor, noise }) =>
      source < 0 ? noise : Math.abs(factor) * replay.misfits[source],
    ),
    explained: byColumn(({ source, noise }) => (source < 0 ? Number(noise === 0) : replay.explained[source])),
    space,
    coefficients,
    starts: replay.windows.flatMap(({ segment, from, start }) => {
      const { run, times } = prepared.segments[segment];
      if (from > 0 || run === prepared.segments[segment - 1]?.run) return [];
      return {
        run,
        time: times[0],
        state: sources.map(({ source, factor }) => (source < 0 ? factor : factor * start[source])),
      };
    }),
  };
}
