// Fields whose sources or coefficients vary in space.
import { describe, expect, it } from 'vitest';
import { parseExpression } from '../../../src/engine/expression/parse.ts';
import { valueAt } from '../../../src/engine/expression/tape.ts';
import { exportModel, fitField, readField } from '../../../src/engine/index.ts';
import { expectWithin, tablesOf } from '../data/make.ts';
import { bump, diffused, noisy, spaced } from './make.ts';

const { field: rod } = readField(tablesOf('field-source-in-space'));

/** A noisy field under a law of x, u, u_x and u_xx. */
function fieldUnder(law, noise) {
  const start = (x) => [
    bump(1, x - 3, 0.7, 0) + bump(0.6, x - 7, 0.5, 0) + 0.2 * Math.cos(0.6 * Math.PI * x),
  ];
  const axes = [spaced(0, 5, 50), spaced(0, 10, 110)];
  return noisy(
    diffused(axes, start, ([u], [uxx], [ux], x) => [law(x, u, ux, uxx)], 8),
    noise,
  );
}

/** The found rate is the law's to within a share of its largest value, whichever symbol is large. */
function expectLaw({ model }, law, share) {
  const points = [1, 3, 5, 5.5, 7, 9].flatMap((x) => [
    [x, 0, 0, 0],
    [x, 1, 0, 0],
    [x, 0, 1, 0],
    [x, 0, 0, 3],
  ]);
  const misses = points.map((point) => {
    const values = new Map(['x', 'u', 'u_x', 'u_xx'].map((name, i) => [name, point[i]]));
    const parts = Object.entries(model.u).map(
      ([term, size]) => size * valueAt(parseExpression(term), values),
    );
    return Math.abs(parts.reduce((a, b) => a + b) - law(...point));
  });
  expect(Math.max(...misses)).toBeLessThan(
    share * Math.max(...points.map((point) => Math.abs(law(...point)))),
  );
}

describe('a source that varies in space', () => {
  const result = fitField(rod, {}, { drawing: true });

  it('is found with its wavenumber', () => {
    expect(Object.keys(result.model.u)).toEqual(['u_xx', expect.stringMatching(/^sin\(0\.628\d*\*x\)$/)]);
    expectLaw(result, (x, _u, _ux, uxx) => 0.1 * uxx + 0.2 * Math.sin((Math.PI * x) / 5), 0.01);
    expectWithin(result.parameters.k, Math.PI / 5);
    expect(result.settled).toBe(true);
    expect(result.resolution.u).toBeLessThan(0.1);
  });

  it('is in the simulation and the exports', () => {
    const { measured, simulated, note } = result.drawing;
    expect(Math.max(...measured[0].map((value, i) => Math.abs(value - simulated[0][i])))).toBeLessThan(0.03);
    expect(note).toBeUndefined();
    expect(exportModel('python', result)).toMatch(
      /x = np\.meshgrid\(\*axes, indexing="ij"\)\[0\][^]*np\.sin\(0\.628\d* \* x\)/,
    );
    expect(exportModel('latex', result)).toMatch(/\\sin\(0\.628\d\\,x\)/);
  });

  it('is what a chosen library lacks', () => {
    expect(fitField(rod, { degree: 2 })).toMatchObject({
      verdict: 'library-short',
      advice: { automatic: true },
    });
  });

  it('gives no ill-posed law of the second order', () => {
    const { model, settled } = fitField(rod, { order: 2, degree: 1 });
    expect(model["u'"].u_xxxx ?? 0).toBeLessThanOrEqual(0);
    expect(settled).toBe(false);
  });

  it.each(['sin(2*pi*x/10)', 'sin(2*pi*x/L)', 'cos(w*x + p)'])('can be typed as %s', (term) => {
    const typed = fitField(rod, { terms: { u: ['u_xx', term] } });
    expectLaw(typed, (x, _u, _ux, uxx) => 0.1 * uxx + 0.2 * Math.sin((Math.PI * x) / 5), 0.01);
    expect(typed.settled).toBe(true);
  });

  it.each([
    ['sign(x - 5)*u_xx', /must be smooth/],
    ['sin(x*u)', /no term "sin\(x\*u\)"/],
    ['x*t', /no term/],
  ])('cannot be typed as %s', (term, message) => {
    expect(() => fitField(rod, { terms: { u: [term] } })).toThrow(message);
  });
});

it('does not take a heater in kelvin for a rate of growth', () => {
  const field = fieldUnder((x, _u, _ux, uxx) => 0.1 * uxx + bump(0.5, x - 5.5, 0.6, 0), 0.01);
  const { model } = fitField({ ...field, values: [field.values[0].map((value) => value + 293)] });
  expect(Object.keys(model.u)).toEqual(['u_xx', expect.stringMatching(/^exp/)]);
});

it('keeps a typed profile on show when the listed terms fall short', () => {
  const field = fieldUnder((x, u, _ux, uxx) => 0.1 * uxx - 0.2 * u + bump(0.5, x - 5.5, 0.6, 0), 0.02);
  const { verdict, parameters } = fitField(field, { terms: { u: ['u_xx', 'exp(-(x-c)^2/w)'] } });
  expect([verdict, Object.keys(parameters)]).toEqual(['library-short', ['c', 'w']]);
  expectWithin(parameters.c, 5.5);
});

it.each([0, 0.01])('finds a source with sharp edges, and nothing more, at noise %d', (noise) => {
  const law = (x, _u, _ux, uxx) => 0.1 * uxx + (x > 4 && x < 6 ? 0.3 : 0);
  const result = fitField(fieldUnder(law, noise));
  expect(Object.keys(result.model.u)).toEqual([
    'u_xx',
    ...Array(2).fill(expect.stringMatching(/^tanh[^u]*$/)),
  ]);
  expectLaw(result, law, 0.02);
});

it.each([
  ['a diffusivity inside its flux', (x, _u, ux, uxx) => (0.05 + 0.02 * x) * uxx + 0.02 * ux],
  ['a speed', (x, _u, ux, uxx) => 0.05 * uxx - (0.5 + 0.3 * Math.sin(0.6 * x)) * ux],
  ['a heater', (x, u, _ux, uxx) => 0.1 * uxx - 0.2 * u + bump(0.5, x - 5.5, 0.6, 0)],
  ['a source and a diffusivity', (x, _u, _ux, uxx) => (0.05 + 0.02 * x) * uxx + bump(0.3, x - 5.5, 0.6, 0)],
  ['two heaters', (x, _u, _ux, uxx) => 0.1 * uxx + bump(0.5, x - 2.5, 0.4, 0) - bump(0.3, x - 7.5, 0.7, 0)],
  ['nothing, where nothing varies', (_x, u, _ux, uxx) => 0.1 * uxx + 0.3 * u * (1 - u)],
])('finds %s through much noise', (_, law) => {
  const result = fitField(fieldUnder(law, 0.1));
  expectLaw(result, law, 0.08);
  expect(Object.keys(result.model.u)).toHaveLength(3);
});
