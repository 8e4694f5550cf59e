import type { Remote } from 'comlink';
import { useEffect, useState } from 'react';
import { type Failure, failureOf, WorkerClient } from '../../../worker/client.ts';
import type { ExploreApi } from '../../../worker/explore.worker.ts';

/** Asks one thing of a worker, which ends as soon as it has answered. */
export function useAnswer<Answer>(ask: (api: Remote<ExploreApi>) => Promise<Answer>) {
  const [outcome, setOutcome] = useState<{ answer?: Answer; failure?: Failure }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const client = new WorkerClient<ExploreApi>(
      () => new Worker(new URL('../../../worker/explore.worker.ts', import.meta.url), { type: 'module' }),
    );
    void client
      .call(ask)
      .then(
        (answer) => setOutcome({ answer }),
        (error) => setOutcome({ failure: failureOf(error) }),
      )
      .finally(() => client.cancel());
    return () => client.cancel();
  }, [ask, attempt]);

  function restart() {
    setOutcome({});
    setAttempt(attempt + 1);
  }
  return { ...outcome, restart };
}
