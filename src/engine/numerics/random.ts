import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { RandomGenerator } from 'pure-rand/types/RandomGenerator';
import { hashText } from './hash.ts';
import { log } from './math.ts';

/**
 * A seeded stream. The same seed and labels give the same numbers, and other labels give unrelated
 * ones, so that drawing more of one thing (a larger pool) never shifts another (the noise).
 */
export class Random {
  private readonly generator: RandomGenerator;
  private spareNormal: number | undefined;

  constructor(seed: number, ...labels: (string | number)[]) {
    const key = `${seed}/${labels.join('/')}`;
    this.generator = xoroshiro128plusFromState([1, 2, 3, 4].map((salt) => hashText(key, salt) | 0));
  }

  /** Uniform on [0, 1). */
  uniform(): number {
    return uniformFloat64(this.generator);
  }

  /** A whole number from 0 to count − 1. */
  below(count: number): number {
    return Math.floor(((this.generator.next() >>> 0) / 0x1_0000_0000) * count);
  }

  /** Standard normal, by Marsaglia's polar method. */
  normal(): number {
    const spare = this.spareNormal;
    this.spareNormal = undefined;
    if (spare !== undefined) return spare;
    for (;;) {
      const u = 2 * this.uniform() - 1;
      const v = 2 * this.uniform() - 1;
      const radiusSquared = u * u + v * v;
      if (radiusSquared === 0 || radiusSquared >= 1) continue;
      const factor = Math.sqrt((-2 * log(radiusSquared)) / radiusSquared);
      this.spareNormal = v * factor;
      return u * factor;
    }
  }

  /** `count` different whole numbers from 0 to total − 1, in random order. */
  distinct(count: number, total: number): Int32Array {
    const order = new Int32Array(total);
    for (let i = 0; i < total; i++) order[i] = i;
    for (let i = 0; i < count; i++) {
      const j = i + this.below(total - i);
      const chosen = order[j];
      order[j] = order[i];
      order[i] = chosen;
    }
    return order.subarray(0, count);
  }
}
