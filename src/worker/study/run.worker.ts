import { serve } from '../serve.ts';
import { replay } from '../../engine/classroom/replay.ts';
import { recordRun, runJob } from '../../engine/study/record.ts';
import type { Job } from '../../engine/study/types.ts';

const api = { run: (job: Job) => recordRun(job.arm, runJob(job)), replay };

export type RunnerApi = typeof api;
serve(api);
