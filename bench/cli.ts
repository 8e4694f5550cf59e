import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** The built library. It is what users run, and it is faster than the source under tsx. */
export const LIB = process.env.SINDY_LIB
  ? pathToFileURL(`${process.env.SINDY_LIB}/`)
  : new URL('../lib/', import.meta.url);

const CLI = fileURLToPath(new URL('cli/main.js', LIB));

/** Loaded ahead of the command, to report its peak memory, threads included, on a spare pipe. */
const MEMORY_PROBE = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));
`)}`;

/** A study's JSON can be hundreds of megabytes, and everything but its runs is at the end. */
const KEPT_BYTES = 8_000_000;

export interface CommandResult {
  /** The end of standard output. */
  output: string;
  bytes: number;
  wallMs: number;
  peakMegabytes: number;
}

/** Runs the built command line in a process of its own. */
export async function sindy(args: string[]): Promise<CommandResult> {
  const began = performance.now();
  const child = spawn(process.execPath, ['--import', MEMORY_PROBE, CLI, ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const chunks: Buffer[] = [];
  let [bytes, kept, errors, kilobytes] = [0, 0, '', ''];
  child.stdout!.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    bytes += chunk.length;
    kept += chunk.length;
    while (kept - chunks[0].length > KEPT_BYTES) kept -= chunks.shift()!.length;
  });
  child.stderr!.on('data', (chunk) => (errors += chunk));
  child.stdio[3]!.on('data', (chunk) => (kilobytes += chunk));
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(`sindy ${args.join(' ')} failed: ${errors}`);
  const wallMs = performance.now() - began;
  return {
    output: Buffer.concat(chunks).toString(),
    bytes,
    wallMs,
    peakMegabytes: (Number(kilobytes) * 1024) / 1e6,
  };
}

/** What `sindy study --json` prints after its runs. */
export async function studyTail(args: string[]) {
  const { output } = await sindy(['study', ...args, '--json']);
  return JSON.parse(`{${output.slice(output.lastIndexOf('"summary":'))}`);
}
