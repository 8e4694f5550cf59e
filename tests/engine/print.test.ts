import { expect, it } from 'vitest';
import { formatCoefficient, printModel } from '../../src/engine/report/print.ts';
import { describeGain } from '../../src/engine/report/wording.ts';

it.each([
  [9.8765, [9.5, 10.2], '9.9'],
  [27.61234, [27.608, 27.616], '27.612'],
  [0.00020001, undefined, '0.0002000'],
  [2.3456e-7, [2.3e-7, 2.4e-7], '2.35e-7'],
  [9.996, [9, 11], '10'],
  [0.4, [-3, 4], '0.40'],
  [325.6, [294, 325.7], '326'],
  [325.6, [-325.7, -294], '326'],
  [1, [1, 1], '1'],
  [0.05, [0.05, 0.05], '0.05'],
])('prints %d within %j as %s', (value, interval, text) => {
  expect(formatCoefficient(value, interval)).toBe(text);
});

it('prints signs, constants and empty equations', () => {
  expect(printModel({ x: { 1: -2, 'x*y': -0.5 }, y: {} })).toEqual(["x' = -2.000 - 0.5000 x*y", "y' = 0"]);
});

it('credits a gain to one correction only if it comes alone', () => {
  const correction = (term, rung) => ({ variable: 'x', term, coefficient: 1, rung, rmse: { x: 1 / rung } });
  const corrections = [correction('1', 2), correction('x^2', 4), correction('x^3', 4)];
  expect(corrections.slice(0, 2).map((each) => describeGain({ rmse: { x: 1 }, corrections }, each))).toEqual([
    'with it, the error falls from 1 to 0.5',
    'with all the new terms of the 4-term model, the error falls from 1 to 0.25',
  ]);
});
