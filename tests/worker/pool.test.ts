import { expose } from 'comlink';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { failureOf } from '../../src/worker/client.ts';
import { Workers } from '../../src/worker/pool.ts';

/** A pool whose workers are message ports in this thread. */
function poolOf(api) {
  const alive = new Set();
  const workers = new Workers(() => {
    const { port1, port2 } = new MessageChannel();
    expose(api, port2);
    alive.add(port1);
    return Object.assign(port1, { terminate: () => alive.delete(port1) && port1.close() });
  });
  return { workers, alive };
}

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  vi.stubGlobal('navigator', { hardwareConcurrency: 3 });
});
afterEach(() => vi.useRealTimers());

test('cancelling ends a worker that hangs, skips what waits, and lets the next job run', async () => {
  const calls = [];
  let begin;
  const begun = new Promise((resolve) => (begin = resolve));
  const { workers } = poolOf({ hang: () => new Promise(begin), echo: (text) => calls.push(text) && text });
  const job = new AbortController();
  const cancelled = [(api) => api.hang(), (api) => api.echo('skipped')].map((call) =>
    workers.ask(job.signal, call).catch((error) => failureOf(error) ?? 'cancelled'),
  );
  const next = workers.ask(new AbortController().signal, (api) => api.echo('next'));
  await begun;
  job.abort();
  vi.runAllTimers();
  expect(await Promise.all([...cancelled, next])).toEqual(['cancelled', 'cancelled', 'next']);
  expect(calls).toEqual(['next']);
});

test('a worker lives for as long as any job holds it', async () => {
  const { workers, alive } = poolOf({ echo: (text) => text });
  const jobs = [new AbortController(), new AbortController()];
  for (const { signal } of jobs) await workers.ask(signal, (api) => api.echo(''));
  const counts = jobs.map((job) => {
    job.abort();
    vi.runAllTimers();
    return alive.size;
  });
  expect(counts).toEqual([1, 0]);
});

test('a list is spread over the cores, each item once, and a failure stops the rest', async () => {
  const { workers, alive } = poolOf({
    root: (n) => (n < 0 ? Promise.reject(new Error('negative')) : Math.sqrt(n)),
  });
  const { signal } = new AbortController();
  const roots = new Map();
  const each = (items) =>
    workers.each(
      signal,
      items,
      (api, n) => api.root(n),
      (root, n) => roots.set(n, root),
    );
  const counts = [...Array(100).keys()];
  await each(counts.map((n) => n * n));
  expect(counts.map((n) => roots.get(n * n))).toEqual(counts);
  expect(alive.size).toBe(3);

  roots.clear();
  await expect(each([-1, ...counts])).rejects.toThrow('negative');
  await workers.ask(signal, (api) => api.root(1), 2);
  expect(roots.size).toBeLessThan(counts.length);
});
