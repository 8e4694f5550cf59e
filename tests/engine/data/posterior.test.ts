// What one posterior must get right: the law, and how sure it is.
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { dataSpace } from '../../../src/engine/fit/space.ts';
import { fitData } from '../../../src/engine/fit/table.ts';
import { readTables } from '../../../src/engine/io/tables/read.ts';
import { run } from '../../../src/engine/lab/run.ts';
import { readTermsText } from '../../../src/engine/law/typed/terms.ts';
import { evenTimes } from '../../../src/engine/numerics/ode.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { exportModel } from '../../../src/engine/report/export/index.ts';
import {
  expectModel,
  expectSettled,
  expectWithin,
  fixture,
  measure,
  missAt,
  tablesOf,
  truthOf,
} from './make.ts';

/** A chain of hidden compartments that empties into a measured one. */
function chain(links: number, isBounded: boolean): string {
  const places = Array.from({ length: links }, (_, i) => i + 1);
  return [
    ...places.map((i) => `x${i}' = ${i > 1 ? `k${i - 1}*x${i - 1} ` : ''}- k${i}*x${i}`),
    `c' = k${links}*x${links} - ke*c`,
    ...places.slice(1).map((i) => `x${i}(0) = 0`),
    ...(isBounded ? [...places, 'e'].map((i) => `k${i} > 0`) : []),
  ].join('; ');
}

describe('the search', () => {
  test.each([undefined, 'x: x, x^2, x*y/(K+x); y: y, x*y/(K+x)'])(
    'finds a saturation that two equations share, with the terms %s',
    (text) => {
      const dataset = fixture('holling');
      const terms = text && readTermsText(text, dataSpace(dataset));
      const { model, settled, alternatives, inclusion } = fitData(dataset, { terms });
      const truth = "x' = x - 0.2*x^2 - 1.2*x*y/(1+x); y' = -0.4*y + 0.8*x*y/(1+x)";
      const points = [0.1, 1, 5].flatMap((x) => [0.3, 3].map((y) => [x, y]));
      expect(missAt(model, truth, points)).toBeLessThan(0.05);
      expect(Object.values(model).map((terms) => Object.keys(terms).length)).toEqual([3, 2]);
      // No rival is listed that the data rule out, and the term chart has the saturation once.
      expect(settled).toBe(true);
      for (const rival of alternatives) expect(missAt(rival.model, truth, points)).toBeLessThan(0.1);
      expect(Object.keys(inclusion.x).filter((term) => /^(x\*)?y\/\([\d.]+\+x\)$/.test(term))).toHaveLength(
        1,
      );
    },
  );

  test('finds a forcing, and then asks for no other kind of law', () => {
    const { model, advice, verdict } = fitData(fixture('forced-1', 'forced-2'));
    const points = [0, 2, 7].map((time) => [1, time]);
    expect(missAt(model, "x' = -0.5*x + cos(1.3*t)", points)).toBeLessThan(0.05);
    expect([advice, verdict]).toEqual([undefined, 'settled']);
  });

  test('does not put independent noise down to a sensor', () => {
    expectSettled(fitData(fixture('iid-1', 'iid-2')), truthOf("x' = x - 0.5*x^2"), 0.05);
  });

  test('adds no wave to a plain decay', () => {
    const { dataset } = readTables(tablesOf('false-wave'), { columns: ['x', 'k'] });
    expect(fitData(dataset).model.x).toEqual({ 'x*k': expect.closeTo(-1, 1) });
  });

  test('fits a chain of four hidden compartments to its noise', () => {
    const { explained, summary } = fitData(fixture('chain4'), { model: chain(4, false) });
    expect(explained.c).toBeGreaterThan(0.99);
    expect(summary).not.toMatch(/pattern|missing/);
  });

  test('finds the optimum near the truth in daily counts', () => {
    const model = "S' = -b*S*I/N; I' = b*S*I/N - g*I; N = 10000; S(0) = N - I0; I(0) = I0; cases = b*S*I/N";
    const { parameters } = fitData(fixture('counts-daily-poisson'), { model });
    expect(parameters.b.value).toBeCloseTo(0.5, 1);
    expect(parameters.g.value).toBeCloseTo(0.2, 1);
  });

  test('gives each of 300 runs its own constant', () => {
    const random = new Random(5);
    const rates = Array.from({ length: 300 }, () => 0.5 + random.uniform());
    const runs = rates.flatMap((k, n) => measure(`x' = -${k}*x`, [[3]], evenTimes(12, 0.25), 0.01, n).runs);
    const shares = [];
    const { parameters } = fitData(
      { variables: ['x'], inputs: [], runs },
      { model: "x' = -k*x", perRun: ['k'] },
      { onProgress: (share) => shares.push(share) },
    );
    const found = Object.entries(parameters).filter(([name]) => name.startsWith('k'));
    const held = found.filter(([, { low, high }], n) => low < rates[n] && rates[n] < high);
    expect(found).toHaveLength(300);
    expect(held.length / 300).toBeGreaterThan(0.9);
    expect(new Set(shares).size).toBeGreaterThan(3);
  });
});

describe('the verdict', () => {
  test('stays open between two rates that can be swapped, and gives both', () => {
    const model = "gut' = -ka*gut; c' = ka*gut - ke*c";
    const { settled, probability, parameters } = fitData(fixture('swapped-rates-oral'), { model });
    expect(settled).toBe(false);
    expect(probability).toBeLessThan(0.9);
    for (const name of ['ka', 'ke']) for (const rate of [0.2, 1.5]) expectWithin(parameters[name], rate);
  });

  test('is in doubt where a sensor wanders', () => {
    expect(fitData(fixture('wandering-sensor')).probability).toBeLessThan(0.9);
  });

  test('does not settle on diffusion alone, where a reaction is faint', () => {
    const { settled, score } = run({ equations: 'u_t = 0.2*u_xx + u*(1-u)', range: { x: [0, 1] } }).rounds.at(
      -1,
    );
    expect(settled && !score.exact).toBe(false);
  });

  test('does not settle on runs in which nothing moves', () => {
    expect(run({ equations: "x' = 0", range: { x: [1, 2] }, budget: 60 }).rounds.at(-1).settled).toBe(false);
  });

  test.each(['hopf', 'logistic', 'sir', 'rossler', 'lorenz'])(
    'settles %s at its own noise, and rightly',
    (system) => {
      const rounds = [1, 2, 3, 4, 5, 6].map((seed) => run({ system, seed }).rounds.at(-1));
      const settled = rounds.filter((round) => round.settled);
      expect(settled.length).toBeGreaterThanOrEqual(3);
      expect(settled.flatMap(({ score }) => score.spurious)).toEqual([]);
    },
  );

  test('agrees with the term chart and the rivals, in every round', () => {
    const rounds = ['hopf', 'sir', 'enzyme'].flatMap((system) => run({ system, budget: 60 }).rounds);
    for (const { model, inclusion, probability, settled, alternatives } of rounds) {
      expect(alternatives[0].model).toEqual(model);
      if (settled) expect(probability).toBeGreaterThanOrEqual(0.95);
      // A law cannot be more probable than one of its terms.
      for (const [variable, terms] of Object.entries(model))
        for (const term of Object.keys(terms))
          expect(inclusion[variable][term]).toBeGreaterThan(probability - 1e-9);
    }
  });
});

describe('one law behind every output', () => {
  function expectAgreement(result, equations: string) {
    const { model, parameters } = result;
    const stated = Object.entries(parameters).filter(([name]) => !name.includes('('));
    const typed = [...stated.map(([name, { value }]) => `${name} = ${value}`), equations].join('; ');
    expectModel(result, truthOf(typed), 1e-9);
    for (const [, { value, low, high }] of stated) expectWithin({ low, high }, value);
    const cells = Papa.parse(exportModel('csv', result)).data.flat();
    expect(JSON.parse(exportModel('json', result)).model).toEqual(model);
    for (const value of Object.values(model).flatMap(Object.values)) {
      expect(cells).toContain(String(value));
      expect(exportModel('python', result)).toContain(String(Math.abs(value)));
    }
  }

  test('holds for any rates and bounds, even bounds that shut out the truth', () => {
    const rate = fc.integer({ min: 2, max: 20 }).map((tenths) => tenths / 10);
    fc.assert(
      fc.property(rate, rate, rate, fc.nat(), (a, b, least, seed) => {
        const equations = "x' = -a*x; y' = a*x - b*y";
        const dataset = measure(`a = ${a}; b = ${b}; ${equations}`, [[3, 0]], evenTimes(25, 0.2), 0.03, seed);
        const result = fitData(dataset, { model: `${equations}; ${least} < a < ${least + 0.5}; b > 0` });
        expectAgreement(result, equations);
        const { value, low, high } = result.parameters.a;
        for (const each of [value, low, high]) expectWithin({ low: least, high: least + 0.5 }, each);
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  test('holds where the data cannot tell the constants apart', () => {
    const result = fitData(fixture('chain6'), { model: chain(6, true) });
    expectAgreement(result, chain(6, false).replace(/; x\d\(0\) = 0/g, ''));
    expect(
      Object.entries(result.parameters).filter(([name, { value }]) => name[0] === 'k' && value <= 0),
    ).toEqual([]);
  });
});
