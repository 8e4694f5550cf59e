// Laws with a mode that dies away far faster than the rows are read.
import { describe, expect, test } from 'vitest';
import { fitData, fitInFull } from '../../../src/engine/fit/table.ts';
import { run } from '../../../src/engine/lab/run.ts';
import { predictFrom } from '../../../src/engine/predict/predict.ts';
import { exportModel } from '../../../src/engine/report/export/index.ts';
import { expectModel, expectWithin, fixture, truthOf } from './make.ts';

describe('a stiff law', () => {
  test('is fitted over six decades of time, and exported with an implicit solver', () => {
    const model = "A' = -a*A + b*B; B' = a*A - b*B - c*B";
    const result = fitData(fixture('stiff-fast-equilibrium'), { model });
    Object.entries({ a: 200, b: 100, c: 0.05 }).forEach(([name, truth]) =>
      expectWithin(result.parameters[name], truth),
    );
    expect(result.settled).toBe(true);
    const scriptTo = (to) => exportModel('python', { ...result, simulation: { start: [1, 0], from: 0, to } });
    expect(scriptTo(150)).toContain('method="Radau"');
    expect(scriptTo(0.1)).toContain('method="DOP853"');
  });

  test('is found with no model typed', () => {
    const truth = truthOf("A' = -200*A + 100*B; B' = 200*A - 100.05*B");
    expectModel(fitData(fixture('stiff-fast-equilibrium')), truth, 0.02);
  });

  test('is fitted with constants nine decades apart', () => {
    const model = "A' = -a*A + c*B*C; B' = a*A - c*B*C - b*B^2; C' = b*B^2";
    const { parameters } = fitData(fixture('stiff-three-species'), { model });
    for (const [name, truth] of Object.entries({ a: 0.05, b: 2e7, c: 1.5e4 }))
      expect(parameters[name].value / truth).toBeCloseTo(1, 1);
  });

  test('gives its slow rate, and says that the fast ones are loose', () => {
    const model = "S' = -a*S*(0.05-C) + b*C; C' = a*S*(0.05-C) - (b+c)*C; P' = c*C; C(0) = 0";
    const { parameters, undetermined } = fitData(fixture('stiff-enzyme-even-times'), { model });
    expectWithin(parameters.c, 2);
    expect(undetermined).toEqual(['a', 'b']);
  });

  test('is predicted long after it has come to rest', () => {
    const { times, paths } = predictFrom(fitInFull(fixture('decay'), {}, {}), {
      start: { x: 10 },
      until: 1e6,
    });
    expect(times.at(-1)).toBe(1e6);
    expect(paths.x.mean.at(-1)).toBeCloseTo(0, 9);
  });

  test('can be measured in a lab', () => {
    const equations = "x' = -1e7*(x - y); y' = -0.5*y";
    const { rounds } = run({ equations, dt: 0.5, degree: 1, budget: 30 });
    expect(rounds.flatMap(({ skipped }) => skipped ?? [])).toEqual([]);
    expect(rounds.at(-1).model.y.y).toBeCloseTo(-0.5, 1);
  });

  test('is named as the cause where even implicit steps cannot follow', () => {
    expect(() => fitData(fixture('decay'), { model: "x'' = -1e14*x - k*x'" })).toThrow(
      'too stiff or too fast',
    );
    expect(() => run({ equations: "x' = 1e6*y; y' = -1e6*x", dt: 1, method: 'e-sindy' })).toThrow(
      /^The trajectory became too stiff/,
    );
  });
});
