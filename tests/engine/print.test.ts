import { expect, it } from 'vitest';
import { formatCoefficient, printModel } from '../../src/engine/report/print.ts';

it.each([
  [9.8765, [9.5, 10.2], '9.9'],
  [27.61234, [27.608, 27.616], '27.612'],
  [0.00020001, undefined, '0.0002000'],
  [2.3456e-7, [2.3e-7, 2.4e-7], '2.35e-7'],
  [9.996, [9, 11], '10'],
  [0.4, [-3, 4], '0.40'],
])('prints %d within %j as %s', (value, interval, text) => {
  expect(formatCoefficient(value, interval)).toBe(text);
});

it('prints signs, constants and empty equations', () => {
  expect(printModel({ x: { 1: -2, 'x*y': -0.5 }, y: {} })).toEqual(["x' = -2.000 - 0.5000 x*y", "y' = 0"]);
});
