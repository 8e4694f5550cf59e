import { WorkerClient } from '../../worker/client.ts';
import type { DataApi } from '../../worker/data.worker.ts';

export function dataWorker(): WorkerClient<DataApi> {
  return new WorkerClient(
    () => new Worker(new URL('../../worker/data.worker.ts', import.meta.url), { type: 'module' }),
  );
}
