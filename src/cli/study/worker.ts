import { parentPort } from 'node:worker_threads';
import { recordRun, runJob } from '../../engine/study/record.ts';
import type { Job, RunRecord } from '../../engine/study/types.ts';
import { isInputError } from '../../engine/errors.ts';

export interface Request {
  index: number;
  job: Job;
  withJson: boolean;
}

export interface Finished {
  record: RunRecord;
  /** The time of the run alone, without its record or its JSON. */
  ms: number;
  /** The full run. It travels as bytes, which are handed over without a copy. */
  json?: Uint8Array<ArrayBuffer>;
}

export type Reply = { index: number } & (Finished | { mistake: string });

function answer({ index, job, withJson }: Request): Reply {
  try {
    const began = performance.now();
    const result = runJob(job);
    const ms = performance.now() - began;
    const json = withJson ? new TextEncoder().encode(JSON.stringify(result)) : undefined;
    return { index, record: recordRun(job.arm, result), ms, json };
  } catch (error) {
    if (isInputError(error)) return { index, mistake: error.message };
    throw error;
  }
}

parentPort!.on('message', (request: Request) => {
  const reply = answer(request);
  parentPort!.postMessage(reply, 'json' in reply && reply.json ? [reply.json.buffer] : []);
});
