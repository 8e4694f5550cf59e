import { LEAST_FREEDOM, NOISE_EXCESS, SWAMPED } from '../dataset/columns.ts';
import { attempt } from '../errors.ts';
import { hasPattern } from '../likelihood/stateSpace/innovations.ts';
import { square } from '../numerics/math.ts';
import { sum } from '../numerics/statistics.ts';
import { analyse } from '../search/analyse.ts';
import type { Analysis } from '../search/analysis.ts';

/** Each suspect costs a whole search. */
const MOST_SUSPECTS = 3;

/** A run without which the rest agree on a law. The suspects are the newest, and those that are fitted worst. */
export function findDisagreeingRun(analysis: Analysis, onProgress: () => void): number | undefined {
  const { prepared, sensors } = analysis.fit.problem;
  const { dataset, segments, order } = prepared;
  if (dataset.runs.length < 2) return undefined;
  const replay = analysis.replay();
  const misfits = dataset.runs.map(() => 0);
  segments.forEach(({ run, columns }, s) => {
    const misses = sensors.map(({ scale }, m) =>
      sum(replay.simulated[m][s].map((value, row) => square((value - columns[m][row]) / scale) || 0)),
    );
    misfits[run] += sum(misses) / dataset.runs[run].times.length;
  });
  const worstFirst = Array.from(misfits.keys()).sort((a, b) => misfits[b] - misfits[a]);
  return [...new Set([dataset.runs.length - 1, ...worstFirst])].slice(0, MOST_SUSPECTS).find((suspect) => {
    const runs = dataset.runs.filter((_, run) => run !== suspect);
    const rest = attempt(() => analyse({ ...dataset, runs }, analysis.specification, { order, onProgress }));
    if (typeof rest === 'string' || hasPattern(rest.fit) || rest.posterior.freedom < LEAST_FREEDOM)
      return false;
    const { explained, misfits: own } = rest.replay();
    return (
      explained.every((share) => share > SWAMPED) &&
      own.some((misfit, m) => NOISE_EXCESS * misfit < replay.misfits[m])
    );
  });
}
