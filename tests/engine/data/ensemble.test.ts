import { expect, test } from 'vitest';
import { fitEnsembleData } from '../../../src/engine/fit/ensemble.ts';

/** A run at uneven times, from formulas for its columns. */
function runOf(...formulas: ((t: number) => number)[]) {
  const times = Float64Array.from({ length: 200 }, (_, k) => 0.03 * (k + 0.3 * Math.sin(k)));
  return { times, columns: formulas.map((formula) => times.map(formula)) };
}
const near = (value: number) => expect.closeTo(value, 1.7);
const spring = (size: number) =>
  runOf(
    (t) => size * Math.cos(2 * t),
    (t) => -2 * size * Math.sin(2 * t),
  );
const springs = () => ({ variables: ['x', 'v'], inputs: [], runs: [spring(1), spring(2), spring(3)] });

test('finds a spring from several runs with uneven times, and cells that are missing by turns', () => {
  const dataset = springs();
  for (const { columns } of dataset.runs) columns[0].forEach((_, k) => (columns[k % 2][k] = NaN));
  const { model, verdict, settled } = fitEnsembleData(dataset);
  expect(model).toEqual({ x: { v: near(1) }, v: { x: expect.closeTo(-4, 1) } });
  expect({ verdict, settled }).toEqual({ verdict: 'agreed', settled: false });
});

test('a threshold above a true coefficient drops it, as the sweep shows', () => {
  const { model, sweep, notes } = fitEnsembleData(springs(), {}, { threshold: 2 });
  expect(model).toEqual({ x: {}, v: { x: near(-4) } });
  expect(notes.join()).toContain('no term for x');
  const at = (least: number) => sweep.find(({ threshold }) => threshold >= least)!;
  expect([0.1, 2, 5].map((threshold) => at(threshold).terms)).toEqual([2, 1, 0]);
  expect(at(0.1).residual).toBeLessThan(0.01);
  expect(at(5).residual).toBe(1);
});

test('takes inputs, listed terms, a second order and maps', () => {
  const driven = runOf((t) => Math.sin(t) - Math.cos(t) + 3 * Math.exp(-t), Math.sin);
  const withInput = { variables: ['x'], inputs: ['u'], runs: [driven] };
  expect(fitEnsembleData(withInput, { degree: 1 }).model).toEqual({ x: { x: near(-1), u: near(2) } });
  expect(fitEnsembleData(withInput, { terms: { x: ['x', 'sin(t)'] } }).model).toEqual({
    x: { x: near(-1), 'sin(t)': near(2) },
  });
  expect(fitEnsembleData(withInput, { terms: { x: [] } }).model).toEqual({ x: {} });

  const position = { variables: ['x'], inputs: [], runs: [runOf((t) => Math.cos(2 * t))] };
  expect(fitEnsembleData(position, { order: 2, degree: 1 }, { threshold: 1.5 }).model).toEqual({
    x: { "x'": 1 },
    "x'": { x: expect.closeTo(-4, 1) },
  });

  let x = 0.2;
  const steps = { variables: ['x'], inputs: [], runs: [runOf(() => (x = 3.8 * x * (1 - x)))] };
  steps.runs[0].times = steps.runs[0].times.map((_, k) => k);
  expect(fitEnsembleData(steps, { map: true }).model).toEqual({ x: { x: near(3.8), 'x^2': near(-3.8) } });
});

test('refuses what a regression cannot fit', () => {
  expect(() => fitEnsembleData(springs(), { terms: { x: ['x/(K+x)'] } })).toThrow('constant inside a term');
  expect(() => fitEnsembleData(springs(), { terms: { x: ['log(x)'] } })).toThrow('log(x)');
  expect(() => fitEnsembleData(springs(), { model: "x' = v" })).toThrow('typed model');
  expect(() => fitEnsembleData(springs(), {}, { threshold: -1 })).toThrow('threshold');
});
