import { type Remote, wrap } from 'comlink';
import { type ErrorCode, isInputError } from '../engine/errors.ts';

class WorkerDied extends Error {
  override name = 'WorkerDied';
}

export interface Failure {
  message: string;
  code?: ErrorCode;
  /** The fault was not in the input, so starting again may help. */
  died: boolean;
}

/** What to tell the user about a call that failed. A cancelled call needs no telling. */
export function failureOf(error: unknown): Failure | undefined {
  if (error instanceof DOMException && error.name === 'AbortError') return undefined;
  if (isInputError(error)) return { message: error.message, code: error.code, died: false };
  const detail = error instanceof Error && error.message ? ` (${error.message})` : '';
  return { message: `The background worker stopped unexpectedly${detail}.`, died: true };
}

/** A worker that starts on first use, and again after it is stopped or dies. Only the pool holds one. */
export class WorkerClient<Api> {
  private readonly spawn: () => Worker;
  private running: { worker: Worker; api: Remote<Api> } | undefined;
  private readonly pending = new Set<(reason: Error) => void>();

  constructor(spawn: () => Worker) {
    this.spawn = spawn;
  }

  call<Result>(use: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    const { api } = (this.running ??= this.start());
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      use(api)
        .then(resolve, reject)
        .finally(() => this.pending.delete(reject));
    });
  }

  /** Ends the worker at once. Calls in progress reject with `reason`. */
  stop(reason: Error): void {
    this.running?.worker.terminate();
    this.running = undefined;
    this.pending.forEach((reject) => reject(reason));
    this.pending.clear();
  }

  private start() {
    const worker = this.spawn();
    const died = (detail?: string) => {
      if (this.running?.worker === worker) this.stop(new WorkerDied(detail));
    };
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      died(event.message);
    });
    worker.addEventListener('message', ({ data }: MessageEvent<{ lifeLock?: string }>) => {
      if (data.lifeLock) void navigator.locks?.request(data.lifeLock, () => died());
    });
    return { worker, api: wrap<Api>(worker) };
  }
}
