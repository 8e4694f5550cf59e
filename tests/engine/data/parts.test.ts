// Terms that are composed from parts, with the default options.
import { describe, expect, test } from 'vitest';
import { fitData } from '../../../src/engine/fit/table.ts';
import { run } from '../../../src/engine/lab/run.ts';
import { countTerms } from '../../../src/engine/law/model.ts';
import { evenTimes } from '../../../src/engine/numerics/ode.ts';
import { expectModel, expectWithin, fixture, measure, missAt, truthOf } from './make.ts';

describe('a table', () => {
  test('gives a product of two shapes, which three equations share', () => {
    const { model, parameters } = fitData(fixture('rational-monod-inhibited'));
    const growth = 'X*S/(2+S)*3/(3+P)';
    const points = [0.5, 8].flatMap((S) => [0.5, 7].map((P) => [1.5, S, P]));
    expect(missAt(model, `X' = 0.4*${growth}; S' = -0.8*${growth}; P' = 0.6*${growth}`, points)).toBeLessThan(
      0.02,
    );
    expect([countTerms(model), Object.keys(parameters).length]).toEqual([3, 2]);
  });

  test('gives a kink, and where it lies', () => {
    const { model, parameters, settled, intervals } = fitData(fixture('piecewise-overflow'));
    expect(missAt(model, "level' = -0.1*level - 0.5*max(level - 2, 0)", [[0.5], [2], [3], [6]])).toBeLessThan(
      0.02,
    );
    expect([countTerms(model), settled]).toEqual([2, true]);
    expectWithin(parameters.c, 2);
    // Spelled with min, the same law has another coefficient of level, which must not widen this one's interval.
    const [low, high] = intervals.level.level;
    expect(high - low).toBeLessThan(0.005);
  });

  test('gives a limit on both sides, however it is spelled', () => {
    const equations = "x' = 0.5*x - 0.75*(abs(x + 1) - abs(x - 1))";
    const { model } = fitData(measure(equations, [[2.8], [-2.7]], evenTimes(60, 0.15), 0.005));
    expect(missAt(model, equations, [[-2.5], [-1], [0.5], [2]])).toBeLessThan(0.02);
    expect(countTerms(model)).toBe(2);
  });

  test('gives the sine of an angle in degrees', () => {
    const { model, settled } = fitData(fixture('degrees-1', 'degrees-2'));
    const points = [-150, 20, 90].map((angle) => [angle, 50]);
    expect(
      missAt(model, "angle' = omega; omega' = -0.2*omega - 720/pi*sin(angle*pi/180)", points),
    ).toBeLessThan(0.01);
    expect([countTerms(model), settled]).toEqual([3, true]);
  });

  test('gives a wave of any scale', () => {
    const equations = "x' = v; v' = -3*sin(0.3*x)";
    const { model } = fitData(
      measure(
        equations,
        [
          [9, 0],
          [-4, 3],
        ],
        evenTimes(60, 0.3),
        0.01,
      ),
    );
    expect(
      missAt(
        model,
        equations,
        [-9, -3, 5].map((x) => [x, 1]),
      ),
    ).toBeLessThan(0.01);
    expect(countTerms(model)).toBe(2);
  });

  const STARTS = [
    [3, 0.3],
    [0.4, 2.5],
    [1.5, 1],
    [0.6, 0.5],
  ];
  test.each([
    ["x' = 0.1 - x*y/(x+y); y' = x*y/(x+y) - 0.2*y", STARTS, evenTimes(40, 0.2)],
    ["x' = x - x*y; y' = 0.8*y - y^2/x", STARTS, evenTimes(40, 0.2)],
    [
      "x' = u; y' = v; u' = -x/(x^2+y^2)^1.5; v' = -y/(x^2+y^2)^1.5",
      [
        [1, 0, 0, 0.9],
        [0, 1.3, -0.75, 0.1],
        [-0.8, 0, 0.2, -1.2],
      ],
      evenTimes(70, 0.1),
    ],
  ])('gives %s from a few runs at 1% noise', (equations, starts, times) => {
    const { model } = fitData(measure(equations, starts, times, 0.01));
    expect(missAt(model, equations, starts)).toBeLessThan(0.02);
    expect(countTerms(model)).toBe(4);
  });

  test('takes min, max and atan2 in typed terms and models', () => {
    const dataset = measure("x' = -min(x, 1)", [[4]], evenTimes(40, 0.2), 0.002);
    expectWithin(fitData(dataset, { model: "x' = -min(x, top)" }).parameters.top, 1);
    expectModel(
      fitData(dataset, { terms: { x: ['min(x, 1)', 'atan2(x, 2)', 'x'] } }),
      truthOf("x' = -min(x, 1)"),
      0.01,
    );
  });
});

describe('a lab', () => {
  test('composes terms too', () => {
    const { rounds } = run({ equations: "x' = -0.3*x - 2*max(x - 2, 0)", range: { x: [0, 5] }, noise: 0.01 });
    expect(rounds.at(-1)!.score.exact).toBe(true);
  });

  test('waits before one run, and so finds a force that is too slow for the others', () => {
    const equations = "x' = y; y' = -x - 0.5*y + 0.5*sin(0.02*t)";
    const { rounds } = run({ equations, noise: 0.02 });
    expect(rounds.some(({ times }) => times![1] > 2 * (times![9] - times![1]))).toBe(true);
    expect(
      missAt(
        rounds.at(-1)!.model,
        equations,
        [0, 40].map((time) => [0.5, 0.3, time]),
      ),
    ).toBeLessThan(0.05);
  });
});
