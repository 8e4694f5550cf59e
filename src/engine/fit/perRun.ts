// A constant that differs from run to run is a hidden variable that never changes, so its values are in the path.
import { rangesOf } from '../dataset/measurements.ts';
import type { DataRun } from '../dataset/types.ts';
import type { Parameter } from '../law/model.ts';
import type { Problem } from '../likelihood/stateSpace/types.ts';
import { type PlainFit, spellOut } from '../posterior/spell.ts';
import type { Analysis } from '../search/analysis.ts';

/** The fit in plain terms. Its equations show the first run's values of any such constants. */
export function spellOutTable(analysis: Analysis, runs: DataRun[]): PlainFit {
  const { specification, posterior, fit } = analysis;
  const { variables, perRun = [] } = fit.law.frame;
  const bounds = analysis.bounds();
  if (perRun.length === 0) return spellOut(specification.space, posterior, bounds);
  const { reaches } = analysis.pathDoubt();
  const starts = runStarts(fit.problem);
  const parameters = perRun.map(({ name, low, high }) =>
    starts.map(({ run, row }): [string, Parameter] => {
      const at = row * variables.length + variables.indexOf(name);
      const value = fit.path[at];
      const ends = { low: Math.max(low, value - reaches[at]), high: Math.min(high, value + reaches[at]) };
      return [`${name}[${runs[run].label ?? run + 1}]`, { value, ...ends }];
    }),
  );
  const first = new Map(perRun.map(({ name }, p) => [name, parameters[p][0][1]]));
  const plain = spellOut(specification.space, posterior, bounds, first);
  return { ...plain, parameters: { ...plain.parameters, ...Object.fromEntries(parameters.flat()) } };
}

/** The first row of each run. */
export function runStarts({ data, prepared: { segments } }: Problem): { run: number; row: number }[] {
  const starts = rangesOf(data).map(([row]) => ({ run: segments[data.segments[row]].run, row }));
  return starts.filter(({ run }, n) => run !== starts[n - 1]?.run);
}
