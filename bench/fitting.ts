// What the benchmarks of fitting share: the built library, and noisy runs of typed equations.
import type { DataRun } from '../src/engine/data/types.ts';
import type { Model } from '../src/engine/library/model.ts';
import { integrate, type VectorField } from '../src/engine/numerics/ode.ts';
import type { Random } from '../src/engine/numerics/random.ts';
import { LIB } from './cli.ts';

const built = (path: string) => import(new URL(`engine/data/${path}`, LIB).href);

export const { fitData }: typeof import('../src/engine/data/fit.ts') = await built('fit.js');
export const { suggestStarts }: typeof import('../src/engine/data/suggest.ts') = await built('suggest.js');

export const LORENZ = "x' = 10*(y - x); y' = x*(28 - z) - y; z' = x*y - 8/3*z";

export function cleanRun(field: VectorField, start: number[], times: Float64Array): DataRun {
  const { states, count } = integrate(field, start, times, { maxSteps: 1e8 });
  if (count < times.length) throw new Error(`The system blows up from ${start.join(', ')}.`);
  return { times, columns: start.map((_, v) => times.map((_, k) => states[k * start.length + v])) };
}

/** `sizes` has the noise's standard deviation for each column. */
export function withNoise({ times, columns }: DataRun, sizes: number[], random: Random): DataRun {
  return {
    times,
    columns: columns.map((column, v) => column.map((value) => value + sizes[v] * random.normal())),
  };
}

export function hasTermsOf(model: Model, truth: Model): boolean {
  const termsOf = (terms: Model[string]) => Object.keys(terms).sort().join();
  return Object.keys(truth).every((variable) => termsOf(model[variable]) === termsOf(truth[variable]));
}
