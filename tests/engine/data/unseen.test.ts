// What a table does not show: a delay, a hidden variable, or that a column was set by hand.
import { describe, expect, test } from 'vitest';
import { SAMPLES } from '../../../src/engine/fit/samples.ts';
import { fitData, fitInFull } from '../../../src/engine/fit/table.ts';
import { readTables } from '../../../src/engine/io/tables/read.ts';
import { run } from '../../../src/engine/lab/run.ts';
import { evenTimes } from '../../../src/engine/numerics/ode.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { predictData } from '../../../src/engine/predict/predict.ts';
import { testOn } from '../../../src/engine/predict/test.ts';
import { exportModel } from '../../../src/engine/report/export/index.ts';
import { shapeOf } from '../../../src/engine/report/print.ts';
import { asTypedSystem } from '../../../src/engine/systems/typedText.ts';
import { expectWithin, fixture, measure, tablesOf, tabulate } from './make.ts';

const shapesIn = (terms) => Object.keys(terms).map((key) => shapeOf(key));
const driven = () => readTables(tablesOf('delay-input-dead-time'), { inputs: ['valve'] }).dataset;

/** x′ = −x(t − 1) after a past of 1, by the method of steps in closed form. */
function delayedDecay(time) {
  let [total, factorial] = [0, 1];
  for (let k = 0; k <= time + 1; factorial *= ++k) total += ((-1) ** k * (time - k + 1) ** k) / factorial;
  return total;
}

describe('a delay', () => {
  test('of an input is found', () => {
    const { model, parameters, settled } = fitData(driven());
    expect([shapesIn(model.level), settled]).toEqual([['level', 'valve(t-κ1)'], true]);
    expect(Object.values(model.level).map((value) => 12 * value)).toEqual([
      expect.closeTo(-1, 1),
      expect.closeTo(2, 1),
    ]);
    expectWithin(parameters.d, 5);
  });

  test('of a variable is found, and its simulation follows the data', () => {
    const { model, parameters, explained } = fitData(fixture('delay-logistic'));
    expect(shapesIn(model.N)).toEqual(['N', 'N*N(t-κ1)']);
    expect(model.N.N).toBeCloseTo(0.6, 2);
    expectWithin(parameters.d, 2.2);
    expect(explained.N).toBeGreaterThan(0.999);
  });

  test('is found in a table that begins in mid-swing', () => {
    // Hutchinson's equation by Euler's method, a thousand steps to the delay of 2.
    const path = [3];
    for (let k = 0; k < 25_000; k++)
      path.push(path[k] * (1 + 0.002 * 0.9 * (1 - path[Math.max(0, k - 1000)] / 20)));
    const random = new Random(1, 'noise');
    const N = (time) => path[Math.round(500 * (time + 15))] + 0.1 * random.normal();
    const { model, parameters } = fitData(tabulate(evenTimes(120, 0.25), { N }));
    expect(shapesIn(model.N)).toEqual(['N', 'N*N(t-κ1)']);
    expect(parameters.d.value).toBeCloseTo(2, 1);
  });

  test('can be typed, in a model or in a term', () => {
    const { parameters } = fitData(driven(), { model: "level' = (gain*valve(t - lag) - level)/tau" });
    for (const [name, truth] of Object.entries({ gain: 2, lag: 5, tau: 12 }))
      expect(parameters[name].value / truth).toBeCloseTo(1, 1);
    expectWithin(fitData(fixture('delay-logistic'), { terms: { N: ['N', 'N*N(t-d)'] } }).parameters.d, 2.2);
  });

  test('is predicted as its closed form says, and exported with its past', () => {
    const dataset = tabulate(evenTimes(120, 0.05), { x: delayedDecay });
    const shares: number[] = [];
    const onProgress = (share, stage) => stage === 'Predicting' && shares.push(share);
    const predicted = predictData(
      dataset,
      { model: "x' = -k*x(t - 1)" },
      { start: { x: 2 }, until: 8 },
      { onProgress },
    );
    expect([shares[0], shares.at(-1)]).toEqual([0, expect.closeTo(1, 1)]);
    predicted.times.forEach((time, k) =>
      expect(predicted.paths.x.mean[k]).toBeCloseTo(2 * delayedDecay(time), 2),
    );
    expect(exportModel('python', predicted)).toContain('* past(t - 1)[0],');
    expect(exportModel('latex', predicted)).toContain('x(t - 1)');
    expect(() => asTypedSystem(predicted, new Map())).toThrow('it has a delay');
  });

  test.each([
    ["level' = -k*level(t - 300)", /delay of 300 is longer than the data, whose longest run lasts 239/],
    ["level' = -k*level(t - d); d > 500", /longer than the data/],
    ["level' = -k(t - 3)", /only a measured variable or an input can be delayed/],
    ["level' = -level(t - level)", /must be a positive number or a constant/],
  ])('that cannot be fitted is refused: %s', (model, cause) => {
    expect(() => fitData(driven(), { model })).toThrow(cause);
  });

  test('that is longer than the data is refused in a term too', () => {
    expect(() => fitData(driven(), { terms: { level: ['level', 'valve(t-300)'] } })).toThrow(
      /longer than the data/,
    );
  });

  test('limits how far a prediction goes', () => {
    const dataset = tabulate(evenTimes(120, 0.05), { x: delayedDecay });
    expect(() =>
      predictData(dataset, { model: "x' = -k*x(t - 1)" }, { start: { x: 2 }, until: 1e6 }),
    ).toThrow(/predicted for a time of 10000 at most/);
  });

  test('is exported with the measured past of a test record', () => {
    const from = (start) => tabulate(evenTimes(120, 0.05), { x: (t) => delayedDecay(start + t) });
    const fitted = fitInFull(from(0), { model: "x' = -k*x(t - 1)" }, {});
    const { simulation } = testOn(fitted, { name: 'later', dataset: from(1.5) });
    const { times, states } = simulation.before!;
    expect([times[0], times.at(-1)]).toEqual([-1, 0]);
    times.forEach((time, k) =>
      expect(states[k][0]).toBeCloseTo(delayedDecay(1.5 + simulation.from + time), 3),
    );
    expect(exportModel('python', { ...fitted.result, simulation })).toContain(`[-1, ${states[0][0]}],`);
  });

  test('is refused in a lab', () => {
    expect(() => run({ equations: "x' = -x(t - 1)" })).toThrow(/only in a model that is fitted to a table/);
  });
});

test('a column that steps between levels is an input, unless it is asked for', () => {
  const { model, advice, notes } = fitData(fixture('delay-input-dead-time'));
  expect([Object.keys(model), advice]).toEqual([['level'], { inputs: ['valve'] }]);
  expect(notes.join()).toMatch(/"valve" only jumps between a few levels/);
  const rounded = tabulate(evenTimes(400, 0.01), {
    x: (t) => Math.exp(-t),
    y: (t) => Math.round(20 * Math.exp(-t / 2)),
  });
  expect(Object.keys(fitData(rounded).model)).toEqual(['x', 'y']);
});

describe('a hidden variable', () => {
  /** Only the last variable is read. */
  function lastOf(equations, starts, times) {
    const { variables, runs } = measure(equations, starts, times);
    const random = new Random(1);
    const noisy = (column) => column.map((value) => value + 0.003 * random.normal());
    return {
      variables: variables.slice(-1),
      inputs: [],
      runs: runs.map(({ times, columns }) => ({ times, columns: [noisy(columns.at(-1))] })),
    };
  }

  test.each([
    [
      "h' = h - h^2; y' = 0.7*(h - y)",
      [
        [0.05, 0.6],
        [2, 0.1],
        [0.3, 1.5],
      ],
      0.7,
    ],
    [
      "h' = -1.5*h; y' = 1.5*h - 0.2*y",
      [
        [2, 0],
        [0.5, 0.3],
        [1, 1],
      ],
      0.2,
    ],
  ])('in %s is offered as a model that fits to the noise', (equations, starts, rate) => {
    const dataset = lastOf(equations, starts, evenTimes(60, 0.2));
    const { advice, summary } = fitData(dataset);
    expect(summary).toMatch(/cannot give the scale/);
    const { rmse, parameters } = fitData(dataset, advice);
    expect(rmse.y).toBeLessThan(0.004);
    expect(Object.values(parameters).some(({ low, high }) => low! < rate && rate < high!)).toBe(true);
  });

  test('is not offered where it would fit no better', () => {
    const { verdict, advice } = fitData(readTables([SAMPLES['lynx-hare'].table()]).dataset);
    expect([verdict, advice]).toEqual(['approximate', undefined]);
  });
});
