import { describe, expect, test } from 'vitest';
import { exportModel } from '../../../src/engine/report/export/index.ts';
import { resolveSettings, spaceOf } from '../../../src/engine/settings/resolve.ts';
import { lawScorer } from '../../../src/engine/lab/lawScore.ts';
import { run } from '../../../src/engine/lab/run.ts';
import { parseSystem } from '../../../src/engine/systems/typed.ts';
import { recordRun } from '../../../src/engine/study/record.ts';

function score(rate, found) {
  const equations = `x' = ${rate}`;
  const space = spaceOf(resolveSettings({ equations }));
  return lawScorer(space, parseSystem(equations).truth, [[0.1, 4]], 5)({ x: found });
}

describe('a law is scored whatever its spelling', () => {
  test('a fitted constant does not make a term wrong', () => {
    const key = 'x/(0.83123456789+x)';
    expect(score('-3*x/(2*x + 1.6)', { [key]: -1.52 })).toMatchObject({
      exact: true,
      truth: { x: { [key]: expect.closeTo(-1.5, 6) } },
    });
  });

  test('a steep exponential is recognised from a rough fit, with or without a term that changes no rate', () => {
    const found = { x: -1, 'exp(7.1234567891*x)': -2e-11 };
    expect(score('-x - 1e-9*exp(6*x)', found).exact).toBe(true);
    expect(score('-x - 1e-9*exp(6*x) + 1e-9', found).exact).toBe(true);
    expect(score('-x - 1e-9*exp(6*x) + 1e-4', found).missing).toEqual([['x', '1']]);
  });

  test('repression is a constant less a Hill curve', () => {
    const found = { 1: 2.9, x: -1, 'x^2/(1.0312345678^2+x^2)': -3.1 };
    expect(score('3/(1 + x^2) - x', found).exact).toBe(true);
  });

  test('only the faults of a partly right law are named', () => {
    const found = { 'x^2': 0.01, 'cos(1.1912345678*t)': 0.5 };
    expect(score('0.5*cos(1.2*t) - x', found)).toMatchObject({
      missing: [['x', 'x']],
      spurious: [['x', 'x^2']],
    });
  });

  test('a close imitation is wrong', () => {
    const { exact, error } = score('x/(8 + x)', { 1: 0.6, 'exp(-0.2012345678*x)': -0.6 });
    expect(error).toBeLessThan(0.05);
    expect(exact).toBe(false);
  });
});

test('a typed saturation is found unasked, recorded in a study and exported', () => {
  const settings = { equations: "s' = -1.5*s/(0.8+s)", range: { s: [0.1, 6] }, noise: 0.01, budget: 50 };
  const result = run(settings);
  const { model, parameters, score } = result.rounds.at(-1);
  expect(score.exact).toBe(true);
  expect(parameters.K.value).toBeCloseTo(0.8, 0);
  expect(recordRun(0, result).coverage).toBe(1);
  expect(exportModel('latex', { space: spaceOf(result.settings), model })).toMatch(
    /\\frac\{s\}\{0\.\d+ \+ s\}/,
  );
});

test('a law is not lost because a rival’s term is undefined where it decays to zero', () => {
  const { rounds } = run({ system: 'enzyme', noise: 0.01, budget: 30, seed: 2 });
  expect(rounds.at(-1).score.exact).toBe(true);
});

test('a stated library is not automatic, and nor is that of another method', () => {
  const termsOf = (input) => spaceOf(resolveSettings({ system: 'enzyme', ...input })).library.terms.length;
  expect([{}, { degree: 1 }, { automatic: false }, { method: 'e-sindy' }].map(termsOf)).toEqual([6, 2, 4, 4]);
});
