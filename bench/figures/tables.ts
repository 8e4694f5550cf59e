// Simulated tables, and a judge of found laws that reads only their JSON.
import { readFileSync } from 'node:fs';
import type { DataRun, Dataset } from '../../src/engine/dataset/types.ts';
import type { FitResult } from '../../src/engine/report/types.ts';
import type { Model } from '../../src/engine/law/model.ts';
import { concatenate } from '../../src/engine/numerics/arrays.ts';
import { type Box, rangeOf } from '../../src/engine/numerics/box.ts';
import { integrate } from '../../src/engine/numerics/ode.ts';
import { Random } from '../../src/engine/numerics/random.ts';
import { quantile, standardDeviation } from '../../src/engine/numerics/statistics.ts';
import { parseSystem } from '../../src/engine/systems/typed.ts';

export const LORENZ = "x' = 10*(y - x); y' = x*(28 - z) - y; z' = x*y - 8/3*z";

/** A file of bench/data, as `readTables` takes it. */
export const dataFile = (name: string) => ({
  name,
  text: readFileSync(new URL(`../data/${name}`, import.meta.url), 'utf8'),
});

export interface Table {
  equations: string;
  clean: DataRun[];
  dataset: Dataset;
}

export function cleanRun(equations: string, start: number[], times: Float64Array): DataRun {
  const { states, count } = integrate(parseSystem(equations).field, start, times, { maxSteps: 1e8 });
  if (count < times.length) throw new Error(`${equations} blows up from ${start.join(', ')}.`);
  return { times, columns: start.map((_, v) => times.map((_, k) => states[k * start.length + v])) };
}

/** `sizes` has the noise's standard deviation for each column. */
export function withNoise({ times, columns }: DataRun, sizes: number[], random: Random): DataRun {
  return {
    times,
    columns: columns.map((column, v) => column.map((value) => value + sizes[v] * random.normal())),
  };
}

/** Runs with Gaussian noise of `noise` times each column's standard deviation over them all. */
export function tableOf(
  equations: string,
  starts: number[][],
  times: Float64Array,
  noise: number,
  random: Random,
): Table {
  const { variables } = parseSystem(equations);
  const clean = starts.map((start) => cleanRun(equations, start, times));
  const sizes = variables.map(
    (_, v) => noise * standardDeviation(concatenate(clean.map((run) => run.columns[v]))),
  );
  return {
    equations,
    clean,
    dataset: { variables, inputs: [], runs: clean.map((run) => withNoise(run, sizes, random)) },
  };
}

export function equationsOf(model: Model): string {
  const sumOf = (terms: Model[string]) =>
    Object.entries(terms)
      .map(([term, value]) => `(${value})*(${term})`)
      .join(' + ') || '0';
  return Object.entries(model)
    .map(([name, terms]) => `${name}' = ${sumOf(terms)}`)
    .join('; ');
}

export function hasTermsOf(model: Model, truth: Model): boolean {
  const termsOf = (terms: Model[string]) => Object.keys(terms).sort().join();
  return Object.keys(truth).every((variable) => termsOf(model[variable]) === termsOf(truth[variable]));
}

/** The range of the true states, made `times` as wide. A variable that was always positive stays above 1/times of its least value. */
export function boxAround({ clean }: Table, times = 1): Box {
  return clean[0].columns.map((_, v) => {
    const [low, high] = rangeOf(concatenate(clean.map(({ columns }) => columns[v])));
    const margin = ((times - 1) / 2) * (high - low);
    return [low > 0 ? Math.max(low / times, low - margin) : low - margin, high + margin];
  });
}

/** Over a box and a duration, the 90th percentile of the found rate's miss as a share of that of the true rate, in the worst equation. */
export function missOf(model: Model, equations: string, box: Box, duration: number): number {
  const [found, truth] = [equationsOf(model), equations].map((text) => parseSystem(text).field);
  const random = new Random(1, 'judge');
  const [misses, rates] = [0, 1].map(() => box.map((): number[] => []));
  const [foundRate, trueRate] = [0, 1].map(() => new Float64Array(box.length));
  for (let point = 0; point < 500; point++) {
    const state = Float64Array.from(box, ([low, high]) => low + (high - low) * random.uniform());
    const time = duration * random.uniform();
    found(state, foundRate, time);
    truth(state, trueRate, time);
    trueRate.forEach((rate, v) => {
      if (!Number.isFinite(rate)) return;
      rates[v].push(Math.abs(rate));
      misses[v].push(Math.abs(foundRate[v] - rate) < 1e300 ? Math.abs(foundRate[v] - rate) : 1e300);
    });
  }
  return Math.max(...box.map((_, v) => quantile(misses[v], 0.9) / quantile(rates[v], 0.9) || 0));
}

/** For each true coefficient whose term was found, how many half-widths it lies from the middle of its interval. */
export function deviationsOf({ intervals }: Pick<FitResult, 'intervals'>, truth: Model): number[] {
  return Object.entries(truth).flatMap(([variable, terms]) =>
    Object.entries(terms).flatMap(([term, value]) => {
      const [low, high] = intervals[variable]?.[term] ?? [];
      if (low === undefined || high === undefined) return [];
      if (low === null || high === null)
        return (low ?? -Infinity) <= value && value <= (high ?? Infinity) ? 0 : Infinity;
      return Math.abs(value - (low + high) / 2) / ((high - low) / 2);
    }),
  );
}
