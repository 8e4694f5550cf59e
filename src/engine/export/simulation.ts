import type { Dataset, FitResult } from '../data/types.ts';
import type { Simulation } from './types.ts';

/** The first run that has a fitted start, for an exported script to reproduce. */
export function simulationOf({ variables, runs }: Dataset, { starts }: FitResult): Simulation | undefined {
  if (starts.length === 0) return undefined;
  const { run, time, state } = starts[0];
  const { times, columns } = runs[run];
  const inputs = columns.slice(variables.length).map((values) => ({
    times: times.filter((_, i) => !Number.isNaN(values[i])),
    values: values.filter((value) => !Number.isNaN(value)),
  }));
  return { start: state, from: time, to: times[times.length - 1], inputs };
}
