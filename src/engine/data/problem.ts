import { NOISE_FLOOR } from '../fit/filter/noise.ts';
import { writeInputs } from '../fit/filter/stepper.ts';
import type { Problem } from '../fit/filter/types.ts';
import { termCosts, termWidths } from '../fit/selection/prior.ts';
import { TermEvaluator } from '../library/evaluate.ts';
import { termDegree, termNames } from '../library/library.ts';
import type { ModelSpace } from '../library/model.ts';
import { columnOf } from '../numerics/arrays.ts';
import { clamp, square } from '../numerics/math.ts';
import { rms } from '../numerics/statistics.ts';
import { typicalStep } from './stretches.ts';
import { describeColumn, type Sketched, type SourcedTrack, WORKING_ROWS } from './tracks.ts';
import type { FitOptions } from './types.ts';

export interface DataProblem extends Problem {
  tracks: SourcedTrack[];
}

/** The multiplications that one pass of the search over the whole library may cost. */
const PASS_BUDGET = 3e8;

export function buildProblem(space: ModelSpace, sketched: Sketched, options: FitOptions): DataProblem {
  const { tracks, scales, rates, resolutions, twoValued } = sketched;
  const { variables, library } = space;
  const names = termNames(library);
  const measured = variables.length / options.order;
  const known = new Float64Array(variables.length * names.length);
  const allowed = new Uint8Array(known.length);
  // Any function of an input with two values is a line through them, and so repeats the plainer terms.
  const isSwitch = (symbol: number) => symbol >= variables.length && twoValued[symbol - variables.length];
  const repeats = library.terms.map((term) =>
    term.kind === 'power' ? term.powers.some((power, i) => power > 1 && isSwitch(i)) : isSwitch(term.symbol),
  );
  variables.forEach((variable, e) => {
    if (options.order === 2 && e < measured) {
      known[e * names.length + names.indexOf(variables[e + measured])] = 1;
      return;
    }
    const listed = allowedTerms(options, [variable, variables[e % measured]]);
    names.forEach(
      (name, j) => (allowed[e * names.length + j] = Number(listed?.includes(name) ?? !repeats[j])),
    );
  });
  const widths = termWidths(rates, termSizes(space, tracks));
  return {
    ...{ space, tracks, known, scales },
    floors: scales.map((scale, i) => Math.max(NOISE_FLOOR * scale, (resolutions[i] ?? 0) / Math.sqrt(12))),
    prior: { costs: termCosts(space, allowed), widths },
    pace: 1 / rms(rates.map((rate, i) => rate / scales[i])),
    step: typicalStep(tracks),
  };
}

/** The terms listed under any of an equation's names, or undefined if it may use all. */
function allowedTerms({ terms = {} }: FitOptions, names: string[]): string[] | undefined {
  const lists = names.filter((name) => Object.hasOwn(terms, name)).map((name) => terms[name]);
  return lists.length > 0 ? lists.flat() : undefined;
}

/** A first guess at the noise, kept within what the search can recover from. */
export function firstVariances({ variances }: Sketched, { floors, scales }: Problem): Float64Array {
  return variances.map((variance, i) => clamp(variance, square(floors[i]), square(scales[i])));
}

/** Tracks from all over the table, as many as the search can afford. */
export function workingPart(problem: DataProblem): DataProblem {
  const { tracks, known, scales } = problem;
  const affordable = clamp(PASS_BUDGET / (scales.length * square(known.length)), 500, 1.5 * WORKING_ROWS);
  const rows = tracks.reduce((count, { times }) => count + times.length, 0);
  if (rows <= affordable) return problem;
  const count = Math.ceil((tracks.length * Math.min(affordable, WORKING_ROWS)) / rows);
  if (count >= tracks.length) return problem;
  const chosen = Array.from({ length: count }, (_, i) => tracks[Math.floor((i * tracks.length) / count)]);
  return { ...problem, tracks: chosen };
}

/** The symbols' sketched values at up to `most` rows from all over the tracks, one row after another. */
export function samplePoints({ variables, library }: ModelSpace, tracks: SourcedTrack[], most = 600) {
  const size = variables.length;
  const rows = tracks.reduce((count, { times }) => count + times.length, 0);
  const stride = Math.ceil(rows / most);
  const point = new Float64Array(library.symbols.length);
  const points: number[] = [];
  let seen = 0;
  for (const track of tracks) {
    for (let k = 0; k < track.times.length; k++) {
      if (seen++ % stride !== 0) continue;
      point.set(track.sketch.subarray(k * size, (k + 1) * size));
      const step = Math.min(k, track.times.length - 2);
      writeInputs(track, step, k - step, point, size);
      points.push(...point);
    }
  }
  return Float64Array.from(points);
}

/**
 * How much each term varies, which is what its effect on a rate depends on. The constant must be able to
 * offset a linear term whose variable lies far from zero.
 */
function termSizes(space: ModelSpace, tracks: SourcedTrack[]): number[] {
  const { terms } = space.library;
  const matrix = new TermEvaluator(space.library).matrix(samplePoints(space, tracks));
  const columns = terms.map((_, j) => describeColumn([columnOf(matrix, terms.length, j)]));
  const sizes = columns.map(({ spread, mean }) => (spread > 1e-9 * Math.abs(mean) ? spread : Math.abs(mean)));
  const offsets = terms.map((term, j) =>
    termDegree(term) === 1 ? Math.abs(columns[j].mean) / sizes[j] || 0 : 0,
  );
  return terms.map((term, j) => (termDegree(term) === 0 ? 1 / Math.max(1, ...offsets) : sizes[j]));
}
