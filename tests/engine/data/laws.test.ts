import { describe, expect, test } from 'vitest';
import { fitData } from '../../../src/engine/fit/table.ts';
import { readTermsText } from '../../../src/engine/law/typed/terms.ts';
import { dataSpace } from '../../../src/engine/fit/space.ts';
import { evenTimes } from '../../../src/engine/numerics/ode.ts';
import { expectWithin, fixture, measure, missAt } from './make.ts';

describe('with no options', () => {
  // Each law is checked well beyond its data, where an imitation fails.
  test.each([
    ['gompertz', "N' = 0.5*N*log(100/N)", [[1], [50], [200]]],
    ['draining-tank', "h' = -0.1*sqrt(h)", [[0.5], [70]]],
    ['enzyme', "S' = -S/(1+S)", [[0.2], [6]]],
    [
      'quadratic-drag',
      "x' = v; v' = -4*x - 0.1*v*abs(v)",
      [
        [0, 8],
        [0, -8],
        [1, 0],
      ],
    ],
    [
      'dry-friction',
      "x' = v; v' = -4*x - 0.15*sign(v)",
      [
        [0, 8],
        [0, -0.01],
        [0.1, 1],
      ],
    ],
    [
      'gene-switch',
      "tf' = 0.8 - 0.5*tf; mrna' = 2*tf^2/(4+tf^2) - 0.1*mrna",
      [
        [1, 0],
        [30, 5],
      ],
    ],
    [
      'switched-on',
      "m' = 1 + sign(t-3) - 0.7*m",
      [
        [0, 1],
        [0, 4],
        [6, 30],
      ],
    ],
    [
      'forced-duffing',
      "x' = v; v' = x - x^3 - 0.3*v + 0.5*cos(1.2*t)",
      [
        [0, 0, 1],
        [0, 1, 9],
        [1.2, 3, 4],
      ],
    ],
    [
      'wrapped-angle',
      "th' = w; w' = -9.81*sin(th) - 0.1*w",
      [
        [1, 0],
        [-40, 9],
      ],
    ],
    [
      'offset',
      "x' = (x-300)*(1 - 0.5*y); y' = y*(0.3*x - 90.8)",
      [
        [295, 1],
        [315, 9],
      ],
    ],
    ['kelvin-cooling', "x' = 29.3 - 0.1*x", [[250], [420]]],
  ])('%s gives its law', (name, equations, points) => {
    expect(missAt(fitData(fixture(name)).model, equations, points)).toBeLessThan(0.05);
  });

  test('two laws with one solution are both given, and neither is settled', () => {
    const { settled, alternatives } = fitData(fixture('fading-source'));
    const misses = alternatives.map(({ model }) =>
      missAt(model, "m' = 3*exp(-0.4*t) - 1.1*m", [
        [0, 0],
        [4, 2],
      ]),
    );
    expect(settled).toBe(false);
    expect(Math.min(...misses)).toBeLessThan(0.05);
  });

  test('an inner constant gets an interval, and the polynomial answer comes first', () => {
    const partial = [];
    const { parameters } = fitData(fixture('enzyme'), {}, { onPartial: (first) => partial.push(first) });
    expectWithin(parameters.K, 1);
    expect(partial.map(({ settled, parameters: own }) => [settled, own])).toEqual([[false, {}]]);
  });

  test.each([
    ['logistic-map', "x' = 3.8*x - 3.8*x^2", [[0.1], [0.5], [1.5]]],
    ['yearly-stock', "fish' = fish*exp(2.8 - 0.028*fish)", [[10], [40], [400]]],
  ])('%s is recognised as a map', (name, equations, points) => {
    const { advice, settled } = fitData(fixture(name));
    expect([advice, settled]).toEqual([{ map: true }, false]);
    expect(missAt(fitData(fixture(name), advice).model, equations, points)).toBeLessThan(0.05);
  });

  test('a law that is in no family is not settled', () => {
    const table = measure("x' = 0.4 + exp(-(x - 2)^2)", [[0]], evenTimes(100, 0.08), 0.002);
    expect(fitData(table).settled).toBe(false);
  });
});

describe('typed terms', () => {
  test('share their constants between equations', () => {
    const table = fixture('orbit');
    const [x, y, u, v] = table.variables;
    const text = `${x}: ${u}; ${y}: ${v}; ${u}: x/(x^2+y^2)^n; ${v}: y/(x^2+y^2)^n`;
    const { parameters, model } = fitData(table, { terms: readTermsText(text, dataSpace(table)) });
    expect(parameters.n.value).toBeCloseTo(1.5, 1);
    expect(Object.values(model[u])[0]).toBeCloseTo(-1, 1);
  });

  test('are left out with a note where they are undefined', () => {
    const table = measure("x' = -1 - 0.5*x", [[3]], evenTimes(40, 0.2), 0.01);
    const { model, notes } = fitData(table, { terms: { x: ['1', 'x', 'log(x)'] } });
    expect(Object.keys(model.x)).toEqual(['1', 'x']);
    expect(notes.join()).toMatch(/log\(x\) is undefined/);
  });
});

describe('the verdict', () => {
  test.each(['gompertz', 'draining-tank', 'enzyme', 'quadratic-drag', 'dry-friction'])(
    'does not settle on a quadratic for %s',
    (name) => {
      expect(fitData(fixture(name), { degree: 2 }).settled).toBe(false);
    },
  );

  test.each([
    ['stiff', 'a', /slow rate is -0\.33\d, .* 0\.(49|50)/],
    ['fast-absorption', 'g', /slow rate is -0\.(19|2)/],
  ])('bounds the fast rate of %s on one side', (name, variable, slow) => {
    const { settled, intervals, notes } = fitData(fixture(name));
    expect([settled, intervals[variable][variable][0]]).toEqual([false, null]);
    expect(notes.join()).toMatch(slow);
  });

  test.each([
    ['linear-drift', { x: { x: 0.8, 'x^2': -0.008 } }, /ettled/],
    ['process-noise', { x: { y: 1 }, y: { x: -2, y: -0.3 } }, /randomly disturbed/],
  ])('keeps the errors of %s out of the law', (name, truth, cause) => {
    const { intervals, summary } = fitData(fixture(name));
    expect(summary).toMatch(cause);
    for (const [variable, terms] of Object.entries(truth)) {
      expect(Object.keys(intervals[variable])).toEqual(Object.keys(terms));
      for (const [term, [low, high]] of Object.entries(intervals[variable]))
        expectWithin({ low, high }, terms[term]);
    }
  });

  test('does not settle on one variable of an epidemic', () => {
    expect(fitData(fixture('infected-only'), { order: 2 }).settled).toBe(false);
  });
});
