import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import type { Dataset } from '../../../src/engine/dataset/types.ts';
import { equationsOf } from '../../../bench/figures/tables.ts';
import type { FitResult } from '../../../src/engine/report/types.ts';
import { readTables } from '../../../src/engine/io/tables/read.ts';
import type { Model } from '../../../src/engine/law/model.ts';
import { evenTimes, integrate } from '../../../src/engine/numerics/ode.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { standardDeviation } from '../../../src/engine/numerics/statistics.ts';
import { parseSystem } from '../../../src/engine/systems/typed.ts';

export const LV = "x' = x - 0.5*x*y; y' = -y + 0.5*x*y";
export const LORENZ = "x' = 10*(y - x); y' = x*(28 - z) - y; z' = x*y - 8/3*z";

export const truthOf = (equations: string) => parseSystem(equations).truth;

/** Runs of typed equations, with noise in proportion to each column's standard deviation. */
export function measure(
  equations: string,
  starts: number[][],
  times: Float64Array,
  noise = 0,
  seed = 1,
): Dataset {
  const { variables, field } = parseSystem(equations);
  const random = new Random(seed, 'noise');
  const runs = starts.map((start) => {
    const { states } = integrate(field, start, times);
    const columns = variables.map((_, v) => {
      const clean = times.map((_, k) => states[k * variables.length + v]);
      const size = noise * standardDeviation(clean);
      return clean.map((value) => value + size * random.normal());
    });
    return { times: times.slice(), columns };
  });
  return { variables, inputs: [], runs };
}

export const lotkaVolterra = (noise = 0, seed = 1) =>
  measure(LV, [[4, 1]], evenTimes(1001, 0.01), noise, seed);

/** One run of functions of time. The last `inputs` of them are inputs. */
export function tabulate(
  times: Float64Array,
  columns: Record<string, (t: number) => number>,
  inputs = 0,
): Dataset {
  const names = Object.keys(columns);
  return {
    variables: names.slice(0, names.length - inputs),
    inputs: names.slice(names.length - inputs),
    runs: [{ times, columns: names.map((name) => times.map(columns[name])) }],
  };
}

const termsOf = (model: Model) =>
  Object.entries(model).map(([name, terms]) => [name, Object.keys(terms).sort()]);

/** Exactly the true terms, each within a share of its true value. */
export function expectModel({ model }: FitResult, truth: Model, share = 1e-3): void {
  expect(termsOf(model)).toEqual(termsOf(truth));
  for (const [variable, terms] of Object.entries(truth)) {
    for (const [term, value] of Object.entries(terms)) {
      expect(Math.abs(model[variable][term] / value - 1), `${term} in ${variable}'`).toBeLessThan(share);
    }
  }
}

export function expectSettled(result: FitResult, truth: Model, share?: number): void {
  expectModel(result, truth, share);
  expect(result.summary).toMatch(/^Settled/);
  expect(result.settled).toBe(true);
}

/** Simulated tables of tests/fixtures/laws. The tests that read them state their true law. */
export const tablesOf = (...names: string[]) =>
  names.map((name) => ({
    name,
    text: readFileSync(new URL(`../../fixtures/laws/${name}.csv`, import.meta.url), 'utf8'),
  }));

export const fixture = (...names: string[]): Dataset => readTables(tablesOf(...names)).dataset;

export function expectWithin({ low, high }, truth: number): void {
  expect(low ?? -Infinity).toBeLessThanOrEqual(truth);
  expect(high ?? Infinity).toBeGreaterThanOrEqual(truth);
}

/** The largest miss of a model's right-hand sides at these states and times, as a share of the true ones' size. */
export function missAt(model, equations, points) {
  const [found, truth] = [equationsOf(model), equations].map((each) => {
    const { field, variables } = parseSystem(each);
    return points.map((point) => {
      const rate = new Float64Array(variables.length);
      field(Float64Array.from(point.slice(0, rate.length)), rate, point[rate.length] ?? 0);
      return rate;
    });
  });
  const largest = (valueAt) => Math.max(...points.map((_, p) => Math.abs(valueAt(p))));
  return Math.max(
    ...Array.from(
      truth[0],
      (_, e) => largest((p) => found[p][e] - truth[p][e]) / largest((p) => truth[p][e]),
    ),
  );
}
