import { readFileSync } from 'node:fs';
import { readTables } from '../../../src/engine/io/tables/read.ts';
import { fitData } from '../../../src/engine/fit/table.ts';
import type { Dataset, FitExtras, FitOptions, FitResult } from '../../../src/engine/fit/types.ts';
import type { Model } from '../../../src/engine/law/model.ts';
import { evenTimes, integrate } from '../../../src/engine/numerics/ode.ts';
import { Random } from '../../../src/engine/numerics/random.ts';
import { standardDeviation } from '../../../src/engine/numerics/statistics.ts';
import { parseSystem } from '../../../src/engine/systems/typed.ts';
import { expect } from 'vitest';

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

/** A simulated table of tests/fixtures/laws. The tests that read it state its true law. */
export function fixture(name: string): Dataset {
  const text = readFileSync(new URL(`../../fixtures/laws/${name}.csv`, import.meta.url), 'utf8');
  return readTables([{ name, text }]).dataset;
}

export function expectWithin({ low, high }, truth: number): void {
  expect(low ?? -Infinity).toBeLessThanOrEqual(truth);
  expect(high ?? Infinity).toBeGreaterThanOrEqual(truth);
}

/** A fit in a library that is stated, which is quadratic unless the options say otherwise. */
export const fitPolynomial = (dataset: Dataset, options: Partial<FitOptions> = {}, extras?: FitExtras) =>
  fitData(dataset, { degree: 2, ...options }, extras);
