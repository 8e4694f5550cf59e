// The signals that a person could apply in the next run.
import { valueUnder } from '../byName.ts';
import { describeColumn } from '../dataset/columns.ts';
import type { Plan } from '../design/plans.ts';
import { drawSignal } from '../design/signals.ts';
import type { Range } from '../numerics/box.ts';
import type { Random } from '../numerics/random.ts';
import type { Signal } from '../report/types.ts';
import type { Analysis } from '../search/analysis.ts';

/** For each input, a level from each time of a plan on. */
export type Levels = Map<string, Float64Array>;

/**
 * Draws the signals of a pool, for the inputs that have a range. One that never changed within a run may be a
 * condition that cannot, such as a bath's temperature, so it gets none.
 */
export function signalDrawer({ fit }: Analysis, ranges: Record<string, Range>, random: Random) {
  const { dataset, segments, columns } = fit.problem.prepared;
  const driven = dataset.inputs.flatMap((name, i) => {
    const c = dataset.variables.length + i;
    const [low, high] = valueUnder(ranges, name) ?? [0, 0];
    const changes = segments.some((segment) => describeColumn([segment.columns[c]]).spread > 0);
    return changes && low < high ? { name, low, high, isSwitch: columns[c].isSwitch } : [];
  });
  return (index: number, count: number): Levels =>
    new Map(
      driven.map(({ name, low, high, isSwitch }) => {
        const drawn = drawSignal(index, [[low, high]], count - 1, random);
        const levels = Float64Array.of(...drawn, drawn.at(-1)!);
        // The model of a switch says nothing of the levels between.
        return [name, isSwitch ? levels.map((level) => (level - low < high - level ? low : high)) : levels];
      }),
    );
}

/** The plan with some of its `inputs` held at these levels. */
export function withLevels(plan: Plan, inputs: string[], levels: Levels): Plan {
  const cubics = plan.inputs?.map((value, at) => {
    const own = levels.get(inputs[(at >> 2) % inputs.length]);
    return !own ? value : at % 4 === 0 ? own[Math.floor(at / 4 / inputs.length)] : 0;
  });
  return { ...plan, inputs: cubics };
}

/** Only the times at which a level changes, and the last. */
export function asSignal(times: number[], levels: Float64Array): Signal {
  const kept = Array.from(levels.keys()).filter(
    (k) => levels[k] !== levels[k - 1] || k === levels.length - 1,
  );
  return { times: kept.map((k) => times[k]), values: kept.map((k) => levels[k]) };
}
