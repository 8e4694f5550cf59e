import { Worker } from 'node:worker_threads';
import { InputError } from '../../engine/errors.ts';
import { jobAt, jobCount } from '../../engine/study/plan.ts';
import type { StudyPlan } from '../../engine/study/types.ts';
import type { Finished, Reply, Request } from './worker.ts';

/** With a second job waiting, a thread never idles while its reply is on the way. */
const QUEUED_PER_THREAD = 2;

/** How far each thread may run ahead of the reader. This is what bounds the memory of `--json`. */
const AHEAD_PER_THREAD = 16;

/** A run's garbage dies young, and V8 collects sooner under a low ceiling than under its default. */
const HEAP = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 512 };

interface ThreadOptions {
  threads: number;
  withJson: boolean;
  /** Ends the runs early, without an error. */
  signal: AbortSignal;
}

/** Runs a study's jobs on worker threads, and yields them in the plan's order. */
export async function* runOnThreads(
  plan: StudyPlan,
  { threads, withJson, signal }: ThreadOptions,
): AsyncGenerator<Finished> {
  const total = jobCount(plan);
  const replies = new Map<number, Reply>();
  let [sent, taken] = [0, 0];
  let crash: Error | undefined;
  let wake = () => {};
  signal.addEventListener('abort', () => wake());

  const pool = Array.from({ length: Math.min(threads, total) }, () => {
    const worker = new Worker(new URL('./worker.js', import.meta.url), { resourceLimits: HEAP });
    const thread = { worker, queued: 0 };
    worker.on('message', (reply: Reply) => {
      replies.set(reply.index, reply);
      thread.queued--;
      dispatch();
      wake();
    });
    worker.on('error', (error) => {
      crash = error;
      wake();
    });
    return thread;
  });

  function dispatch(): void {
    while (sent < Math.min(total, taken + AHEAD_PER_THREAD * pool.length)) {
      const idlest = pool.reduce((best, thread) => (thread.queued < best.queued ? thread : best));
      if (idlest.queued === QUEUED_PER_THREAD) return;
      idlest.queued++;
      idlest.worker.postMessage({ index: sent, job: jobAt(plan, sent), withJson } satisfies Request);
      sent++;
    }
  }

  try {
    while (taken < total && !signal.aborted) {
      if (crash) throw crash;
      dispatch();
      const reply = replies.get(taken);
      if (!reply) {
        await new Promise<void>((resolve) => (wake = resolve));
        continue;
      }
      if ('mistake' in reply) throw new InputError(reply.mistake);
      replies.delete(taken++);
      yield reply;
    }
  } finally {
    await Promise.all(pool.map(({ worker }) => worker.terminate()));
  }
}
