import { useCallback } from 'react';
import { create } from 'zustand';
import { clamp } from '../engine/numerics/math.ts';
import { jobAt } from '../engine/study/plan.ts';
import { timeLeft } from '../engine/study/table.ts';
import type { StudyPlan } from '../engine/study/types.ts';
import { collectorWorkers, studyWorkers } from '../worker/kinds.ts';
import type { Digest, DigestRequest } from '../worker/study/types.ts';
import { type Task, useJob } from './useJob.ts';

/** Redrawing takes a core from the runs, so the charts fill in steps, which lengthen as a study goes on. */
const REDRAW_MS = [500, 1500] as const;

/** Never aborts: the collector keeps finished runs for as long as the page is open. */
const KEPT = new AbortController().signal;

/** The study that was opened last, and what its runs have given so far. */
export const useStudy = create<{ plan?: StudyPlan; digest?: Digest }>(() => ({}));

let request: DigestRequest = { seeds: [0, 0] };

/** Runs whatever the plan still lacks, so restarting resumes. Its progress is worded as the time left. */
export function useStudyJob(plan: StudyPlan) {
  return useJob(
    useCallback<Task<void>>(
      async ({ signal, onProgress }) => {
        if (useStudy.getState().plan !== plan) useStudy.setState({ plan, digest: undefined });
        const jobs = await collectorWorkers.ask(KEPT, (api) => api.open(plan));
        const began = performance.now();
        let [finished, redrawAt] = [0, 0];

        async function redraw() {
          redrawAt = Infinity;
          await refresh();
          const elapsed = performance.now() - began;
          onProgress(finished / jobs.length, timeLeft(finished, jobs.length, elapsed));
          redrawAt = performance.now() + clamp(elapsed / 8, ...REDRAW_MS);
        }

        try {
          await studyWorkers.each(
            signal,
            jobs,
            (api, index) => api.run(jobAt(plan, index)),
            async (record) => {
              await collectorWorkers.ask(KEPT, (api) => api.add(record));
              finished++;
              if (performance.now() >= redrawAt) await redraw();
            },
          );
        } finally {
          await refresh();
        }
      },
      [plan],
    ),
  );
}

export function showInDigest(next: DigestRequest): Promise<void> {
  request = next;
  return refresh();
}

export function studyCsv(table: 'curves' | 'runs'): Promise<string> {
  return collectorWorkers.ask(KEPT, (api) => api.csv(table));
}

async function refresh(): Promise<void> {
  const { plan } = useStudy.getState();
  if (!plan) return;
  const digest = await collectorWorkers.ask(KEPT, (api) => api.digest(request));
  if (useStudy.getState().plan === plan) useStudy.setState({ digest });
}
