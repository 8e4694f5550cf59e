import { Matrix, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { prepare } from '../../../src/engine/dataset/prepare.ts';
import { chooseSmoothness, smoothCurve } from '../../../src/engine/dataset/spline.ts';
import { lawOf } from '../../../src/engine/law/law.ts';
import { polynomialLibrary } from '../../../src/engine/law/library.ts';
import { KalmanFilter } from '../../../src/engine/likelihood/stateSpace/kalman.ts';
import { problemOf } from '../../../src/engine/likelihood/stateSpace/problem.ts';
import { Stepper } from '../../../src/engine/likelihood/stateSpace/stepper.ts';
import { evenTimes } from '../../../src/engine/numerics/ode.ts';
import { Random } from '../../../src/engine/numerics/random.ts';

const one = (value) => Float64Array.of(value);
const space = {
  variables: ['x'],
  library: polynomialLibrary(['x'], { degree: 1, constant: false, trig: false }),
};
const times = Float64Array.of(0, 0.1, 0.35, 0.5, 0.9);
const values = Float64Array.of(1.1, 0.7, 0, 0.45, 0.1);
const weights = Float64Array.of(1, 2, 0, 1, 1);
const problem = problemOf(
  prepare({ variables: ['x'], inputs: [], runs: [{ times, columns: [values] }] }),
  { space },
  { spent: 0 },
);
const data = { ...problem.data, values, weights };
const path = Float64Array.of(1, 0.8, 0.5, 0.4, 0.2);
const steps = new Stepper(problem, { ...lawOf(space, [-2]), frame: problem.frame }, [0], one(1e-10)).along(
  data,
  path,
);

describe('the filter', () => {
  it('steps a decay as its closed form does', () => {
    for (let k = 0; k < 4; k++) {
      const span = times[k + 1] - times[k];
      const decay = Math.exp(-2 * span);
      expect(steps.transition[k]).toBeCloseTo(decay, 6);
      expect(steps.sensitivity[2 * k]).toBeCloseTo(span * decay * path[k], 4);
      expect(steps.sensitivity[2 * k + 1]).toBeCloseTo(decay * path[k] - path[k + 1], 9);
    }
  });

  it('finds the same path and misfit as least squares over every state', () => {
    const [variance, process] = [0.01, 0.03];
    const rows = [[0.1, 0, 0, 0, 0, 0.1 * path[0]]];
    const row = (entries, weight) =>
      rows.push(Array.from({ length: 6 }, (_, i) => Math.sqrt(weight) * (entries[i] ?? 0)));
    times.forEach((time, k) => {
      row({ [k]: 1, 5: values[k] }, weights[k] / variance);
      if (k === 0) return;
      const span = time - times[k - 1];
      const decay = Math.exp(-2 * span);
      row({ [k]: 1, [k - 1]: -decay }, 2 / (process * span * (1 + decay * decay)));
    });
    const design = new Matrix(rows.map((entries) => entries.slice(0, 5)));
    const targets = Matrix.columnVector(rows.map((entries) => entries[5]));
    const states = solve(design, targets);

    const filter = new KalmanFilter(
      data,
      steps,
      { measurement: one(variance), process: one(process) },
      one(1),
    );
    filter.smooth(one(0)).path.forEach((state, k) => expect(state).toBeCloseTo(states.get(k, 0), 6));
    const misfit = filter.whiten().targets.reduce((total, residual) => total + residual ** 2, 0);
    expect(misfit).toBeCloseTo(design.mmul(states).sub(targets).norm() ** 2, 5);
  });
});

it('the spline finds a sine with its slope and its noise', () => {
  const random = new Random(1);
  const fine = evenTimes(1000, 0.01);
  const samples = { times: fine, values: fine.map((t) => Math.sin(t) + 0.05 * random.normal()) };
  const smoothness = chooseSmoothness([samples], 0.01);
  expect(smoothness.noise).toBeCloseTo(0.05, 2);
  const curve = smoothCurve(samples, smoothness);
  expect(curve.values[500]).toBeCloseTo(Math.sin(5), 1);
  expect(curve.slopes[500]).toBeCloseTo(Math.cos(5), 1);
});
