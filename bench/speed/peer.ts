import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const SCRIPT = fileURLToPath(new URL('../pysindy_loop.py', import.meta.url));

const THREAD_VARIABLES = [
  'OMP_NUM_THREADS',
  'OPENBLAS_NUM_THREADS',
  'MKL_NUM_THREADS',
  'VECLIB_MAXIMUM_THREADS',
  'NUMEXPR_NUM_THREADS',
];

/** These override OpenBLAS's own choice of kernel, and could slow the peer unfairly. */
const TUNING_VARIABLES = ['OPENBLAS_CORETYPE', 'OPENBLAS_L2_SIZE'];

export interface PeerResult {
  pysindy: string;
  msPerRun: number;
}

/** Runs the Lorenz loop on PySINDy, on one thread. */
export function runPeer(python: string, repeats: number, script = SCRIPT): PeerResult {
  const env = { ...process.env };
  for (const name of THREAD_VARIABLES) env[name] = '1';
  for (const name of TUNING_VARIABLES) delete env[name];
  return JSON.parse(execFileSync(python, [script, '--repeats', String(repeats)], { env, encoding: 'utf8' }));
}
