import { square } from '../../numerics/math.ts';
import { rms } from '../../numerics/statistics.ts';
import { sameTerms, searchTerms } from '../selection/search.ts';
import { contenderOf, type Identified, MOST_CONTENDERS, type Ranking } from './identify.ts';
import { TrackFilter } from './kalman.ts';
import { tolerancesOf } from './noise.ts';
import { allowedColumns } from './propose.ts';
import { quadraticOf } from './quadratic.ts';
import { Stepper } from './stepper.ts';
import type { Noise, Problem, Track } from './types.ts';

/** The multiplications that a pass over every track may cost before it is kept to the likelier terms. */
const PASS_BUDGET = 6e9;

/** Past this many values, the slight bias of pooling rows would begin to pass for a term. */
const MOST_EVIDENCE = 12_000;

const LOST = 4;
const NO_CHANGE = new Float64Array(0);

/** Finds the states along a track for a fixed model. */
export class PathFinder {
  private readonly problem: Problem;
  private readonly noise: Noise;
  private readonly stepper: Stepper;

  constructor(problem: Problem, coefficients: Float64Array, noise: Noise, tolerances: Float64Array) {
    this.problem = problem;
    this.noise = noise;
    this.stepper = new Stepper(problem.space, coefficients, [], problem.scales, tolerances);
  }

  /** Gauss–Newton steps from the sketch, until what is left to do is less than a share of the noise. */
  find(track: Track, mostSteps: number, share = 0.3): Float64Array {
    const { scales } = this.problem;
    const { measurement } = this.noise;
    let path = track.sketch;
    let last = path;
    for (let step = 0; step < mostSteps; step++) {
      const steps = this.stepper.along(track, path);
      if (!steps) return last;
      last = path;
      path = new TrackFilter(track, steps, this.noise, scales).smooth(NO_CHANGE);
      let error = 0;
      for (let cell = 0; cell < path.length; cell++) {
        // What a step leaves undone is of the order of its square.
        const i = cell % scales.length;
        error = Math.max(error, square(path[cell] - last[cell]) / (scales[i] * Math.sqrt(measurement[i])));
      }
      if (Number.isNaN(error)) return last;
      if (error < share) break;
    }
    return path;
  }
}

/**
 * Weighs again, on every track of a long table, what was identified on some of them. Tracks are taken one at
 * a time, so memory does not grow with the library.
 */
export function survey(problem: Problem, found: Identified, onShare?: (share: number) => void): Ranking {
  const { space, tracks, scales } = problem;
  const { noise, widths, redundancy } = found.best.weighing;
  const tolerances = tolerancesOf(problem, noise);
  const cells = tracks.reduce((count, { values }) => count + values.length, 0);
  // More rows of the same smooth errors are no more evidence.
  const searched = found.best.paths.reduce((count, { length }) => count + length, 0);
  const weighing = {
    noise,
    widths,
    redundancy: redundancy > 1 ? (redundancy * cells) / searched : Math.max(1, cells / MOST_EVIDENCE),
  };
  let columns = allowedColumns(problem);
  if (cells * square(columns.length) > PASS_BUDGET) {
    const likely = new Set(
      found.contenders.flatMap(({ terms }) => terms.map((c) => found.quadratic.columns[c])),
    );
    columns = columns.filter((index) => likely.has(index));
  }
  let ranking: Ranking = found;
  let { coefficients } = found.best;
  let present = found.best.terms.map((index) => columns.indexOf(index));
  for (let pass = 0; pass < 3; pass++) {
    const finder = new PathFinder(problem, coefficients, noise, tolerances);
    const stepper = new Stepper(space, coefficients, columns, scales, tolerances);
    const filters = function* () {
      for (const [t, track] of tracks.entries()) {
        if (pass === 0) onShare?.(t / tracks.length);
        const steps = stepper.along(track, finder.find(track, 8));
        const filter = steps && new TrackFilter(track, steps, noise, scales);
        // A track on which the path was lost would swamp the rest. The verdict still has to answer for it.
        if (filter && rms(filter.surprises(NO_CHANGE)) < LOST) yield filter;
      }
    };
    const quadratic = quadraticOf(problem, filters(), coefficients, columns, weighing);
    const sets = searchTerms(quadratic.model, quadratic.prior, { starts: [present], afresh: false });
    const count = (quadratic.model.unknownNoise?.count ?? 0) * weighing.redundancy;
    if (!Number.isFinite(sets[0]?.score) || count < searched / 4) break;
    const contenders = sets.slice(0, MOST_CONTENDERS).map((set) => contenderOf(problem, quadratic, set));
    ranking = { quadratic, contenders };
    if (sameTerms(sets[0].terms, present)) break;
    ({ coefficients, terms: present } = contenders[0]);
  }
  return ranking;
}
