import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { vi } from 'vitest';

export const CLI = fileURLToPath(new URL('../../lib/cli/main.js', import.meta.url));

// Node itself loads the build, untransformed and once for all test files.
const { runProgram } = createRequire(CLI)('./program.js');

/** Runs the built command line in this process, since starting Node for each call would take most of the time. */
export async function sindy(...args) {
  const spies = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  try {
    await runProgram(args);
    const [stdout, stderr] = spies.map(({ mock }) =>
      mock.calls.map(([chunk]) => Buffer.from(chunk)).join(''),
    );
    return { status: process.exitCode ?? 0, stdout, stderr };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}

/** What a command that succeeds prints. */
export async function output(...args) {
  const { status, stdout, stderr } = await sindy(...args);
  if (status !== 0) throw new Error(`sindy ${args.join(' ')} failed: ${stderr}`);
  return stdout;
}

export const json = async (...args) => JSON.parse(await output(...args, '--json'));

/** The message of a command that is refused, with status 2 and nothing on standard output. */
export async function refusal(...args) {
  const { status, stdout, stderr } = await sindy(...args, '--json');
  if (status !== 2 || stdout) throw new Error(`sindy ${args.join(' ')} ended with ${status}: ${stdout}`);
  return stderr;
}
