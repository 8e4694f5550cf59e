import { describe, expect, it } from 'vitest';
import { boxRms, latinHypercube } from '../../../src/engine/numerics/box.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { dot, mean, standardDeviation } from '../../../src/engine/numerics/statistics.ts';

const draw = (count, next) => Array.from({ length: count }, next);

describe('random streams', () => {
  it('give standard normals', () => {
    const random = new Random(1);
    const values = draw(40_000, () => random.normal());
    expect(Math.abs(mean(values))).toBeLessThan(0.02);
    expect(standardDeviation(values)).toBeCloseTo(1, 1);
    expect(mean(values.map((value) => +(Math.abs(value) > 1.96)))).toBeCloseTo(0.05, 2);
  });

  it('start evenly and independently for small seeds and different labels', () => {
    const firsts = (label) => draw(4000, (_, seed) => new Random(seed, label).uniform() - 0.5);
    expect(Math.abs(mean(firsts('noise')))).toBeLessThan(0.015);
    expect(Math.abs((12 * dot(firsts('noise'), firsts('pool'))) / 4000)).toBeLessThan(0.05);
  });

  it('fill every slice of a Latin hypercube once', () => {
    const points = latinHypercube(
      [
        [0, 20],
        [-20, 0],
      ],
      20,
      new Random(2),
    );
    const slices = (axis) => new Set(draw(20, (_, i) => Math.floor(Math.abs(points[2 * i + axis]))));
    for (const axis of [0, 1]) expect(slices(axis)).toEqual(new Set(draw(20, (_, i) => i)));
  });
});

it("gives Lorenz's box an RMS of 20.41", () => {
  expect(
    boxRms([
      [-25, 25],
      [-25, 25],
      [0, 50],
    ]),
  ).toBeCloseTo(Math.sqrt(1250 / 3), 12);
});
