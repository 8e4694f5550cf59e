import { describe, expect, test } from 'vitest';
import { fieldBounds, trajectoryBounds } from '../../../src/engine/fit/likelihood/bound.ts';
import { fitSegments } from '../../../src/engine/fit/likelihood/fitSegments.ts';
import { Flow } from '../../../src/engine/fit/likelihood/flow.ts';
import { guessAt, linearise } from '../../../src/engine/fit/likelihood/linearise.ts';
import { polynomialLibrary } from '../../../src/engine/library/library.ts';
import { modelField, toCoefficients, toModel } from '../../../src/engine/library/model.ts';
import { evenTimes, integrate } from '../../../src/engine/numerics/ode.ts';
import { Random } from '../../../src/engine/numerics/random.ts';

// A driven pendulum with a nonlinear drag. The third symbol is an input.
const space = {
  variables: ['x', 'y'],
  library: polynomialLibrary(['x', 'y', 'u'], { degree: 2, constant: true, trig: true }),
};
const model = { x: { y: 1 }, y: { u: 0.8, 'x*y': -0.3, 'sin(x)': -2 } };
const truth = toCoefficients(space, model);
const inputsAt = (time: number, point: Float64Array) => void (point[2] = 2 * Math.sin(3 * time));
const solve = (coefficients: Float64Array, start: ArrayLike<number>, times: ArrayLike<number>) =>
  integrate(modelField(space, coefficients, inputsAt), start, times, { tolerance: 1e-12 }).states;

describe('sensitivities', () => {
  test.each([
    { rough: false, digits: 5 },
    { rough: true, digits: 2 },
  ])('match finite differences of another integrator (%o)', ({ rough, digits }) => {
    const flow = new Flow(space, truth, [...truth.keys()], Float64Array.of(1e-9, 1e-9), rough);
    const unknowns = Float64Array.of(1.2, -0.4, ...truth);
    flow.begin(unknowns, 0.3, inputsAt);
    expect(flow.advance(1.5)).toBe(true);
    const endWith = (nudged: number, by: number) => {
      const values = unknowns.map((value, i) => (i === nudged ? value + by : value));
      return solve(values.subarray(2), values.subarray(0, 2), [0.3, 1.5]).subarray(2);
    };
    unknowns.forEach((_, c) => {
      const [above, below] = [endWith(c, 1e-5), endWith(c, -1e-5)];
      for (const v of [0, 1])
        expect(flow.sensitivities[v * flow.width + c]).toBeCloseTo((above[v] - below[v]) / 2e-5, digits);
    });
  });

  test('stop where the solution blows up', () => {
    const flow = new Flow(
      space,
      toCoefficients(space, { x: { 'x^2': 1 }, y: {} }),
      [],
      Float64Array.of(1e-6, 1e-6),
    );
    flow.begin([1, 0], 0);
    expect(flow.advance(0.5)).toBe(true);
    expect(flow.state[0]).toBeCloseTo(2, 4);
    expect(flow.advance(1.1)).toBe(false);
  });
});

/** Segments with uneven times and some missing values. */
function measure(count: number, noise: number[]) {
  const random = new Random(4);
  const starts = Array.from({ length: count }, () => Float64Array.of(2 * random.normal(), random.normal()));
  const segments = starts.map((start, s) => {
    const times = evenTimes(15, 0.1).map((time) => s + time + 0.06 * random.uniform());
    const states = solve(truth, start, times).map((value, i) =>
      i % 11 === s ? NaN : value + noise[i % 2] * random.normal(),
    );
    return { times, states, inputsAt };
  });
  return { starts, segments };
}

test('the quadratic model predicts χ² at nearby coefficients, with the starts refitted', () => {
  const { starts, segments } = measure(3, [1e-4, 1e-4]);
  const problem = { space, segments, noise: Float64Array.of(1e-4, 1e-4) };
  const near = linearise(problem, { coefficients: truth, starts })!;
  const step = truth.map((_, j) => 1e-4 * Math.cos(j));
  let predicted = near.misfit;
  step.forEach((a, i) => {
    predicted -= 2 * near.gradient[i] * a;
    step.forEach((b, j) => (predicted += a * near.information[i * near.size + j] * b));
  });
  const moved = linearise(
    problem,
    guessAt(
      near,
      truth.map((value, j) => value + step[j]),
    ),
  )!;
  expect(predicted).toBeGreaterThan(1.2 * near.misfit);
  expect(moved.chiSquared / predicted).toBeCloseTo(1, 2);
});

test('a fit finds the terms and each variable’s own noise, despite gaps, uneven times and an input', () => {
  const fit = fitSegments(space, measure(10, [0.002, 0.04]).segments)!;
  const found = toModel(space, fit.linearisation.centre);
  expect([Object.keys(found.x), Object.keys(found.y)]).toEqual([Object.keys(model.x), Object.keys(model.y)]);
  expect(found.y['sin(x)']).toBeCloseTo(-2, 1);
  expect(Math.abs(fit.residuals.noise[0] / 0.002 - 1)).toBeLessThan(0.2);
  expect(Math.abs(fit.residuals.noise[1] / 0.04 - 1)).toBeLessThan(0.2);
});

describe('the Cramér–Rao bound', () => {
  test('is the standard error of a slope for x′ = c', () => {
    const line = {
      variables: ['x'],
      library: polynomialLibrary(['x'], { degree: 1, constant: true, trig: false }),
    };
    const trajectory = { start: [3], times: evenTimes(5, 1) };
    const bounds = trajectoryBounds(line, Float64Array.of(2, 0), [trajectory, trajectory], 0.1);
    expect(bounds[0]).toBeCloseTo(0.1 / Math.sqrt(10) / 2, 10);
    expect(bounds[1]).toBeCloseTo(0.1 / Math.sqrt(20) / 2, 10);
  });

  test('is infinite for a field until the sites determine the terms', () => {
    const bounds = fieldBounds(
      Float64Array.of(3, 0, 4),
      [Float64Array.of(1, 9, 0), Float64Array.of(0, 9, 2)],
      0.5,
    );
    expect(bounds[0]).toBe(Infinity);
    expect(bounds[1]).toBeCloseTo((0.5 * Math.sqrt(1 + 1 / 4)) / 5, 12);
  });
});
