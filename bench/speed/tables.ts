// The time that fitting a table takes, and the command's memory.
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Dataset } from '../../src/engine/dataset/types.ts';
import { LIMITS } from '../../src/engine/limits.ts';
import { evenTimes } from '../../src/engine/numerics/ode.ts';
import { Random } from '../../src/engine/numerics/random.ts';
import type { FitOptions } from '../../src/engine/report/types.ts';
import { parseSystem } from '../../src/engine/systems/typed.ts';
import { formatCount } from '../../src/engine/words.ts';
import { sindy } from '../cli.ts';
import { engine } from '../engine.ts';
import { median } from '../../src/engine/numerics/statistics.ts';
import { flowsIn, flowTable } from '../figures/flows.ts';
import { drivenTable } from '../figures/measured.ts';
import { dataFile, hasTermsOf, LORENZ, tableOf } from '../figures/tables.ts';
import { type Context, type Figure, medianMs, ms, type Part, withinLoops } from './figure.ts';

/** Lorenz, 0.01 between rows, with 1% noise. */
const lorenzTable = (rows: number) =>
  tableOf(LORENZ, [[-8, 8, 27]], evenTimes(rows, 0.01), 0.01, new Random(1, 'table')).dataset;

/** A fit within one loop of the peer, and one of ten times the rows at no more than ten times the cost. */
function fitTimes(name: string, rows: number, options: Partial<FitOptions>, context: Context): Figure[] {
  const { truth } = parseSystem(LORENZ);
  const [short, long] = [rows, 10 * rows].map(lorenzTable).map((dataset) =>
    medianMs(context.repeats(3), () => {
      if (!hasTermsOf(engine.fitData(dataset, options).model, truth))
        throw new Error('The fit has the wrong terms.');
    }),
  );
  return [
    withinLoops(`Fit ${formatCount(rows)} rows of 3 variables, ${name}`, short, 1, context),
    {
      name: `Fit ${formatCount(10 * rows)} rows`,
      measured: `${ms(long)}, ${(long / short).toFixed(1)}× as long`,
      target: '≤ 10× as long',
      met: long <= 10 * short,
    },
  ];
}

export async function withFile<Result>(
  text: string,
  use: (file: string) => Promise<Result>,
  name = 'table.csv',
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'sindy-bench-'));
  const file = join(folder, name);
  try {
    writeFileSync(file, text);
    return await use(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The first run as a file. */
export function csvOf({ variables, runs: [{ times, columns }] }: Dataset): string {
  const lines = Array.from(
    times,
    (time, k) => `${Number(time.toPrecision(10))},${columns.map((column) => column[k]).join()}\n`,
  );
  return `t,${variables.join()}\n${lines.join('')}`;
}

const withLorenzFile = (rows: number, use: (file: string) => Promise<Figure[]>) =>
  withFile(csvOf(lorenzTable(rows)), use);

export async function peakMemory(name: string, args: string[], most: number): Promise<Figure> {
  const { cpuMs, peakMegabytes } = await sindy(['fit', ...args, '--json']);
  return {
    name: `sindy fit on ${name}, peak memory`,
    measured: `${peakMegabytes.toFixed(0)} MB in ${(cpuMs / 1000).toFixed(1)} s`,
    target: `< ${formatCount(most)} MB`,
    met: peakMegabytes < most,
  };
}

export const automatic: Part = (context) =>
  withLorenzFile(10_000, async (file) => [
    ...fitTimes('automatic library', 1000, {}, context),
    await peakMemory('10,000 rows, automatic library', [file], 300),
  ]);

/** The time until the automatic library shows its first equations, for tables near the size where that is slowest. */
export const first: Part = (context) => {
  const chain = Array.from(
    'abcdefgh',
    (name, i) => `${name}' = ${i > 0 ? `${'abcdefgh'[i - 1]} ` : ''}- ${1 + i / 8}*${name}`,
  ).join('; ');
  const starts = [1, 2, 3, 4, 5].map((run) => Array.from({ length: 8 }, (_, i) => 1 + ((run * (i + 2)) % 7)));
  const tables = {
    '1,000 rows of Lorenz': lorenzTable(1000),
    '9,999 rows of Lorenz': lorenzTable(9999),
    '9,995 rows of 8 variables': tableOf(chain, starts, evenTimes(1999, 0.004), 0.01, new Random(1, 'table'))
      .dataset,
  };
  const shown = new Error('The first equations are on show.');
  const stop = () => {
    throw shown;
  };
  return Object.entries(tables).map(([name, dataset]) => {
    const time = medianMs(context.repeats(3), () => {
      try {
        engine.fitData(dataset, {}, { onPartial: stop });
      } catch (error) {
        if (error !== shown) throw error;
      }
    });
    return withinLoops(`The first equations of ${name}`, time, 0.25, context);
  });
};

export const fit: Part = (context) => fitTimes('degree 3', 10_000, { degree: 3 }, context);

export const influenza: Part = (context) => {
  const { dataset } = engine.readTables([dataFile('school-flu.csv')], { columns: ['in_bed'] });
  const model = "S' = -b*S*I/N; I' = b*S*I/N - g*I; N = 763; in_bed = I";
  const time = medianMs(context.repeats(5), () => {
    const { low, high } = engine.fitData(dataset, { model }).parameters.g;
    if (!(low! < 0.456 && 0.456 < high!)) throw new Error('The fit misses the rate of recovery.');
  });
  return [withinLoops('Fit influenza as SIR, with S hidden', time, 1 / 3, context)];
};

/** Other people's files, which are timed only if their folder is given. */
export const flows: Part = (context) => {
  if (!context.data) return [];
  const polynomial = flowsIn(context.data).filter(({ model }) => model);
  const times = polynomial.slice(0, context.repeats(polynomial.length)).map((flow) => {
    const { dataset } = flowTable(flow, 1);
    return medianMs(1, () => engine.fitData(dataset));
  });
  return [
    withinLoops('Fit a table of a polynomial flow, the median', median(times), 0.12, context),
    withinLoops('The slowest of them', Math.max(...times), 3, context),
  ];
};

export const SILVERBOX = "y' = v; v' = c - a*y - d*v - b*y^3 + g*u";

export const silverbox: Part = (context) => {
  if (!context.data) return [];
  const dataset = drivenTable(context.data, 'silverbox-fit.csv');
  return [
    withinLoops(
      'Fit the Silverbox as a typed model',
      medianMs(1, () => engine.fitData(dataset, { model: SILVERBOX })),
      3,
      context,
    ),
  ];
};

export const table: Part = ({ repeats }) => {
  const rows = repeats(LIMITS.tableRows);
  return withLorenzFile(rows, async (file) => {
    const memory = await peakMemory(`${formatCount(rows)} rows, degree 3`, [file, '--degree', '3'], 1000);
    appendFileSync(file, '1e9,1,1,1\n'.repeat(LIMITS.tableRows + 1 - rows));
    const began = performance.now();
    const refused = await sindy(['fit', file]).then(
      () => false,
      (error: Error) => error.message.includes('limit'),
    );
    const refusal = performance.now() - began;
    return [
      memory,
      {
        name: 'sindy fit past the row limit, time to refuse',
        measured: ms(refusal),
        target: '< 3 s',
        met: refused && refusal < 3000,
      },
    ];
  });
};
