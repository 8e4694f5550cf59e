import { useEffect, useMemo, useState } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import type { Scene } from '../engine/lab/types.ts';
import { failureOf } from '../worker/client.ts';
import type { Lane } from '../worker/explore.worker.ts';
import { exploreWorkers } from '../worker/kinds.ts';
import {
  type Computed,
  type LaneResult,
  type Plan,
  resultOf,
  sameSettings,
  unfinishedLanes,
} from './runs.ts';
import { type Task, useJob } from './useJob.ts';

/** The companions start this long after the first round, which leaves the processor to the page. */
const HEAD_START_MS = 500;

type Store = StoreApi<Computed & { plan?: Plan; isUnderWay: boolean }>;

/** Computes whatever the plan still lacks, a round at a time. Each lane has a worker, so none holds up another. */
export function useRuns(plan: Plan | undefined) {
  const [store] = useState((): Store => createStore(() => ({ lanes: {}, isUnderWay: false as boolean })));
  useEffect(() => store.setState({ plan }), [store, plan]);
  const lanes = useStore(store, (state) => state.lanes);
  const scene = useStore(store, (state) => state.scene);

  const hasRounds = Object.keys(lanes).length > 0;
  useEffect(() => {
    if (!hasRounds) return;
    const timer = setTimeout(() => store.setState({ isUnderWay: true }), HEAD_START_MS);
    return () => clearTimeout(timer);
  }, [store, hasRounds]);

  // Only new settings cancel the rounds in progress. After a new pick most of them are still wanted.
  const settings = plan && JSON.stringify(lanesOf(plan).map((lane) => lane.settings));
  useJob(
    useMemo<Task<unknown> | undefined>(
      () =>
        settings === undefined
          ? undefined
          : ({ signal }) =>
              Promise.all(lanesOf(store.getState().plan!).map((_, index) => follow(store, index, signal))),
      [store, settings],
    ),
  );

  /** Carries on from where a worker died. */
  function restart() {
    const cleared = Object.entries(lanes).map(([id, result]) => [id, { ...result, failure: undefined }]);
    store.setState({ lanes: Object.fromEntries(cleared) });
  }
  return { computed: useMemo((): Computed => ({ lanes, scene }), [lanes, scene]), restart };
}

const lanesOf = ({ main, companions }: Plan) => [main, ...companions];

async function follow(store: Store, index: number, signal: AbortSignal): Promise<void> {
  let wake = () => {};
  signal.addEventListener(
    'abort',
    store.subscribe(() => wake()),
  );
  while (!signal.aborted) {
    const { plan, isUnderWay, ...computed } = store.getState();
    const lane = plan && (index === 0 || isUnderWay) ? lanesOf(plan)[index] : undefined;
    if (lane && unfinishedLanes(computed, plan!).includes(lane)) await advance(store, lane, index, signal);
    else await new Promise<void>((resolve) => (wake = resolve));
  }
}

async function advance(store: Store, lane: Lane, slot: number, signal: AbortSignal): Promise<void> {
  const computed = store.getState();
  const { rounds } = resultOf(computed, lane);
  const record = (result: Omit<LaneResult, 'lane'>) =>
    store.setState(({ lanes }) => ({ lanes: { ...lanes, [lane.id]: { lane, ...result } } }));
  try {
    if (slot === 0 && !(computed.scene && sameSettings(computed.scene.lane, lane))) {
      const value = await exploreWorkers.ask<Scene>(signal, (api) => api.scene(lane), slot);
      // The rounds on hand belong to the scene that this one replaces.
      store.setState({ scene: { lane, value }, lanes: {} });
      return;
    }
    const { round, spent } = await exploreWorkers.ask(signal, (api) => api.next(lane, rounds.length), slot);
    record({ rounds: [...rounds, round], spent });
  } catch (error) {
    const failure = failureOf(error);
    if (failure) record({ rounds, spent: false, failure });
  }
}
