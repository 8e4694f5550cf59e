import { expose } from 'comlink';
import { recordRun, runJob } from '../../engine/study/record.ts';
import type { Job } from '../../engine/study/types.ts';

const api = { run: (job: Job) => recordRun(job.arm, runJob(job)) };

export type RunnerApi = typeof api;
expose(api);
