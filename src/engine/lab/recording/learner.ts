import { informativeRows, type RowPlan, systematicRows } from '../../design/recordingRows.ts';
import { recordingEstimate } from '../../frankWolfe/estimate.ts';
import { fitAsPublished, type PublishedNumbers } from '../../frankWolfe/published.ts';
import { pickRows, type Recording } from '../../frankWolfe/recording.ts';
import { RecordingRegression, SPREAD_ROWS } from '../../frankWolfe/regression.ts';
import { type ScaledProblem, scaleProblem } from '../../frankWolfe/scaling.ts';
import { type Sweep, type SweepOptions, sweepRecording } from '../../frankWolfe/search.ts';
import type { ModelSpace } from '../../law/model.ts';
import { Random } from '../../numerics/random.ts';
import { rms } from '../../numerics/statistics.ts';
import type { Reported } from '../../verdict/estimate.ts';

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
  problems: ScaledProblem[];
  /** The published recipe has none. */
  sweep?: Sweep;
  estimate: Reported;
}

/** Finds the equations from a few rows of a recording. It sees the samples and nothing else. */
export function fitRecording(
  space: ModelSpace,
  recording: Recording,
  options: RecordingOptions,
): RecordingFit {
  const regression = new RecordingRegression(space, recording);
  const chosen = chooseRows(regression, options);
  const problems = chosen.map((rows, e) => scaleProblem(pickRows(regression.rows, e, rows)));
  const sweep = options.published ? undefined : sweepRecording(regression, chosen, problems, options);
  const posterior = sweep?.posterior ?? fitAsPublished(regression, chosen, problems, options.published!);
  return { chosen, problems, sweep, estimate: recordingEstimate(regression, chosen, posterior) };
}

function chooseRows(regression: RecordingRegression, { sampler, seed, plans }: RecordingOptions): number[][] {
  const { rows, noise } = regression;
  if (sampler === 'systematic') {
    return plans.map((plan, e) => systematicRows(plan, rows.count - 1, new Random(seed, 'rows', e)));
  }
  // The equations share their columns, so one ranking of the rows serves them all.
  const counts = plans.map(({ systematic, random }) => systematic + random);
  const spread = regression.evenRows(SPREAD_ROWS);
  const signalToNoise = Math.max(1, ...noise.map((sd, e) => rms(pickRows(rows, e, spread).targets) / sd));
  const ranked = informativeRows(rows, Math.max(...counts), signalToNoise);
  return counts.map((count) => ranked.slice(0, count));
}
