import type { fitInFull } from '../../data/fit.ts';
import type { InputCurve, Simulation } from './types.ts';

/** The first run from its fitted start, driven by the very curves that the fit drew through its inputs. */
export function simulationOf({ result, analysis }: ReturnType<typeof fitInFull>): Simulation {
  const { stretch } = analysis.replays[0];
  const { inputs: used, runs } = analysis.dataset;
  const { variables, library } = result.space;
  const tracks = analysis.problem.tracks.filter((track) => track.stretch === stretch);
  const from = stretch.times[0];
  // Nothing is known of an input during a gap.
  const to = (used.length > 0 ? stretch : runs[stretch.run]).times.at(-1)!;

  function curveOf(input: number): InputCurve {
    const curve: InputCurve = { times: [0], cubics: [] };
    for (const { times, inputs } of tracks) {
      for (let k = 1; k < times.length; k++) {
        const step = times[k] - times[k - 1];
        const at = 4 * ((k - 1) * used.length + input);
        const [value, rise, bend, twist] = inputs.subarray(at, at + 4);
        curve.times.push(times[k]);
        curve.cubics.push([twist / step / step / step, bend / step / step, rise / step, value]);
      }
    }
    return curve;
  }

  const inputs = library.symbols
    .slice(variables.length)
    .map((name) => (used.includes(name) ? curveOf(used.indexOf(name)) : undefined));
  return { start: result.starts[0].state, from, to, scale: Math.min(...analysis.problem.scales), inputs };
}
