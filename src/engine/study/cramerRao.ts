// The Cramér–Rao bound on the relative RMS error of the coefficients, if the true terms were known.
// These take the truth as an argument. They are for scoring, and no learner calls them.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { prepare } from '../dataset/prepare.ts';
import type { Plan } from '../design/plans.ts';
import { fieldOf } from '../law/dynamics.ts';
import { lawOf } from '../law/law.ts';
import type { ModelSpace } from '../law/model.ts';
import { supportOf } from '../likelihood/quadratic/subsets.ts';
import { filterAbout } from '../likelihood/stateSpace/linearise.ts';
import { problemOf } from '../likelihood/stateSpace/problem.ts';
import { columnOf } from '../numerics/arrays.ts';
import { integrate } from '../numerics/ode.ts';
import { dot } from '../numerics/statistics.ts';

/**
 * The bound after each trajectory, with its true start unknown too. It is Infinity until the trajectories
 * determine every term.
 */
export function trajectoryBounds(
  space: ModelSpace,
  truth: Float64Array,
  plans: Plan[],
  noiseSd: number,
): number[] {
  const { variables } = space;
  const terms = supportOf(truth);
  const law = lawOf(space, truth);
  const field = fieldOf(law);
  const paths = plans.map(({ start, times }) => integrate(field, start, times).states);
  const runs = plans.map(({ times }, p) => ({
    times,
    columns: variables.map((_, v) => columnOf(paths[p], variables.length, v)),
  }));
  const problem = {
    ...problemOf(prepare({ variables, inputs: [], runs }), { space }, { spent: 0 }),
    isStrict: true,
  };
  // The information goes as one over the noise's variance, so any small noise serves to work it out.
  const variance = Math.min(...problem.scales.map((scale) => scale * scale)) / 1e4;
  const noise = { measurement: problem.scales.map(() => variance) };
  const information = Matrix.zeros(terms.length, terms.length);
  return plans.map(({ times }, p) => {
    // The prepared rows may have been pooled, or cut at a long pause.
    const restarts = new Uint8Array(times.length).fill(1, 0, 1);
    const data = { ...problem.data, times, restarts, values: paths[p], weights: paths[p].map(() => 1) };
    const guess = {
      problem: { ...problem, data },
      law: { ...law, frame: problem.frame, noise },
      path: data.values,
    };
    const model = filterAbout(guess, Array.from(terms.keys()))?.model;
    // Leaving a trajectory out would raise the bound, and it would be a bound no more.
    information.add(
      terms.map((_, i) =>
        terms.map((_, j) => (model ? variance * model.information[i * model.size + j] : NaN)),
      ),
    );
    return relativeError(information, truth, noiseSd);
  });
}

/** The bound after each reading of a field, given the library's terms at each site that was read. */
export function fieldBounds(truth: Float64Array, sites: Float64Array[], noiseSd: number): number[] {
  const terms = supportOf(truth);
  const information = Matrix.zeros(terms.length, terms.length);
  return sites.map((values, read) => {
    information.add(terms.map((i) => terms.map((j) => values[i] * values[j])));
    return read + 1 < terms.length ? Infinity : relativeError(information, truth, noiseSd);
  });
}

function relativeError(information: Matrix, truth: Float64Array, noiseSd: number): number {
  if (information.isEmpty()) return 0;
  const factor = information.isSymmetric() ? new CholeskyDecomposition(information) : undefined;
  if (!factor?.isPositiveDefinite()) return Infinity;
  return noiseSd * Math.sqrt(factor.solve(Matrix.eye(information.rows)).trace() / (dot(truth, truth) || 1));
}
