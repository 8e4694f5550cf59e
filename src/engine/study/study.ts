import type { RunResult } from '../lab/types.ts';
import { encodeLink } from '../link/codec.ts';
import { hasLists, jobAt, jobCount, planStudy } from './plan.ts';
import { recordRun, runJob } from './record.ts';
import { summarise } from './summary.ts';
import type { StudyInput, StudyPlan, StudySummary } from './types.ts';

/** A whole study on this thread. `onRun` sees each full run, which the study itself does not keep. */
export function study(input: StudyInput, onRun?: (run: RunResult) => void): StudySummary {
  const plan = planStudy(input);
  const records = Array.from({ length: jobCount(plan) }, (_, index) => {
    const job = jobAt(plan, index);
    const result = runJob(job);
    onRun?.(result);
    return recordRun(job.arm, result);
  });
  return summarise(plan, records);
}

/** The hash that opens a study in the Compare view, as far as it got. */
export function studyLink(
  input: StudyInput,
  { arms, repeats }: StudyPlan,
  { seeds, fingerprint }: StudySummary,
): string {
  const samplers = hasLists(input) ? input.samplers : [arms[0].settings.sampler];
  return encodeLink({
    ...input,
    view: 'compare',
    settings: input.settings ?? {},
    samplers,
    repeats,
    stopped: seeds < repeats ? seeds : undefined,
    fingerprint,
  });
}
