import { expose, transferHandlers } from 'comlink';

// Comlink passes on only the name, the message and the stack of an error. The page needs its code too.
const thrown = transferHandlers.get('throw')!;
transferHandlers.set('throw', {
  ...thrown,
  serialize(wrapped: { value?: { code?: string } }) {
    const [sent, transfers] = thrown.serialize(wrapped) as [
      { isError: boolean; value: object },
      Transferable[],
    ];
    return [
      sent.isError ? { ...sent, value: { ...sent.value, code: wrapped.value?.code } } : sent,
      transfers,
    ];
  },
});

/**
 * Offers an API to a `WorkerClient`. A worker that is shut down from outside raises no event, so this one
 * holds a lock for as long as it lives, and the client waits for that lock to come free.
 */
export function serve(api: object): void {
  expose(api);
  // There are no locks over plain HTTP, or in Safari's Lockdown Mode.
  if (!navigator.locks) return;
  const lifeLock = `worker-${crypto.randomUUID()}`;
  void navigator.locks
    .request(lifeLock, () => {
      postMessage({ lifeLock });
      return new Promise(() => {});
    })
    .catch(() => {});
}
