import type { StoreApi } from 'zustand';
import type { Scene } from '../engine/simulation/types.ts';
import { failureOf, WorkerClient } from '../worker/client.ts';
import type { ExploreApi, Lane } from '../worker/explore.worker.ts';
import { type Computed, type LaneResult, resultOf, sameSettings } from './runs.ts';

/** A round that is no longer wanted gets this long to finish, which is cheaper than a new worker. */
const GRACE_MS = 250;

/** Computes one lane a round at a time. Each has its own worker, so a slow one cannot hold up the rest. */
export class LaneWorker {
  readonly client = new WorkerClient<ExploreApi>(
    () => new Worker(new URL('../worker/explore.worker.ts', import.meta.url), { type: 'module' }),
  );
  private readonly store: StoreApi<Computed>;
  private readonly wanted: () => Lane | undefined;
  private working: Lane | undefined;
  private abandon: ReturnType<typeof setTimeout> | undefined;

  /** `wanted` gives the lane for as long as it needs another round. */
  constructor(store: StoreApi<Computed>, wanted: () => Lane | undefined) {
    this.store = store;
    this.wanted = wanted;
  }

  /** To be called whenever what is wanted may have changed. */
  wake(): void {
    if (!this.working) return void this.work();
    const lane = this.wanted();
    if (!lane || !sameSettings(lane, this.working))
      this.abandon ??= setTimeout(() => this.client.cancel(), GRACE_MS);
  }

  private async work(): Promise<void> {
    while ((this.working = this.wanted())) {
      await this.advance(this.working);
      clearTimeout(this.abandon);
      this.abandon = undefined;
    }
  }

  private async advance(lane: Lane): Promise<void> {
    const computed = this.store.getState();
    const { rounds } = resultOf(computed, lane);
    const record = (result: Omit<LaneResult, 'lane'>) =>
      this.store.setState(({ lanes }) => ({ lanes: { ...lanes, [lane.id]: { lane, ...result } } }));
    try {
      if (lane.drawing && !(computed.scene && sameSettings(computed.scene.lane, lane))) {
        const value = await this.client.call<Scene>((api) => api.scene(lane));
        // The rounds on hand belong to the scene that this one replaces.
        this.store.setState({ scene: { lane, value }, lanes: {} });
        return;
      }
      const { round, spent } = await this.client.call((api) => api.next(lane, rounds.length));
      record({ rounds: [...rounds, round], spent });
    } catch (error) {
      const failure = failureOf(error);
      if (failure) record({ rounds, spent: false, failure });
    }
  }
}
