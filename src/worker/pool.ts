import type { Remote } from 'comlink';
import { WorkerClient } from './client.ts';

/** A call that is no longer wanted gets this long to finish, which is cheaper than a new worker. */
const GRACE_MS = 250;

/** A worker that no job holds waits this long for the next, and then gives its memory back. */
const LINGER_MS = 5000;

/** Each worker holds its own copy of the engine and of a solved field. */
const MOST_SIDE_BY_SIDE = 12;

type Call<Api, Result> = (api: Remote<Api>) => Promise<Result>;

/** One worker, at which calls take turns. */
class Slot<Api> {
  private readonly client: WorkerClient<Api>;
  private readonly holders = new Set<AbortSignal>();
  private queue: Promise<unknown> = Promise.resolve();
  private retirement: ReturnType<typeof setTimeout> | undefined;

  constructor(spawn: () => Worker) {
    this.client = new WorkerClient(spawn);
  }

  async ask<Result>(signal: AbortSignal, call: Call<Api, Result>): Promise<Result> {
    signal.throwIfAborted();
    this.hold(signal);
    const turn = this.queue.then(() => this.run(signal, call));
    this.queue = turn.catch(() => {});
    return turn;
  }

  private async run<Result>(signal: AbortSignal, call: Call<Api, Result>): Promise<Result> {
    signal.throwIfAborted();
    let deadline: ReturnType<typeof setTimeout> | undefined;
    const giveUp = () => (deadline = setTimeout(() => this.client.stop(signal.reason), GRACE_MS));
    signal.addEventListener('abort', giveUp);
    try {
      return await this.client.call(call);
    } finally {
      signal.removeEventListener('abort', giveUp);
      clearTimeout(deadline);
      signal.throwIfAborted();
    }
  }

  private hold(signal: AbortSignal): void {
    if (this.holders.has(signal)) return;
    clearTimeout(this.retirement);
    this.holders.add(signal);
    signal.addEventListener('abort', () => {
      this.holders.delete(signal);
      if (this.holders.size === 0)
        this.retirement = setTimeout(() => this.client.stop(signal.reason), LINGER_MS);
    });
  }
}

/**
 * The pool of workers that run one script. Aborting a signal cancels the calls made with it. Until then it
 * keeps their worker alive, with whatever that has cached.
 */
export class Workers<Api> {
  private readonly spawn: () => Worker;
  private readonly slots = new Map<string | number, Slot<Api>>();

  constructor(spawn: () => Worker) {
    this.spawn = spawn;
  }

  /** Calls that name one slot take turns at one worker. Those that name different slots run side by side. */
  ask<Result>(signal: AbortSignal, call: Call<Api, Result>, slot: string | number = 0): Promise<Result> {
    if (!this.slots.has(slot)) this.slots.set(slot, new Slot(this.spawn));
    return this.slots.get(slot)!.ask(signal, call);
  }

  /** Makes a call for each item, on every core. `take` gets each result as it comes. A failure ends them all. */
  async each<Item, Result>(
    signal: AbortSignal,
    items: readonly Item[],
    call: (api: Remote<Api>, item: Item) => Promise<Result>,
    take: (result: Result, item: Item) => unknown,
  ): Promise<void> {
    let next = 0;
    let isWanted = true;
    async function work(api: Remote<Api>) {
      while (next < items.length && isWanted && !signal.aborted) {
        const item = items[next++];
        const result = await call(api, item);
        if (isWanted && !signal.aborted) await take(result, item);
      }
    }
    const length = Math.min(items.length, MOST_SIDE_BY_SIDE, navigator.hardwareConcurrency || 2);
    try {
      // With a second call waiting, a worker does not idle while the page takes the first one's result.
      await Promise.all(
        Array.from({ length }, (_, slot) =>
          this.ask(signal, (api) => Promise.all([work(api), work(api)]), slot),
        ),
      );
    } finally {
      isWanted = false;
    }
  }
}
