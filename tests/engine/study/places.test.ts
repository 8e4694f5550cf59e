import { describe, expect, it } from 'vitest';
import { uniformPoint } from '../../../src/engine/numerics/box.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { bestWidth, density, outerShare, steepShare } from '../../../src/engine/study/places.ts';

const random = new Random(3);
const square = [
  [-5, 5],
  [-5, 5],
];

describe('density', () => {
  it('encloses half and nine tenths of a Gaussian in circles of the known area', () => {
    const points = Array.from({ length: 20_000 }, () => [random.normal(), random.normal()]);
    const { values, levelEnclosing } = density(points, square, 80, 0.02);
    for (const share of [0.5, 0.9]) {
      const level = levelEnclosing(share);
      const area = (100 * values.filter((value) => value >= level).length) / values.length;
      expect(area / (-2 * Math.PI * Math.log(1 - share))).toBeCloseTo(1, 1);
    }
  });

  it('does not sag at the walls', () => {
    const points = Array.from({ length: 50_000 }, () => uniformPoint(square, random));
    const { values } = density(points, square, 20, 0.1);
    expect(Math.max(...values.map((value) => Math.abs(value - 1)))).toBeLessThan(0.1);
  });

  it('chooses a wide kernel for an even spread and a narrow one for a crowd', () => {
    const widthFor = (draw) => bestWidth(Array.from({ length: 400 }, draw), square, 32, [0.02, 0.2]);
    expect(widthFor(() => uniformPoint(square, random))).toBe(0.2);
    expect(widthFor(() => [random.normal() / 2, random.normal() / 2])).toBe(0.02);
  });

  it('lays its grid out row by row', () => {
    const { values } = density([[4.5, -2.5]], square, 10, 0.03);
    expect(values.indexOf(Math.max(...values))).toBe(2 * 10 + 9);
  });
});

it('gives an even spread half of the outer share', () => {
  const box = [
    [0, 1],
    [-3, 9],
    [5, 6],
  ];
  expect(
    outerShare(
      Array.from({ length: 5000 }, () => uniformPoint(box, random)),
      box,
    ),
  ).toBeCloseTo(0.5, 1);
  expect(
    outerShare(
      [
        [0.5, 3, 5.5],
        [0.5, 3, 6],
      ],
      box,
    ),
  ).toBe(0.5);
});

it('finds the steep part of a wave at its zero crossings', () => {
  const xs = Array.from({ length: 200 }, (_, i) => (2 * Math.PI * i) / 200);
  const scene = { xs, ts: [0, 1], u: [xs.map(Math.sin), xs.map(Math.sin)] };
  expect(
    steepShare(
      [
        [0, 0],
        [Math.PI, 1],
        [Math.PI / 2, 0],
        [1, 1],
      ],
      scene,
    ),
  ).toBe(0.5);
});
