import { named } from '../expression/build.ts';
import type { Analysis } from '../likelihood/stateSpace/analyse.ts';
import { Readout } from '../likelihood/stateSpace/filter/readout.ts';
import { concatenate, rowOf } from '../numerics/arrays.ts';
import { square } from '../numerics/math.ts';
import { mean } from '../numerics/statistics.ts';
import { pickRanges, rangesOf } from '../dataset/measurements.ts';
import { planScorer } from './plans.ts';

/** What each hidden variable would add to a repeat of the last run, if it were measured as well as the columns are. Best first. */
export function worthMeasuring(analysis: Analysis, hidden: string[]): { variable: string; gain: number }[] {
  const { problem, prepared, found } = analysis;
  const { space, sensors, scales, data } = problem;
  const last = rangesOf(data).at(-1)!;
  const { times, inputs } = pickRanges(data, [last]);
  const plan = { times, inputs, start: rowOf(found.fit.path, scales.length, last[0]) };
  const { noise } = found.fit;
  const share = mean(
    sensors.flatMap(({ scale, isKnown }, m) => (isKnown ? [] : noise.measurement[m] / square(scale))),
  );
  const without = planScorer(analysis, [])(plan);
  const gains = hidden.map((variable) => {
    const scale = scales[space.variables.indexOf(variable)];
    const measures = [...problem.measures, named(variable)];
    const measured = {
      ...analysis,
      problem: {
        ...problem,
        measures,
        readout: new Readout(space, measures),
        sensors: [...sensors, { scale, floor: 0, noise: 0, mostNoise: 0 }],
      },
      prepared: { ...prepared, growths: [...prepared.growths, 0] },
      found: {
        ...found,
        fit: {
          ...found.fit,
          noise: {
            ...noise,
            measurement: concatenate([noise.measurement, Float64Array.of(share * scale * scale)]),
          },
        },
      },
    };
    return { variable, gain: Math.max(0, planScorer(measured, [])(plan) - without) || 0 };
  });
  return gains.sort((a, b) => b.gain - a.gain);
}
