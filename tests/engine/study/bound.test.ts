import { expect, it } from 'vitest';
import { run } from '../../../src/engine/lab/run.ts';
import { boundsOf } from '../../../src/engine/study/bound.ts';
import { study } from '../../../src/engine/study/study.ts';

it('matches the closed form for exponential decay from unknown starts', () => {
  const settings = { equations: "x' = -2*x", range: { x: [-3, 3] }, dt: 0.1, noise: 0.05, budget: 25 };
  const result = run({ ...settings, method: 'e-sindy' }, { toBudget: true });
  // x = x0·exp(at), so ∂x/∂a = t·x and ∂x/∂x0 = x/x0. The start takes the mean of t out of the information.
  let information = 0;
  const expected = [10, 10, 5].map((count, round) => {
    const times = Array.from({ length: count }, (_, i) => 0.1 * i);
    const moment = (power) => times.reduce((sum, t) => sum + t ** power * Math.exp(-4 * t), 0);
    information += result.rounds[round].chosen[0] ** 2 * (moment(2) - moment(1) ** 2 / moment(0));
    return expect.closeTo((0.05 * Math.sqrt(3)) / Math.sqrt(information) / 2, 4);
  });
  expect(boundsOf(result, { x: { x: -2 } })).toEqual(expected);
});

it('is met by least squares on a field, once the terms are right', () => {
  const settings = {
    system: 'burgers',
    method: 'e-sindy',
    sampler: 'd-optimal',
    pool: 500,
    budget: 30,
    members: 2,
  };
  const [{ exact, curve }] = study({ settings, repeats: 40 }).arms;
  expect(exact.value).toBe(1);
  expect(curve.at(-1).rmsError / curve.at(-1).bound).toBeGreaterThan(0.7);
  expect(curve.at(-1).rmsError / curve.at(-1).bound).toBeLessThan(1.35);
});

it('does not exist when the library lacks a true term', () => {
  const [{ curve }] = study({ settings: { method: 'e-sindy', degree: 1, budget: 20 }, repeats: 1 }).arms;
  expect(curve.map(({ bound }) => bound)).toEqual([undefined, undefined]);
});
