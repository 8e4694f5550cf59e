import { createStore } from 'zustand';
import type { FitInspection } from '../engine/experiment/types.ts';
import { failureOf, WorkerClient } from '../worker/client.ts';
import type { ExploreApi, Lane } from '../worker/explore.worker.ts';
import {
  type Computed,
  type LaneResult,
  type Plan,
  resultOf,
  sameSettings,
  unfinishedLanes,
} from './runs.ts';

/** A round that is no longer wanted gets this long to finish, which is cheaper than a new worker. */
const GRACE_MS = 250;

/** Has the worker compute, a round at a time, whatever the latest plan still lacks. */
export class Runner {
  readonly store = createStore<Computed>(() => ({ lanes: {} }));
  private readonly client = new WorkerClient<ExploreApi>(
    () => new Worker(new URL('../worker/explore.worker.ts', import.meta.url), { type: 'module' }),
  );
  private plan: Plan | undefined;
  private working: Lane | undefined;
  private abandon: ReturnType<typeof setTimeout> | undefined;
  /** Computing time by lane. The lane that has had least goes next, so a slow one cannot hold up the rest. */
  private readonly spentMs = new Map<string, number>();

  follow(plan: Plan | undefined): void {
    this.plan = plan;
    this.spentMs.clear();
    const { working } = this;
    if (!working) return void this.work();
    const wanted =
      plan &&
      [plan.main, ...plan.companions].some((lane) => lane.id === working.id && sameSettings(lane, working));
    if (!wanted) this.abandon ??= setTimeout(() => this.client.cancel(), GRACE_MS);
  }

  /** Carries on from where the worker died. */
  restart(): void {
    const lanes = Object.entries(this.store.getState().lanes);
    this.store.setState({
      lanes: Object.fromEntries(lanes.map(([id, result]) => [id, { ...result, failure: undefined }])),
    });
    this.follow(this.plan);
  }

  inspect(lane: Lane, round: number): Promise<FitInspection> {
    return this.client.call((api) => api.inspect(lane, round));
  }

  dispose(): void {
    this.plan = undefined;
    this.client.cancel();
  }

  private async work(): Promise<void> {
    const spent = ({ id }: Lane) => this.spentMs.get(id) ?? 0;
    while (this.plan) {
      const [lane] = unfinishedLanes(this.store.getState(), this.plan).sort((a, b) => spent(a) - spent(b));
      if (!lane) break;
      this.working = lane;
      const began = performance.now();
      await this.advance(lane);
      this.spentMs.set(lane.id, spent(lane) + performance.now() - began);
      clearTimeout(this.abandon);
      this.abandon = undefined;
    }
    this.working = undefined;
  }

  private async advance(lane: Lane): Promise<void> {
    const computed = this.store.getState();
    const { rounds } = resultOf(computed, lane);
    const record = (result: Omit<LaneResult, 'lane'>) =>
      this.store.setState(({ lanes }) => ({ lanes: { ...lanes, [lane.id]: { lane, ...result } } }));
    try {
      if (lane.drawing && !(computed.scene && sameSettings(computed.scene.lane, lane))) {
        const value = await this.client.call((api) => api.scene(lane));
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
