// The time that fitting a long table takes, and the command's memory at the table limit.
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Dataset } from '../src/engine/data/types.ts';
import { formatCount, LIMITS } from '../src/engine/limits.ts';
import { evenTimes } from '../src/engine/numerics/ode.ts';
import { Random } from '../src/engine/numerics/random.ts';
import { median, standardDeviation } from '../src/engine/numerics/statistics.ts';
import { parseSystem } from '../src/engine/simulation/systems/typed.ts';
import { sindy } from './cli.ts';
import { againstPeer, ms, type Part } from './speed/figure.ts';

/** Lorenz, 0.01 between rows, with 1% noise. */
async function lorenzTable(rows: number) {
  const { cleanRun, fitData, hasTermsOf, LORENZ, withNoise } = await import('./fitting.ts');
  const { variables, field, truth } = parseSystem(LORENZ);
  const clean = cleanRun(field, [-8, 8, 27], evenTimes(rows, 0.01));
  const sizes = clean.columns.map((column) => 0.01 * standardDeviation(column));
  const dataset: Dataset = { variables, inputs: [], runs: [withNoise(clean, sizes, new Random(1, 'table'))] };
  const timeFit = () => {
    const began = performance.now();
    if (!hasTermsOf(fitData(dataset, { degree: 3 }).model, truth))
      throw new Error('The fit has the wrong terms.');
    return performance.now() - began;
  };
  return { run: dataset.runs[0], timeFit };
}

export const fit: Part = async (context) => {
  const times: number[] = [];
  for (const rows of [10_000, 100_000]) {
    const { timeFit } = await lorenzTable(rows);
    times.push(median(Array.from({ length: context.repeats(5) }, timeFit)));
  }
  const [short, long] = times;
  return [
    againstPeer('Fit 10,000 rows of 3 variables at degree 3', short, 1, context),
    {
      name: 'Fit 100,000 rows',
      measured: `${ms(long)}, ${(long / short).toFixed(1)}× as long`,
      target: '≤ 12× as long',
      met: long <= 12 * short,
    },
  ];
};

export const table: Part = async ({ repeats }) => {
  const rows = repeats(LIMITS.tableRows);
  const { times, columns } = (await lorenzTable(rows)).run;
  const folder = mkdtempSync(join(tmpdir(), 'sindy-bench-'));
  const file = join(folder, 'lorenz.csv');
  try {
    const lines = Array.from(
      times,
      (time, k) => `${time.toFixed(2)},${columns.map((column) => column[k]).join()}\n`,
    );
    writeFileSync(file, `t,x,y,z\n${lines.join('')}`);
    const { wallMs, peakMegabytes } = await sindy(['fit', file, '--degree', '3', '--json']);
    appendFileSync(file, '1e9,1,1,1\n'.repeat(LIMITS.tableRows + 1 - rows));
    const began = performance.now();
    const refused = await sindy(['fit', file]).then(
      () => false,
      (error: Error) => error.message.includes('limit'),
    );
    const refusal = performance.now() - began;
    return [
      {
        name: `sindy fit on ${formatCount(rows)} rows, peak memory`,
        measured: `${peakMegabytes.toFixed(0)} MB in ${(wallMs / 1000).toFixed(1)} s`,
        target: '< 1,000 MB',
        met: peakMegabytes < 1000,
      },
      {
        name: 'sindy fit past the row limit, time to refuse',
        measured: ms(refusal),
        target: '< 3 s',
        met: refused && refusal < 3000,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
};
