import { describe, expect, it } from 'vitest';
import { findConservationLaws } from '../../../src/engine/dataset/conservation.ts';
import type { Dataset } from '../../../src/engine/dataset/types.ts';
import { fitData } from '../../../src/engine/fit/table.ts';
import { readTables } from '../../../src/engine/io/tables/read.ts';
import { evenTimes } from '../../../src/engine/numerics/ode.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { printModel } from '../../../src/engine/report/print.ts';
import {
  expectModel,
  expectSettled,
  LORENZ,
  lotkaVolterra,
  LV,
  measure,
  tablesOf,
  tabulate,
  truthOf,
} from './make.ts';

const TRUE_LV = truthOf(LV);

function changed(dataset: Dataset, change: (value: number, column: number, row: number) => number): Dataset {
  const runs = dataset.runs.map(({ times, columns }) => ({
    times,
    columns: columns.map((column, c) => column.map((value, row) => change(value, c, row))),
  }));
  return { ...dataset, runs };
}

function retimed(dataset: Dataset, change: (time: number) => number): Dataset {
  return { ...dataset, runs: dataset.runs.map((run) => ({ ...run, times: run.times.map(change) })) };
}

function withColumn(dataset: Dataset, name: string, valueOf: (x: number) => number): Dataset {
  dataset.variables.push(name);
  for (const { columns } of dataset.runs) columns.push(columns[0].map(valueOf));
  return dataset;
}

describe('units', () => {
  it.each([
    [1000, 1000],
    [0.01, 100],
    [1e-12, 1e20],
  ])('finds the same terms with columns times %d and %d', (a, b) => {
    const result = fitData(changed(lotkaVolterra(), (value, c) => value * [a, b][c]));
    expectSettled(result, { x: { x: 1, 'x*y': -0.5 / b }, y: { y: -1, 'x*y': 0.5 / a } });
  });

  it('finds the same terms with time in milliseconds', () => {
    const result = fitData(retimed(lotkaVolterra(), (time) => 1000 * time));
    expectSettled(result, { x: { x: 1e-3, 'x*y': -5e-4 }, y: { y: -1e-3, 'x*y': 5e-4 } });
  });

  it.each([1900, 1.7e9])('is not troubled by a clock that starts at %d', (origin) => {
    expectSettled(fitData(retimed(lotkaVolterra(), (time) => origin + time)), TRUE_LV);
  });

  it('fits a variable that lies far from zero', () => {
    const cooling = measure("T' = 0.2*(293 - T)", [[296], [291]], evenTimes(200, 0.1), 0.01);
    expectModel(fitData(cooling), { T: { 1: 58.6, T: -0.2 } }, 0.02);
  });

  it('keeps the digits of a slow decay', () => {
    const result = fitData(tabulate(evenTimes(500, 20), { x: (t) => Math.exp(-0.0002 * t) }));
    expectSettled(result, { x: { x: -0.0002 } });
    expect(printModel(result.model, result.intervals)[0]).toMatch(/^x' = -0\.000200+ x$/);
  });
});

describe('columns', () => {
  it('sets a constant column aside', () => {
    const result = fitData(withColumn(lotkaVolterra(), 'c', () => 210));
    expectSettled(result, { ...TRUE_LV, c: {} });
    expect(result.notes).toEqual(['The column "c" is constant at 210, so no term uses it.']);
    expect(result.starts[0].state[2]).toBe(210);
  });

  it('sets aside a column that is constant but for noise', () => {
    const random = new Random(3);
    const result = fitData(withColumn(lotkaVolterra(0.01), 'c', () => 210 + random.normal()));
    expectSettled(result, { ...TRUE_LV, c: {} }, 0.01);
    expect(result.notes.join()).toMatch(/"c" is constant at about 210/);
  });

  it('does not take short runs with four rows to a turn for noise', () => {
    const starts = [
      [1, 0],
      [0, 2],
      [-1, 1],
      [2, 1],
      [0.5, -1],
    ];
    const dataset = measure("x' = y; y' = -x - 0.3*y", starts, evenTimes(10, 1.5), 0.01);
    const { notes, model } = fitData(dataset);
    expect(notes.join()).not.toMatch(/apart from noise/);
    expect(model.x.y).toBeCloseTo(1, 1);
  });

  it('finds a law from short runs whose uneven rows look like noise', () => {
    const cubic = "x' = 2*y^3; y' = -2*x^3";
    const times = Float64Array.of(0, 0.15, 0.3, 0.5, 0.7, 0.9, 1.3, 1.7, 2.1, 2.6);
    const dataset = measure(
      cubic,
      [
        [1.5, 1.5],
        [-1.4, 1.7],
        [1.8, -1],
        [-1.6, -1.2],
        [0.6, 1.7],
      ],
      times,
      0.03,
    );
    expectModel(fitData(dataset, { degree: 3 }), truthOf(cubic), 0.03);
  });

  it.each([1, 2.54])('names a copy, here times %d', (factor) => {
    const result = fitData(withColumn(lotkaVolterra(), 'w', (x) => factor * x));
    expectSettled(result, { ...TRUE_LV, w: { x: factor, 'x*y': -0.5 * factor } });
    expect(result.notes.join()).toMatch(/"w" is a copy of "x"/);
  });

  it.each([0, 0.01])('finds the simplest model under a conservation law, at noise %d', (noise) => {
    const sir = "S' = -0.03*S*I; I' = 0.03*S*I - 0.01*I; R' = 0.01*I";
    const result = fitData(measure(sir, [[0.99, 0.01, 0]], evenTimes(1001, 1), noise));
    expectModel(result, truthOf(sir), 0.01);
    expect(result.notes.join()).toMatch(
      noise ? /conservation law/ : /"S", "I" and "R" obey a conservation law: S \+ I \+ R = 1\./,
    );
  });

  it('keeps a column that is constant in each run but differs between them', () => {
    const decay = "x' = -k*x; k' = 0";
    const starts = [0.5, 1, 2].map((k, i) => [3 - i, k]);
    expectSettled(
      fitData(measure(decay, starts, evenTimes(60, 0.05), 0.01)),
      { x: { 'x*k': -1 }, k: {} },
      0.02,
    );
  });

  it('takes any text as a name', () => {
    const { model } = fitData({ ...lotkaVolterra(), variables: ['__proto__', 'a*b'] });
    expect(Object.entries(model).map(([name, terms]) => [name, ...Object.keys(terms)])).toEqual([
      ['__proto__', '__proto__', '__proto__*a*b'],
      ['a*b', 'a*b', '__proto__*a*b'],
    ]);
  });
});

describe('rows', () => {
  it('fits two runs together', () => {
    const result = fitData(
      measure(
        LV,
        [
          [4, 1],
          [2, 3],
        ],
        evenTimes(1001, 0.01),
      ),
    );
    expectSettled(result, TRUE_LV);
    expect(result.starts.map(({ state }) => state.map((value) => Number(value.toFixed(3))))).toEqual([
      [4, 1],
      [2, 3],
    ]);
  });

  it('fits many short runs', () => {
    const random = new Random(5);
    const starts = Array.from({ length: 12 }, () => [1 + 4 * random.uniform(), 1 + 4 * random.uniform()]);
    expectSettled(fitData(measure(LV, starts, evenTimes(10, 0.2), 0.02)), TRUE_LV, 0.03);
  });

  it('takes a step that changes, jitters or is random', () => {
    const random = new Random(2);
    for (const times of [
      evenTimes(601, 1).map((k) => (k <= 500 ? 0.01 * k : 5 + 0.05 * (k - 500))),
      evenTimes(1001, 0.01).map((time) => time + 0.008 * random.uniform()),
      evenTimes(300, 1)
        .map(() => 10 * random.uniform())
        .sort(),
    ]) {
      expectSettled(fitData(measure(LV, [[4, 1]], times)), TRUE_LV);
    }
  });

  it('fits around missing cells', () => {
    const random = new Random(4);
    expectSettled(
      fitData(changed(lotkaVolterra(), (value) => (random.uniform() < 0.1 ? NaN : value))),
      TRUE_LV,
    );
  });

  it('fits columns that were never measured at the same time', () => {
    const result = fitData(
      changed(lotkaVolterra(0.01), (value, c, row) => (row % 10 === 5 * c ? value : NaN)),
    );
    expectSettled(result, TRUE_LV, 0.01);
  });

  it('starts afresh after a gap, and says so', () => {
    const times = evenTimes(600, 0.01).map((time) => (time < 3 ? time : time + 20));
    const result = fitData(measure(LV, [[4, 1]], times));
    expectSettled(result, TRUE_LV);
    expect(result.notes.join()).toMatch(/a gap/);
  });

  it('leaves out a mistyped value, and says which', () => {
    const result = fitData(
      changed(lotkaVolterra(0.01), (value, c, row) => (c === 1 && row === 300 ? 10 * value : value)),
    );
    expectSettled(result, TRUE_LV, 0.01);
    expect(result.notes.join()).toMatch(/outlier.*"y" at time 3\./);
  });

  it.each([
    [[60, 61], -999],
    [[60, 61, 62, 150], -9999],
    [[0, 1, 198, 199], 9999],
    [[20, 21, 22, 23, 24], 0],
    [[30, 31, 50, 53, 70, 90, 91, 110, 130, 133, 150, 170, 190], -999],
  ])('leaves out rows %j that read %d', (rows, code) => {
    const decay = measure("c' = -0.15*c", [[100]], evenTimes(200, 0.1), 0.01);
    const result = fitData(changed(decay, (value, _, row) => (rows.includes(row) ? code : value)));
    expectSettled(result, { c: { c: -0.15 } }, 0.01);
    expect(result.notes.join()).toMatch(`"c" at time ${rows[1] / 10}`);
  });

  it('does not take a column with a few wild values for noise', () => {
    const result = fitData(
      changed(lotkaVolterra(0.01), (value, c, row) => (c === 1 && row === 300 ? -9999 : value)),
    );
    expectSettled(result, TRUE_LV, 0.01);
  });

  it('fits rounded values', () => {
    expectSettled(fitData(changed(lotkaVolterra(), (value) => Number(value.toFixed(1)))), TRUE_LV, 0.01);
    expectSettled(fitData(changed(lotkaVolterra(), (value) => Number(value.toPrecision(3)))), TRUE_LV);
    const decay = tabulate(evenTimes(1000, 0.01), { x: (t) => Number(Math.exp(-t).toFixed(2)) });
    expectModel(fitData(decay), { x: { x: -1 } }, 0.01);
  });

  it('weighs noise that grows with the value', () => {
    const random = new Random(6);
    const result = fitData(changed(lotkaVolterra(), (value) => value * (1 + 0.05 * random.normal())));
    expectSettled(result, TRUE_LV, 0.02);
    expect(result.notes.join()).toMatch(/grows with the value/);
  });

  it('finds Lorenz from rows 0.1 apart', () => {
    expectSettled(fitData(measure(LORENZ, [[-8, 8, 27]], evenTimes(201, 0.1))), truthOf(LORENZ));
  });

  it('finds a model whose bursts have hardly three rows to a turn', () => {
    const equations = "x' = 0.06*x + x*y; y' = 3*z - x^2 - 2*y*z - 5*z^2; z' = 2*y^2 + 5*y*z - 3*y - 0.012*z";
    const dataset = measure(equations, [[0.03, 0.2, 0.44]], evenTimes(220, 0.9), 0.01);
    expectModel(fitData(dataset), truthOf(equations), 0.05);
  });
});

describe('libraries', () => {
  it('prefers the plain terms on a circle', () => {
    const circle = tabulate(evenTimes(1001, 0.01), { x: Math.cos, y: Math.sin });
    expectModel(fitData(circle, { degree: 3 }), { x: { y: -1 }, y: { x: 1 } });
  });

  it.each([0, 0.05])('says that Van der Pol needs degree 3, at noise %d', (noise) => {
    const equations = "x' = y; y' = 2*(1 - x^2)*y - x";
    const dataset = measure(equations, [[2, 0]], evenTimes(1001, 0.02), noise);
    const result = fitData(dataset, { degree: 2 });
    expect(result).toMatchObject({ settled: false, verdict: 'library-short', advice: { degree: 3 } });
    expect(result.notes[0]).toMatch(/library lacks.*degree 3/);
    expectSettled(fitData(dataset, result.advice), truthOf(equations), 0.03);
  });

  it('points a lone oscillation to order 2', () => {
    const dataset = tabulate(evenTimes(1001, 0.01), { x: (t) => Math.cos(2 * t) });
    const result = fitData(dataset);
    expect(result).toMatchObject({ settled: false, advice: { order: 2 } });
    expect(result.summary).toMatch(/second-order/);
    const second = fitData(dataset, { order: 2 });
    expectModel(second, { x: { "x'": 1 }, "x'": { x: -4 } });
    // One orbit keeps 4x² + x'² constant, so any multiple of that could hide in the law.
    expect(second.summary).toMatch(/other terms cancel each other/);
    expect(second.model.x["x'"]).toBe(1);
  });

  it('finds a pendulum from its angle alone', () => {
    const dataset = measure("x' = v; v' = -9*sin(x) - 0.2*v", [[2.8, 0]], evenTimes(600, 0.025), 0.02);
    dataset.variables.pop();
    dataset.runs[0].columns.pop();
    const result = fitData(dataset, { order: 2, trig: true });
    expectSettled(result, { x: { "x'": 1 }, "x'": { "x'": -0.2, 'sin(x)': -9 } }, 0.02);
  });

  it.each([
    [0.2, 0.1, 0.02],
    [0.05, 0.1, 0.01],
    [0.2, 0.2, 0.02],
  ])('keeps a damping of %d, with rows %d apart and noise %d', (damping, step, noise) => {
    const dataset = measure(`x' = v; v' = -9.8*x - ${damping}*v`, [[1, 0]], evenTimes(200, step), noise);
    dataset.variables.pop();
    dataset.runs[0].columns.pop();
    expectSettled(
      fitData(dataset, { order: 2 }),
      { x: { "x'": 1 }, "x'": { x: -9.8, "x'": -damping } },
      0.03,
    );
  });

  it.each([
    [0, 1],
    [2, 5],
  ])('offers no power or sine of an input that is only ever %d or %d', (off, on) => {
    const random = new Random(8);
    const u = (t: number) => (Math.floor(t / 4 + 1e-9) % 2 ? on : off);
    let state = 20;
    const x = (t: number) => {
      const [now, rest] = [state, 20 + 10 * u(t)];
      state = rest + (state - rest) * Math.exp(-0.05);
      return now + 0.05 * random.normal();
    };
    const result = fitData(tabulate(evenTimes(200, 0.1), { x, u }, 1), { degree: 3, trig: true });
    expectSettled(result, { x: { 1: 10, x: -0.5, u: 5 } }, 0.02);
    expect(Object.keys(result.inclusion.x).join()).not.toMatch(/u\^|\(u\)/);
  });

  it('does not advise a library under which the noise swamps the signal', () => {
    const decay = measure("c' = -0.15*c", [[100]], evenTimes(200, 0.1));
    // Too long a burst to be left out as outliers.
    decay.runs[0].columns[0].fill(-999, 60, 68);
    const { advice, settled } = fitData(decay, { degree: 2 });
    expect([advice, settled]).toEqual([undefined, false]);
  });

  it('blames the fit, not the count of rows, when hours and minutes are read as decimals', () => {
    const decay = tabulate(evenTimes(30, 1), { N: (k) => 100 * Math.exp(-k / 12) });
    const { summary } = fitData(
      retimed(decay, (k) => Math.floor(k / 6) + (k % 6) / 10),
      { degree: 2 },
    );
    expect(summary).toMatch(
      /^Not settled\. (The model fits|None of the terms|The library lacks|The system seems)/,
    );
    expect(summary).not.toMatch(/too few/);
  });

  it('uses a smooth input', () => {
    const x = (t: number) => (2 * Math.sin(3 * t) - 3 * Math.cos(3 * t)) / 13 + Math.exp(-2 * t);
    const dataset = tabulate(evenTimes(1001, 0.01), { x, u: (t) => Math.sin(3 * t) }, 1);
    expectSettled(fitData(dataset), { x: { x: -2, u: 1 } });
  });

  it('holds a switched input between rows', () => {
    const level = (t: number) => [0, 1, -2, 0.5, 3][Math.floor(t / 2 + 1e-9) % 5];
    let state = 1;
    const x = (t: number) => {
      const now = state;
      state = level(t) / 2 + (state - level(t) / 2) * Math.exp(-0.1);
      return now;
    };
    expectSettled(fitData(tabulate(evenTimes(200, 0.05), { x, u: level }, 1)), { x: { x: -2, u: 1 } });
  });

  it('keeps to the allowed terms, and says when they are too few', () => {
    expectSettled(fitData(lotkaVolterra(0.01), { terms: { x: ['x', 'x*y', 'y^2'] } }), TRUE_LV, 0.01);
    const result = fitData(lotkaVolterra(0.01), { terms: { x: ['1', 'y'] } });
    expect(['1', 'y']).toEqual(expect.arrayContaining(Object.keys(result.model.x)));
    expect(result).toMatchObject({ settled: false, advice: { terms: {} } });
  });

  it('stops a simulation that blows up, and says when', () => {
    const result = fitData(tabulate(evenTimes(91, 0.01), { x: (t) => 1 / (1 - t) }), {}, { drawing: true });
    expectModel(result, { x: { 'x^2': 1 } });
    expect(result.drawing![0].free.stop.time).toBeCloseTo(1, 3);
    expect(result.notes.join()).toMatch(/blows up at time 1,/);
  });
});

describe('nothing to find', () => {
  it.each([8, 30, 1000])('does not settle on %d rows of noise', (rows) => {
    const random = new Random(rows);
    const result = fitData(
      tabulate(evenTimes(rows, 0.1), { x: () => random.normal(), y: () => 5 + random.normal() }),
    );
    expect(result.settled).toBe(false);
    if (rows > 8) expect(result.verdict).toBe('no-signal');
  });

  it('does not settle on a random walk', () => {
    const random = new Random(9);
    let x = 0;
    expect(fitData(tabulate(evenTimes(500, 1), { x: () => (x += random.normal()) })).settled).toBe(false);
  });

  it('says when nothing changes', () => {
    const result = fitData(tabulate(evenTimes(20, 1), { x: () => 3, y: () => 0 }));
    expect(result).toMatchObject({ model: { x: {}, y: {} }, verdict: 'no-signal' });
  });

  it('refuses three rows', () => {
    expect(() => fitData(measure(LV, [[4, 1]], evenTimes(3, 0.1)))).toThrow(/too few rows/);
  });
});

describe('a wide table', () => {
  const read = (options = {}) => readTables(tablesOf('many-variables-chain'), options).dataset;

  it('is too wide to search, but a typed model may use any few of its columns', () => {
    expect(() => fitData(read())).toThrow('10 variables, and the limit is 8');
    const { model, explained } = fitData(read(), { model: "c1' = -a*c1; c2' = a*c1 - b*c2" });
    expect(Object.keys(model)).toEqual(['c1', 'c2']);
    expect(explained.c2).toBeGreaterThan(0.999);
  });

  it.each([0, 1, 2])('has no conservation law in the eight smooth columns from number %d', (first) => {
    const columns = Array.from({ length: 8 }, (_, c) => `c${first + c + 1}`);
    expect(findConservationLaws(read({ columns }), Array(8).fill(0.01))).toEqual([]);
  });
});
