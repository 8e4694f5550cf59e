import { createStore } from 'zustand';
import type { FitInspection } from '../engine/simulation/types.ts';
import type { Lane } from '../worker/explore.worker.ts';
import { LaneWorker } from './LaneWorker.ts';
import { type Computed, type Plan, unfinishedLanes } from './runs.ts';

/** The companions' workers start this long after the first round, which leaves the processor to the page. */
const HEAD_START_MS = 500;

/** Has workers compute whatever the latest plan still lacks. */
export class Runner {
  readonly store = createStore<Computed>(() => ({ lanes: {} }));
  private plan: Plan | undefined;
  private readonly main = this.workerFor(0);
  private readonly companions: LaneWorker[] = [];
  private headStart: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.store.subscribe(({ lanes }) => {
      if (Object.keys(lanes).length > 0)
        this.headStart ??= setTimeout(() => this.addCompanions(), HEAD_START_MS);
      this.wake();
    });
  }

  follow(plan: Plan | undefined): void {
    this.plan = plan;
    this.wake();
  }

  /** Carries on from where a worker died. */
  restart(): void {
    const lanes = Object.entries(this.store.getState().lanes);
    this.store.setState({
      lanes: Object.fromEntries(lanes.map(([id, result]) => [id, { ...result, failure: undefined }])),
    });
  }

  inspect(lane: Lane, round: number): Promise<FitInspection> {
    return this.main.client.call((api) => api.inspect(lane, round));
  }

  dispose(): void {
    this.plan = undefined;
    for (const { client } of [this.main, ...this.companions]) client.cancel();
  }

  private addCompanions(): void {
    this.companions.push(this.workerFor(1), this.workerFor(2));
    this.wake();
  }

  private workerFor(index: number): LaneWorker {
    return new LaneWorker(this.store, () => {
      const { plan } = this;
      const lane = plan && [plan.main, ...plan.companions][index];
      return lane && unfinishedLanes(this.store.getState(), plan).includes(lane) ? lane : undefined;
    });
  }

  private wake(): void {
    for (const worker of [this.main, ...this.companions]) worker.wake();
  }
}
