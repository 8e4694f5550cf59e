import { typicalStep } from '../../dataset/gaps.ts';
import { directColumns, pastsOf } from '../../dataset/past.ts';
import { variableLags } from '../../law/delays.ts';
import { splitPrimes } from '../../law/order.ts';
import { dosesAfter, dosesAt } from '../../likelihood/stateSpace/doses.ts';
import type { Problem } from '../../likelihood/stateSpace/types.ts';
import type { Redundant } from '../../dataset/redundant.ts';
import type { FitResult, Forecast } from '../types.ts';
import type { Analysis } from '../../search/analysis.ts';
import type { InputCurve, Simulation } from './types.ts';

/** A measured past is written out in so many straight pieces. */
const PAST_STEPS = 64;

interface Fitted {
  result: Pick<FitResult, 'space' | 'starts'>;
  analysis: Analysis;
  redundant: Redundant[];
}

/** The first run from its fitted start, driven by the very curves that the fit drew through its inputs. */
export function simulationOf(fitted: Fitted): Simulation {
  const { problem } = fitted.analysis.fit;
  const { data, dataset, segments } = problem.prepared;
  const [{ run, times }] = segments;
  const simulation = simulationAlong(fitted, { ...problem, data }, 0, []);
  // Nothing is known of an input during a gap.
  const isDriven = dataset.inputs.length > 0 || data.doses;
  const to = (isDriven ? times : dataset.runs[run].times).at(-1)!;
  return { ...simulation, start: fitted.result.starts[0].state, to };
}

/** From a state of the fitted law at row `first`, with the inputs and doses of the rest of that segment. */
export function simulationAlong(
  { result: { space }, analysis, redundant }: Fitted,
  problem: Problem,
  first: number,
  start: ArrayLike<number>,
): Simulation {
  const { data, prepared, frame, scales } = problem;
  const { times, inputs, segments } = data;
  const used = prepared.dataset.inputs;
  const [from, last] = [times[first], segments.lastIndexOf(segments[first])];

  function curveOf(input: number): InputCurve {
    const curve: InputCurve = { times: [0], cubics: [] };
    for (let k = first + 1; k <= last; k++) {
      const step = times[k] - times[k - 1];
      if (step === 0) continue;
      const at = 4 * ((k - 1) * used.length + input);
      const [value, rise, bend, twist] = inputs.subarray(at, at + 4);
      curve.times.push(times[k] - from);
      curve.cubics.push([twist / step / step / step, bend / step / step, rise / step, value]);
    }
    return curve;
  }

  /** A column that was set aside follows its original, or has its one value. */
  const spread = (state: ArrayLike<number>, ofConstant: number) =>
    space.variables.map((name) => {
      const { base } = splitPrimes(name);
      const primes = name.slice(base.length);
      const copy = redundant.find((column) => column.name === base);
      if (copy && !copy.original) return primes ? 0 : ofConstant * copy.factor;
      return (copy?.factor ?? 1) * state[frame.variables.indexOf(copy ? copy.original + primes : name)];
    });
  const doses = dosesAfter(problem, first, Infinity).map(({ row, time }) => ({
    time: time - from,
    jump: spread(dosesAt(problem, row), 0),
  }));
  const reach = data.rows[first] > 0 ? Math.max(0, ...variableLags(analysis.fit.law)) : 0;
  const earlier = Array.from({ length: PAST_STEPS + 1 }, (_, k) => reach * (k / PAST_STEPS - 1));
  const stateAt = (time: number) =>
    frame.variables.map((name) =>
      directColumns(prepared).has(name) ? pastsOf(prepared)[segments[first]].at(name, from + time) : 0,
    );
  return {
    ...(reach > 0 && { before: { times: earlier, states: earlier.map((time) => spread(stateAt(time), 1)) } }),
    start: spread(start, 1),
    from,
    to: times[last],
    step: typicalStep(prepared.segments),
    scale: Math.min(...scales),
    inputs: space.library.symbols
      .slice(space.variables.length)
      .map((name) => (used.includes(name) ? curveOf(used.indexOf(name)) : undefined)),
    ...(doses.length > 0 && { doses }),
  };
}

/** A prediction from its start. Without a `recorded` simulation to follow, each input is held at its level. */
export function predictedSimulation(
  { space: { variables, library }, times, paths }: Pick<FitResult, 'space'> & Forecast,
  levels: Record<string, number>,
  recorded?: Simulation,
): Simulation {
  const to = times.at(-1) ?? 0;
  const held = (name: string) => ({ times: [0, to], cubics: [[0, 0, 0, levels[name]]] });
  return {
    ...(recorded ?? { from: 0, step: times[1], inputs: library.symbols.slice(variables.length).map(held) }),
    to,
    start: variables.map((name) => paths[name]?.mean[0] ?? 0),
  };
}
