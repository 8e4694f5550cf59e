import { describe, expect, it } from 'vitest';
import { Random } from '../../../src/engine/numerics/random.ts';
import {
  meanShare,
  medianInterval,
  pairedDifference,
  share,
  signTest,
} from '../../../src/engine/study/intervals.ts';

function choose(n, k) {
  return k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k;
}

describe('share', () => {
  it('ends where the score statistic is 1.96', () => {
    const { low, high } = share(81, 263);
    const score = (p) => (81 / 263 - p) / Math.sqrt((p * (1 - p)) / 263);
    expect(score(low)).toBeCloseTo(1.96, 3);
    expect(score(high)).toBeCloseTo(-1.96, 3);
  });

  it('keeps a width at 0% and 100%', () => {
    expect(share(0, 20)).toMatchObject({ value: 0, low: 0, high: expect.closeTo(3.8415 / 23.8415, 4) });
    expect(share(20, 20)).toMatchObject({ value: 1, high: 1, low: expect.closeTo(20 / 23.8415, 4) });
  });
});

describe('signTest', () => {
  it('matches binomial sums', () => {
    expect(signTest(0, 0)).toBe(1);
    expect(signTest(5, 5)).toBe(1);
    expect(signTest(6, 0)).toBeCloseTo(2 / 64, 12);
    expect(signTest(2, 10)).toBeCloseTo((2 * (1 + 12 + choose(12, 2))) / 4096, 12);
  });

  it('matches the normal limit at the most repeats', () => {
    // (531.5 − 500) / √250 = 1.992, whose two tails hold 0.0463.
    expect(signTest(532, 468)).toBeCloseTo(0.0463, 3);
  });
});

describe('medianInterval', () => {
  it('takes the 40th and 61st of 100 values', () => {
    const values = Array.from({ length: 100 }, (_, i) => 100 - i);
    expect(medianInterval(values)).toEqual({ value: 50.5, low: 40, high: 61 });
  });

  it('needs six values', () => {
    expect(medianInterval([1, 2, 3, 4, 5])).toBeUndefined();
    expect(medianInterval([1, 2, 3, 4, 5, 6])).toMatchObject({ low: 1, high: 6 });
  });
});

describe('coverage in simulation', () => {
  const covered = (truth, draw) => {
    const hits = Array.from({ length: 2000 }, draw).filter(({ low, high }) => low <= truth && truth <= high);
    return hits.length / 2000;
  };

  it('is near 95% for a paired difference', () => {
    const random = new Random(1);
    const rate = covered(0.2, () => {
      const draws = Array.from({ length: 50 }, () => random.uniform());
      return pairedDifference(draws.filter((u) => u < 0.3).length, draws.filter((u) => u > 0.9).length, 50);
    });
    expect(rate).toBeGreaterThan(0.93);
    expect(rate).toBeLessThan(0.975);
  });

  it('holds for a mean of shares whose misses come together', () => {
    const random = new Random(2);
    const rate = covered(0.9, () =>
      meanShare(Array.from({ length: 50 }, () => (random.uniform() < 0.2 ? 0.5 : 1))),
    );
    expect(rate).toBeGreaterThan(0.94);
    expect(rate).toBeLessThan(0.999);
  });
});
