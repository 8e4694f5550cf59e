import { type EquationFit, sweepEquation, type SweepOptions } from '../../fit/frankWolfe/equation.ts';
import { type RecordingEstimate, recordingEstimate } from '../../fit/frankWolfe/estimate.ts';
import { Evidence } from '../../fit/frankWolfe/evidence.ts';
import { fitAsPublished, type PublishedNumbers } from '../../fit/frankWolfe/published.ts';
import { pickRows, type Recording } from '../../fit/frankWolfe/recording.ts';
import type { ModelSpace } from '../../library/model.ts';
import { Random } from '../../numerics/random.ts';
import { rms } from '../../numerics/statistics.ts';
import { informativeRows, type RowPlan, systematicRows } from '../../design/recordingRows.ts';

/** Enough rows to tell the size of the signal. */
const SIGNAL_ROWS = 200;

export interface RecordingOptions extends SweepOptions {
  sampler: string;
  seed: number;
  /** One for each equation. `information` takes only their totals. */
  plans: RowPlan[];
  /** One for each equation. Given these, the plain recipe runs in place of the sweep. */
  published?: PublishedNumbers[];
}

interface RecordingFit {
  /** Each equation's rows, in the order that they were chosen. */
  chosen: number[][];
  equations: EquationFit[];
  estimate: RecordingEstimate;
}

/** Finds the equations from a few rows of a recording. It sees the samples and nothing else. */
export function fitRecording(
  space: ModelSpace,
  recording: Recording,
  options: RecordingOptions,
): RecordingFit {
  const evidence = new Evidence(space, recording);
  const chosen = chooseRows(evidence, options);
  const equations = chosen.map((rows, e) =>
    options.published
      ? fitAsPublished(evidence, e, rows, options.published[e])
      : sweepEquation(evidence, e, rows, options),
  );
  return { chosen, equations, estimate: recordingEstimate(evidence, chosen, equations) };
}

function chooseRows(evidence: Evidence, { sampler, seed, plans }: RecordingOptions): number[][] {
  const { rows, noise } = evidence;
  if (sampler === 'systematic') {
    return plans.map((plan, e) => systematicRows(plan, rows.count - 1, new Random(seed, 'rows', e)));
  }
  // The equations share their columns, so one ranking of the rows serves them all.
  const counts = plans.map(({ systematic, random }) => systematic + random);
  const spread = evidence.evenRows(SIGNAL_ROWS);
  const signalToNoise = Math.max(1, ...noise.map((sd, e) => rms(pickRows(rows, e, spread).targets) / sd));
  const ranked = informativeRows(rows, Math.max(...counts), signalToNoise);
  return counts.map((count) => ranked.slice(0, count));
}
