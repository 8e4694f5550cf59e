import { expect, test } from 'vitest';
import { formatChance, formatPercent } from '../../src/engine/report/percent.ts';
import { formatInterval } from '../../src/engine/report/print.ts';

test('a share never rounds to none or all, and a probability is never certain', () => {
  const shares = [0, 1e-9, 0.004, 0.234, 0.996, 0.99999, 1];
  expect(shares.map((share) => formatPercent(share)).join(' ')).toBe('0% <0.1% 0.4% 23% 99.6% >99.9% 100%');
  expect(formatChance(1)).toBe('>99.9%');
  expect([0.057, 0.00034, 12.34].map((size) => formatPercent(size, 2))).toEqual(['5.7%', '0.034%', '1,234%']);
});

test('an interval may lack an end', () => {
  expect(formatInterval([2, null])).toBe('at least 2.000');
  expect(formatInterval([null, -0.5])).toBe('at most -0.5000');
  expect(formatInterval([null, null])).toBe('unbounded');
});

test('rivals never add up to over 100%', () => {
  expect([0.986, 0.008, 0.006].map(formatChance)).toEqual(['98%', '0.8%', '0.6%']);
  expect([0.355, 0.355, 0.29].map(formatChance)).toEqual(['35%', '35%', '29%']);
});
