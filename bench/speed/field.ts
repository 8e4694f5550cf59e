// The time that fitting a field takes, and the command's memory at the limit.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LIMITS } from '../../src/engine/limits.ts';
import { formatCount } from '../../src/engine/words.ts';
import { arraysOf, BURGERS, burgersField, noisy, npzOf } from '../../tests/engine/fields/make.ts';
import { sindy } from '../cli.ts';
import { engine } from '../engine.ts';
import { hasTermsOf } from '../figures/tables.ts';
import { medianMs, ms, type Part, withinLoops } from './figure.ts';

const POINTS = 500;
const fieldWith = (values: number) => noisy(burgersField(values / POINTS, POINTS), 0.1);

export const field: Part = async (context) => {
  const [small, large] = [250_000, 2_500_000].map((values) => {
    const measured = fieldWith(values);
    return medianMs(context.repeats(3), () => {
      if (!hasTermsOf(engine.fitField(measured).model, BURGERS))
        throw new Error('The fit has the wrong terms.');
    });
  });

  const values = POINTS * context.repeats(LIMITS.fieldValues / POINTS);
  const folder = mkdtempSync(join(tmpdir(), 'sindy-bench-'));
  try {
    const file = join(folder, 'burgers.npz');
    writeFileSync(file, npzOf(arraysOf(fieldWith(values)), { isPacked: false }));
    const { cpuMs, peakMegabytes } = await sindy(['fit', file, '--json']);
    return [
      withinLoops('Fit a field of 250,000 values', small, 1, context),
      {
        name: 'Fit a field of 2,500,000 values',
        measured: `${ms(large)}, ${(large / small).toFixed(1)}× as long`,
        target: '≤ 12× as long',
        met: large <= 12 * small,
      },
      {
        name: `sindy fit on a field of ${formatCount(values)} values, peak memory`,
        measured: `${peakMegabytes.toFixed(0)} MB in ${(cpuMs / 1000).toFixed(1)} s`,
        target: '< 1,000 MB',
        met: peakMegabytes < 1000,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
};
