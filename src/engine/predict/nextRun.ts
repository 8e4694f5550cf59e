import { valueUnder } from '../byName.ts';
import { pickRanges } from '../dataset/measurements.ts';
import type { Plan, Reach } from '../design/plans.ts';
import { canPlan, planTimes } from '../design/timing.ts';
import { dosesAt } from '../likelihood/stateSpace/doses.ts';
import { rowOf } from '../numerics/arrays.ts';
import { exponentOf, roundTo } from '../numerics/digits.ts';
import { evenTimes } from '../numerics/ode.ts';
import { MOST_LISTED_TIMES } from '../report/forecast.ts';
import type { Analysis } from '../search/analysis.ts';
import { withStatedStarts } from './statedStart.ts';

/** By name. A velocity that is left out starts at zero, a typed model's variable as stated or as it last did, and an input that is given is held. */
export type Start = Record<string, number>;

/** A planned run has this many rows at most. */
const MOST_ROWS = 150;

/** Plans a run with as many rows as the last. A map, or a run with inputs, keeps its times too, since those fix them. */
export function nextRunPlanner(analysis: Analysis, reach: Reach, probes: Start[]): (start: Start) => Plan {
  const { problem, law, path } = analysis.fit;
  const { data, frame } = problem;
  const { segments, dataset } = problem.prepared;
  const segment = data.segments.find((each) => segments[each].run === segments[data.segments.at(-1)!].run)!;
  const from = data.segments.indexOf(segment);
  const last = pickRanges(data, [[from, Math.min(from + MOST_ROWS, data.segments.lastIndexOf(segment) + 1)]]);
  const stateOf = (start: Start) => {
    const size = frame.variables.length;
    const point = frame.symbols.map(
      (name, i) =>
        valueUnder(start, name) ??
        (i >= size ? last.inputs[4 * (i - size)] : analysis.specification.model ? path[from * size + i] : 0),
    );
    return withStatedStarts(analysis, {
      law,
      time: last.times[0],
      point,
      given: Object.keys(start),
      doses: dosesAt(problem, from),
    });
  };

  if (dataset.inputs.length === 0 && !frame.map && canPlan(analysis)) {
    const { roughly: timesFrom } = planTimes(analysis, reach, last.times.length, probes.map(stateOf));
    return (start) => ({ start: stateOf(start), times: forPeople(timesFrom(stateOf(start))) });
  }
  // Rows that only log the inputs are not needed once every input is chosen.
  const isRead = (k: number) => k === 0 || rowOf(last.weights, problem.sensors.length, k).some(Boolean);
  const isChosen =
    dataset.inputs.length > 0 && dataset.inputs.every((name) => Object.hasOwn(probes[0], name));
  const read = Array.from(last.times.keys()).filter(isRead);
  const rows =
    isChosen && read.length > 1
      ? pickRanges(
          last,
          read.map((k) => [k, k + 1]),
        )
      : last;
  return (start) => {
    const inputs = rows.inputs.map((value, at) => {
      const held = valueUnder(start, dataset.inputs[(at >> 2) % dataset.inputs.length]);
      return held === undefined ? value : at % 4 === 0 ? held : 0;
    });
    return { start: stateOf(start), times: rows.times, inputs };
  };
}

/** Round times, to two digits of each gap. More than can be listed are for a logger, and so are even. */
function forPeople(times: Float64Array): Float64Array {
  const { length } = times;
  if (length > MOST_LISTED_TIMES) return evenTimes(length, roundTo(times[length - 1] / (length - 1), 2));
  return times.map((time, k) => {
    if (k === 0) return time;
    const gap = Math.min(time - times[k - 1], (times[k + 1] ?? Infinity) - time);
    return roundTo(time, Math.min(15, 2 + exponentOf(time) - exponentOf(gap)));
  });
}
