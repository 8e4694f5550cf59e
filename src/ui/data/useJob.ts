import { proxy, type Remote } from 'comlink';
import { useEffect, useState } from 'react';
import type { OnProgress } from '../../engine/data/types.ts';
import { type Failure, failureOf } from '../../worker/client.ts';
import type { DataApi } from '../../worker/data.worker.ts';
import { dataWorker } from './dataWorker.ts';

/** `isCurrent` turns false once a newer task has taken over. */
export type Task<Result> = (
  api: Remote<DataApi>,
  onProgress: OnProgress,
  isCurrent: () => boolean,
) => Promise<Result>;

interface Outcome<Result> {
  result?: Result;
  failure?: Failure;
}

export interface Job<Result> extends Outcome<Result> {
  /** Set while it runs. */
  progress?: { share: number; stage: string };
  /** The last result, while a newer one is being worked out. */
  stale?: Result;
  cancelled: boolean;
  cancel(): void;
  restart(): void;
}

/** Runs the task in a worker whenever it changes, and stops the one before. */
export function useJob<Result>(task: Task<Result> | undefined): Job<Result> {
  const [client] = useState(dataWorker);
  const [attempt, setAttempt] = useState(0);
  const [ended, setEnded] = useState<Outcome<Result> & { task: Task<Result>; attempt: number }>();
  const [progress, setProgress] = useState<{ task: Task<Result>; share: number; stage: string }>();

  useEffect(() => () => client.cancel(), [client]);

  useEffect(() => {
    if (!task) return;
    let current = true;
    let running = true;
    const end = (outcome: Outcome<Result>) => {
      running = false;
      if (current) setEnded({ ...outcome, task, attempt });
    };
    const onProgress = proxy<OnProgress>(
      (share, stage) => current && running && setProgress({ task, share, stage }),
    );
    client
      .call((api) => task(api, onProgress, () => current))
      .then(
        (result) => end({ result }),
        (error) => end({ failure: failureOf(error) }),
      );
    return () => {
      current = false;
      if (running) client.cancel();
    };
  }, [client, task, attempt]);

  const outcome = ended?.task === task && ended?.attempt === attempt ? ended : undefined;
  const isRunning = task !== undefined && !outcome;
  return {
    result: outcome?.result,
    failure: outcome?.failure,
    progress: !isRunning
      ? undefined
      : progress?.task === task
        ? progress
        : { share: 0, stage: 'Reading the tables' },
    stale: isRunning ? ended?.result : undefined,
    cancelled: outcome !== undefined && !outcome.result && !outcome.failure,
    cancel: () => client.cancel(),
    restart: () => setAttempt(attempt + 1),
  };
}
