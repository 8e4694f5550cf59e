import { GrowingMatrix } from '../../numerics/condition.ts';
import { equationsOf, spaceOf } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/types.ts';
import { parseSystem } from '../../systems/typed/system.ts';
import { reporter } from '../report.ts';
import type { Round } from '../types.ts';
import { record } from './lab.ts';
import { fitRecording } from './learner.ts';
import { recordingOptions } from './protocol.ts';

export const CAVEATS = {
  assumed:
    "Our fragment of the paper lacks its equations, so the parameters of the logistic, Lotka–Volterra and oscillator systems are our assumption, and a miss with the paper's numbers is no verdict on the paper.",
  integrated: 'Each row integrates all earlier samples, so fewer rows save computing, not measurements.',
};

/** Records the system, fits the recording, and scores the fit. */
export function runRecording(settings: Settings) {
  const { field, truth } = parseSystem(equationsOf(settings));
  const space = spaceOf(settings);
  const { clean, recording } = record(field, settings);
  const options = recordingOptions(settings, space);
  const { chosen, equations, estimate } = fitRecording(space, recording, options);

  const conditionNumbers = equations.map(({ problem }) => {
    const matrix = new GrowingMatrix(problem.size);
    matrix.addRows(problem.rows.design);
    return matrix.conditionNumber();
  });
  const findings = reporter(space, truth)(estimate);
  const round: Round<Record<string, number[]>> = {
    points: Math.max(...chosen.map((rows) => rows.length)),
    readings: clean.length / space.variables.length,
    chosen: Object.fromEntries(space.variables.map((variable, e) => [variable, chosen[e]])),
    ...findings,
    notes: [...findings.notes, ...(settings.published ? [CAVEATS.assumed] : []), CAVEATS.integrated],
    conditionNumber: Math.max(...conditionNumbers),
  };
  return { space, truth, clean, recording, options, equations, coefficients: estimate.coefficients, round };
}
