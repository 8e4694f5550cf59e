// Frank–Wolfe on the four recordings of its paper.
import type { SettingsInput } from '../../src/engine/settings/types.ts';
import { formatPercent } from '../../src/engine/report/percent.ts';
import { PAPER_RECORDINGS } from '../../src/engine/systems/recordings.ts';
import { rounded } from '../../src/engine/study/labels.ts';
import type { ArmSummary } from '../../src/engine/study/types.ts';
import { measure } from './measure.ts';
import { type Part, type Row, table } from './part.ts';
import { settledInexactly } from './runs.ts';

const VARIANTS: Record<string, SettingsInput> = {
  'Noise 1e-5': {},
  'With `--no-polish`': { polish: false },
  'Noise 1%': { noise: 0.01 },
};

const cell = ({ exact, medianRmse }: ArmSummary) => `${exact.count} (${rounded(medianRmse)})`;

export const recordings: Part = async (context) => {
  const armOf = async (settings: SettingsInput) =>
    (await measure({ settings: { ...settings, method: 'frank-wolfe' }, repeats: 50 }, context)).arms[0];
  const rows: Row[] = [];
  for (const system of Object.keys(PAPER_RECORDINGS)) {
    for (const sampler of ['systematic', 'information']) {
      const arms: ArmSummary[] = [];
      for (const variant of Object.values(VARIANTS)) arms.push(await armOf({ system, sampler, ...variant }));
      const noisy = arms.at(-1)!;
      rows.push([
        `\`${system}\``,
        `\`${sampler}\``,
        noisy.runs,
        ...arms.map(cell),
        formatPercent(noisy.coverage.value),
        arms.reduce((total, arm) => total + settledInexactly(arm), 0),
        sampler === 'systematic' ? cell(await armOf({ system, sampler, published: true })) : '',
      ]);
    }
  }
  return {
    recordings: table(
      [
        'System',
        'Sampler',
        'Seeds',
        ...Object.keys(VARIANTS),
        'Coverage at 1%',
        'Settled, not exact',
        '`--published`',
      ],
      rows,
    ),
  };
};
