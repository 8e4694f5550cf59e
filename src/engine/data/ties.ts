// Linear relations that every row obeys, such as a conserved total.
import { cholesky, solveCholesky } from '../numerics/cholesky.ts';
import { square } from '../numerics/math.ts';
import type { Analysis } from './analyse.ts';
import { describeColumn } from './tracks.ts';
import { briefNumber, listedNames } from './wording.ts';

/** The sum of these variables, each times its weight, stays within `slack` of `total`. */
export interface Tie {
  names: string[];
  weights: number[];
  total: number;
  slack: number;
  /** As it is shown: `S + I + R = 1`. */
  relation: string;
}

/** The linear relations that hold between the variables to within their noise. */
export function findTies({ dataset: { variables, runs }, agreements, sketched }: Analysis): Tie[] {
  const noise = agreements.map(({ misfit }, v) => Math.min(misfit, Math.sqrt(sketched.variances[v])));
  const size = variables.length;
  const columns = variables.map((_, v) => describeColumn(runs.map((run) => run.columns[v])));
  const sums = new Float64Array(size);
  const products = new Float64Array(size * size);
  const row = new Float64Array(size);
  let count = 0;
  for (const run of runs) {
    for (let k = 0; k < run.times.length; k++) {
      for (let v = 0; v < size; v++) row[v] = (run.columns[v][k] - columns[v].mean) / columns[v].spread;
      if (row.some(Number.isNaN)) continue;
      count++;
      for (let v = 0; v < size; v++) {
        sums[v] += row[v];
        for (let w = 0; w < size; w++) products[v * size + w] += row[v] * row[w];
      }
    }
  }
  if (count < size + 10) return [];
  const covariance = (v: number, w: number) => (products[v * size + w] - (sums[v] * sums[w]) / count) / count;
  const ties: Tie[] = [];
  const free: number[] = [];
  for (let v = 0; v < size; v++) {
    const factor = Float64Array.from(free.flatMap((a) => free.map((b) => covariance(a, b))));
    const weights = Float64Array.from(free, (a) => covariance(a, v));
    cholesky(factor, free.length);
    solveCholesky(factor, free.length, weights);
    const left = free.reduce((total, a, i) => total - weights[i] * covariance(a, v), covariance(v, v));
    const parts = [...free.map((a, i) => ({ v: a, weight: -weights[i] })), { v, weight: 1 }];
    const expected = parts.reduce(
      (total, p) => total + square((p.weight * noise[p.v]) / columns[p.v].spread),
      0,
    );
    if (left > Math.min(0.01, 1.3 * expected + 1e-9)) {
      free.push(v);
      continue;
    }
    const tied = parts.filter(({ weight }) => Math.abs(weight) > 1e-4 + Math.sqrt(Math.max(0, left)));
    const unit = tied[0].weight / columns[tied[0].v].spread;
    let total = 0;
    let largest = 0;
    const sides = tied.map((part, i) => {
      const { mean, spread } = columns[part.v];
      const weight = part.weight / spread / unit;
      total += weight * (mean + (spread * sums[part.v]) / count);
      largest = Math.max(largest, Math.abs(weight * spread));
      const magnitude = briefNumber(Math.abs(weight));
      return `${i === 0 ? '' : weight < 0 ? ' - ' : ' + '}${magnitude === '1' ? '' : `${magnitude} `}${variables[part.v]}`;
    });
    const relation = `${sides.join('')} = ${briefNumber(Math.abs(total) < 1e-3 * largest ? 0 : total)}`;
    ties.push({
      names: tied.map((part) => variables[part.v]),
      weights: tied.map((part) => part.weight / columns[part.v].spread / unit),
      slack: Math.max((3 * Math.sqrt(Math.max(0, left))) / Math.abs(unit), 0.01 * largest),
      total,
      relation,
    });
  }
  return ties;
}

export function describeTie({ names, relation }: Tie): string {
  return `The columns ${listedNames(names)} are tied: ${relation}. Many models fit them equally well, and this is the simplest.`;
}

export function breaksTie(state: Record<string, number>, { names, weights, total, slack }: Tie): boolean {
  return Math.abs(names.reduce((sum, name, i) => sum + weights[i] * state[name], -total)) > slack;
}
