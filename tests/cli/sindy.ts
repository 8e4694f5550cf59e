import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const CLI =
  process.env.SINDY_TEST_CLI ?? fileURLToPath(new URL('../../lib/cli/main.js', import.meta.url));

/** Runs the built command line to its end. */
export function sindy(...args) {
  return spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8', maxBuffer: 1 << 30 });
}

export function sindyJson(...args) {
  const { status, stdout, stderr } = sindy(...args, '--json');
  if (status !== 0) throw new Error(`sindy ${args.join(' ')} failed: ${stderr}`);
  return JSON.parse(stdout);
}
