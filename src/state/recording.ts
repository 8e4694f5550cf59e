import type { Remote } from 'comlink';
import { useEffect, useState } from 'react';
import type { Frame, Variant } from '../engine/fit/frankWolfe/trace.ts';
import type { GramProblem } from '../engine/fit/types.ts';
import type { Settings } from '../engine/settings/types.ts';
import { type Failure, failureOf, WorkerClient } from '../worker/client.ts';
import type { RecordingApi } from '../worker/recording.worker.ts';

export interface TraceRequest {
  problem: GramProblem;
  variant: Variant;
  alpha: number;
  iterations: number;
}

interface Outcome<Request, Answer> {
  request: Request;
  answer?: Answer;
  failure?: Failure;
}

const client = new WorkerClient<RecordingApi>(
  () => new Worker(new URL('../worker/recording.worker.ts', import.meta.url), { type: 'module' }),
);

/** Jobs are short, so they wait their turn here, where one that is no longer wanted can be skipped. */
let queue = Promise.resolve();

/** The latest outcome. It stays, with the request that it answers, until the next is ready. */
function useAnswer<Request, Answer>(
  request: Request | undefined,
  ask: (api: Remote<RecordingApi>, request: Request) => Promise<Answer>,
) {
  const [outcome, setOutcome] = useState<Outcome<Request, Answer>>();
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let wanted = true;
    queue = queue.then(async () => {
      if (!wanted || request === undefined) return;
      const result = await client
        .call((api) => ask(api, request))
        .then(
          (answer) => ({ answer }),
          (error) => ({ failure: failureOf(error) }),
        );
      if (wanted) setOutcome({ request, ...result });
    });
    return () => void (wanted = false);
  }, [request, ask, attempt]);
  return { ...outcome, busy: outcome?.request !== request, restart: () => setAttempt(attempt + 1) };
}

const askForRun = (api: Remote<RecordingApi>, settings: Settings) => api.drawRecording(settings);

const askForTrace = (api: Remote<RecordingApi>, { problem, variant, alpha, iterations }: TraceRequest) =>
  api.traceSolver(problem, variant, alpha, iterations);

export const useRecording = (settings: Settings | undefined) => useAnswer(settings, askForRun);

export const useTrace = <Request extends TraceRequest>(request: Request) =>
  useAnswer<Request, Frame[]>(request, askForTrace);
