import { create } from 'zustand';
import { clamp } from '../engine/numerics/math.ts';
import { jobAt } from '../engine/study/plan.ts';
import { timeLeft } from '../engine/study/table.ts';
import type { StudyPlan } from '../engine/study/types.ts';
import { type Failure, failureOf, WorkerClient } from '../worker/client.ts';
import type { CollectorApi } from '../worker/study/collect.worker.ts';
import type { RunnerApi } from '../worker/study/run.worker.ts';
import type { Digest, DigestRequest } from '../worker/study/types.ts';

export interface StudyState {
  /** The study that everything else here belongs to. */
  plan?: StudyPlan;
  running: boolean;
  digest?: Digest;
  timeLeft: string;
  failure?: Failure;
}

/** Redrawing takes a core from the runs, so the charts fill in steps, which lengthen as a study goes on. */
const REDRAW_MS = [500, 1500] as const;

/** Each worker holds its own copy of the engine and of a solved field. */
const MOST_WORKERS = 12;

export const useStudy = create<StudyState>(() => ({ running: false, timeLeft: '' }));

const collector = new WorkerClient<CollectorApi>(
  () => new Worker(new URL('../worker/study/collect.worker.ts', import.meta.url), { type: 'module' }),
);
const runners = Array.from(
  { length: Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 2) },
  () =>
    new WorkerClient<RunnerApi>(
      () => new Worker(new URL('../worker/study/run.worker.ts', import.meta.url), { type: 'module' }),
    ),
);

let request: DigestRequest = { seeds: [0, 0] };

/** Counts starts and stops. Work that was begun under an earlier count is dropped. */
let attempt = 0;

/** Runs whatever the plan still lacks, so it also resumes a cancelled study. */
export async function runStudy(plan: StudyPlan): Promise<void> {
  stopRunners();
  const mine = attempt;
  const { digest } = useStudy.getState().plan === plan ? useStudy.getState() : { digest: undefined };
  useStudy.setState({ plan, digest, running: true, timeLeft: '', failure: undefined });
  try {
    const jobs = await collector.call((api) => api.open(plan));
    if (mine !== attempt) return;
    await runJobs(plan, jobs, () => mine === attempt);
  } catch (error) {
    if (mine === attempt) useStudy.setState({ failure: failureOf(error) });
  }
  if (mine === attempt) await cancelStudy();
}

/** Stops the runs and keeps what they gave. */
export async function cancelStudy(): Promise<void> {
  stopRunners();
  const mine = attempt;
  await refresh();
  if (mine === attempt) useStudy.setState({ running: false });
}

export function showInDigest(next: DigestRequest): void {
  request = next;
  void refresh();
}

export function studyCsv(table: 'curves' | 'runs'): Promise<string> {
  return collector.call((api) => api.csv(table));
}

function stopRunners(): void {
  attempt++;
  for (const runner of runners) runner.cancel();
}

async function runJobs(plan: StudyPlan, jobs: number[], isCurrent: () => boolean): Promise<void> {
  const began = performance.now();
  let [next, finished, redrawAt] = [0, 0, 0];

  async function redraw() {
    redrawAt = Infinity;
    await refresh();
    if (isCurrent())
      useStudy.setState({ timeLeft: timeLeft(finished, jobs.length, performance.now() - began) });
    redrawAt = performance.now() + clamp((performance.now() - began) / 8, ...REDRAW_MS);
  }

  async function work(runner: WorkerClient<RunnerApi>) {
    while (next < jobs.length && isCurrent()) {
      const job = jobAt(plan, jobs[next++]);
      const record = await runner.call((api) => api.run(job));
      if (!isCurrent()) return;
      await collector.call((api) => api.add(record));
      finished++;
      if (performance.now() >= redrawAt && isCurrent()) void redraw();
    }
  }

  if (useStudy.getState().digest === undefined) void refresh();
  // With a second job waiting, a worker does not idle between jobs, yet soon leaves its core to a redraw.
  await Promise.all([...runners, ...runners].map(work));
}

async function refresh(): Promise<void> {
  const { plan, failure } = useStudy.getState();
  if (!plan) return;
  try {
    const digest = await collector.call((api) => api.digest(request));
    if (useStudy.getState().plan === plan) useStudy.setState({ digest });
  } catch (error) {
    if (useStudy.getState().plan === plan) useStudy.setState({ failure: failure ?? failureOf(error) });
  }
}
