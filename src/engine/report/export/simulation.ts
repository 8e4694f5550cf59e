import { typicalStep } from '../../dataset/gaps.ts';
import type { FitResult, Forecast } from '../types.ts';
import type { Analysis } from '../../search/analysis.ts';
import type { InputCurve, Simulation } from './types.ts';

/** The first run from its fitted start, driven by the very curves that the fit drew through its inputs. */
export function simulationOf({ result, analysis }: { result: FitResult; analysis: Analysis }): Simulation {
  const { problem } = analysis.fit;
  const { prepared } = problem;
  const [segment] = prepared.segments;
  const { inputs: used, runs } = prepared.dataset;
  const { variables, library } = result.space;
  const from = segment.times[0];
  // Nothing is known of an input during a gap.
  const to = (used.length > 0 ? segment : runs[segment.run]).times.at(-1)!;

  function curveOf(input: number): InputCurve {
    const { times, inputs, segments } = prepared.data;
    const curve: InputCurve = { times: [0], cubics: [] };
    for (let k = 1; segments[k] === 0; k++) {
      const step = times[k] - times[k - 1];
      if (step === 0) continue;
      const at = 4 * ((k - 1) * used.length + input);
      const [value, rise, bend, twist] = inputs.subarray(at, at + 4);
      curve.times.push(times[k] - from);
      curve.cubics.push([twist / step / step / step, bend / step / step, rise / step, value]);
    }
    return curve;
  }

  const inputs = library.symbols
    .slice(variables.length)
    .map((name) => (used.includes(name) ? curveOf(used.indexOf(name)) : undefined));
  const step = typicalStep(prepared.segments);
  return {
    start: result.starts[0].state,
    from,
    to,
    step,
    scale: Math.min(...problem.scales),
    inputs,
  };
}

/** A prediction from its start, with each input held at its level. */
export function predictedSimulation(
  { space: { variables, library }, times, paths }: Pick<FitResult, 'space'> & Forecast,
  levels: Record<string, number>,
): Simulation {
  const to = times.at(-1) ?? 0;
  return {
    from: 0,
    to,
    step: times[1],
    start: variables.map((name) => paths[name]?.mean[0] ?? 0),
    inputs: library.symbols
      .slice(variables.length)
      .map((name) => ({ times: [0, to], cubics: [[0, 0, 0, levels[name]]] })),
  };
}
