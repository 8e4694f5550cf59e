import { l1Norm } from '../../numerics/frankWolfe/ball.ts';
import { toCoefficients } from '../../law/model.ts';
import { rowOf } from '../../numerics/arrays.ts';
import { GrowingMatrix } from '../../numerics/condition.ts';
import { roundTo } from '../../numerics/digits.ts';
import { equationsOf, spaceOf } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/types.ts';
import { termNames } from '../../law/library.ts';
import { reporter } from '../report.ts';
import { parseSystem } from '../../systems/typed.ts';
import type { Round } from '../types.ts';
import { CAVEATS } from './caveats.ts';
import { record } from './lab.ts';
import { fitRecording } from './learner.ts';
import { recordingOptions } from './protocol.ts';

/** Records the system, fits the recording, and scores the fit. */
export function runRecording(settings: Settings) {
  const { field, truth } = parseSystem(equationsOf(settings));
  const space = spaceOf(settings);
  const { clean, recording } = record(field, settings);
  const options = recordingOptions(settings, space);
  const { chosen, problems, sweep, estimate } = fitRecording(space, recording, options);

  const conditionNumbers = problems.map((problem) => {
    const matrix = new GrowingMatrix(problem.size);
    matrix.addRows(problem.rows.design);
    return matrix.conditionNumber();
  });
  const trueCoefficients = toCoefficients(space, truth);
  const scaledTruth = problems.map(({ size, units }, e) =>
    rowOf(trueCoefficients, size, e).map((value, j) => value / units[j]),
  );
  const outsideBall = space.variables.flatMap((variable, e) => {
    const alpha = options.published?.[e].alpha ?? options.alpha ?? Infinity;
    const needed = l1Norm(scaledTruth[e]);
    // No ball would hold a law that has a term outside the library.
    const isInLibrary = Object.keys(truth[variable]).every((term) => termNames(space.library).includes(term));
    if (needed <= alpha || !isInLibrary) return [];
    return `On these rows the true equation for ${variable} needs α = ${roundTo(needed, 3)}, so it lies outside the ball of α = ${alpha}.`;
  });

  const findings = reporter(space, truth)(estimate);
  const round: Round<Record<string, number[]>> = {
    points: Math.max(...chosen.map((rows) => rows.length)),
    readings: clean.length / space.variables.length,
    chosen: Object.fromEntries(space.variables.map((variable, e) => [variable, chosen[e]])),
    ...findings,
    notes: [
      ...findings.notes,
      ...outsideBall,
      ...(settings.published ? [CAVEATS.assumed] : []),
      CAVEATS.integrated,
    ],
    conditionNumber: Math.max(...conditionNumbers),
  };
  const { coefficients } = estimate;
  return { space, truth, clean, recording, options, problems, sweep, coefficients, scaledTruth, round };
}
