// Typed models with hidden variables: how often their intervals and prediction bands hold the truth.
import { predictData } from '../../src/engine/predict/predict.ts';
import { evenTimes } from '../../src/engine/numerics/ode.ts';
import { Random } from '../../src/engine/numerics/random.ts';
import { mean } from '../../src/engine/numerics/statistics.ts';
import { cleanRun, tableOf } from './tables.ts';

export interface ModelCase {
  name: string;
  /** The equations, with the constants by name, and what else the user knows. */
  equations: string;
  known: string;
  constants: Record<string, number>;
  start: Record<string, number>;
  measured: string;
  times: Float64Array;
  /** Where the prediction starts. */
  next: Record<string, number>;
}

const SIR = {
  equations: "S' = -b*S*I/1000; I' = b*S*I/1000 - g*I; R' = g*I",
  constants: { b: 0.5, g: 0.15 },
  start: { S: 995, I: 5, R: 0 },
  times: evenTimes(31, 2),
  next: { S: 700, I: 20, R: 280 },
};

export const MODEL_CASES: ModelCase[] = [
  { ...SIR, name: 'Epidemic, I measured', measured: 'I', known: 'S(0) = 995; R(0) = 0' },
  { ...SIR, name: 'Epidemic, R measured', measured: 'R', known: 'S(0) = 995; I(0) = 5' },
  {
    name: 'Drug dose, gut hidden',
    equations: "gut' = -ka*gut; blood' = ka*gut - ke*blood",
    known: 'gut(0) = 100; blood(0) = 0',
    constants: { ka: 1.2, ke: 0.2 },
    start: { gut: 100, blood: 0 },
    measured: 'blood',
    times: Float64Array.of(0, 0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 10, 12, 16, 24),
    next: { gut: 250, blood: 20 },
  },
];

const NOISE = 0.05;

/** For one simulated table, the share of constants within their intervals, and of the true new path within its bands. */
export function modelTrial(
  { name, equations, known, constants, start, measured, times, next }: ModelCase,
  seed: number,
) {
  const random = new Random(seed, name);
  const values = Object.entries(constants).map(
    ([constant, value]) => [constant, value * (0.8 + 0.45 * random.uniform())] as const,
  );
  const truth = [...values.map((pair) => pair.join(' = ')), equations].join('; ');
  const { dataset } = tableOf(truth, [Object.values(start)], times, NOISE, random);
  const columns = [dataset.runs[0].columns[dataset.variables.indexOf(measured)]];
  const table = { variables: [measured], inputs: [], runs: [{ times, columns }] };
  const result = predictData(
    table,
    { model: `${equations}; ${known}` },
    { start: next, until: times.at(-1)! },
  );
  const path = cleanRun(truth, Object.values(next), Float64Array.from(result.times));
  const holds = (value: number, low: number | null, high: number | null) =>
    Number((low ?? -Infinity) <= value && value <= (high ?? Infinity));
  return {
    intervals: mean(
      values.map(([constant, value]) =>
        holds(value, result.parameters[constant].low, result.parameters[constant].high),
      ),
    ),
    // The first time is the start itself.
    bands: mean(
      Object.values(result.paths).flatMap(({ low, high }, v) =>
        low.map((_, k) => holds(path.columns[v][k], low[k], high[k])).slice(1),
      ),
    ),
  };
}
