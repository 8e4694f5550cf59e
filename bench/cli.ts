import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** The built library. It is what users run, and it is faster than the source under tsx. */
export const LIB = process.env.SINDY_LIB
  ? pathToFileURL(`${process.env.SINDY_LIB}/`)
  : new URL('../lib/', import.meta.url);

const CLI = fileURLToPath(new URL('cli/main.js', LIB));

/** Loaded ahead of the command, to report its memory and processor time, threads included, on a spare pipe. */
const USAGE_PROBE = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));
`)}`;

export interface CommandResult {
  /** The size of standard output. */
  bytes: number;
  wallMs: number;
  cpuMs: number;
  peakMegabytes: number;
}

/** Runs the built command line in a process of its own. */
export async function sindy(args: string[]): Promise<CommandResult> {
  const began = performance.now();
  const child = spawn(process.execPath, ['--import', USAGE_PROBE, CLI, ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  let [bytes, errors, report] = [0, '', ''];
  child.stdout!.on('data', (chunk: Buffer) => (bytes += chunk.length));
  child.stderr!.on('data', (chunk) => (errors += chunk));
  child.stdio[3]!.on('data', (chunk) => (report += chunk));
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(`sindy ${args.join(' ')} failed: ${errors}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(report);
  return {
    bytes,
    wallMs: performance.now() - began,
    cpuMs: (usage.userCPUTime + usage.systemCPUTime) / 1000,
    peakMegabytes: (usage.maxRSS * 1024) / 1e6,
  };
}
