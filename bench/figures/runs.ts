// Studies of simulated labs, at 5% noise unless a row says otherwise.
import { formatPercent } from '../../src/engine/report/percent.ts';
import type { SettingsInput } from '../../src/engine/settings/types.ts';
import { rounded } from '../../src/engine/study/labels.ts';
import type { ArmSummary, StudyInput } from '../../src/engine/study/types.ts';
import { engine } from '../engine.ts';
import { at, measure } from './measure.ts';
import { type Part, type Row, table } from './part.ts';

const TIMINGS: StudyInput['timings'] = ['fixed', 'planned'];
const EARLY = [20, 30, 50];

const VERDICT_COLUMNS = ['Coverage', 'Settled', 'Settled, not exact'];

export const settledInexactly = ({ settled, exactWhenSettled }: ArmSummary): number =>
  settled.count - (exactWhenSettled?.count ?? 0);

const verdictCells = (arm: ArmSummary): Row => [
  formatPercent(arm.coverage.value),
  formatPercent(arm.settled.value),
  settledInexactly(arm),
];

const exactCells = (arm: ArmSummary, points: number[]): Row =>
  points.map((count) => formatPercent(at(arm, count).exact.value));

const exactColumns = (points: number[]) => points.map((count) => `Exact at ${count}`);

const MIX_COLUMNS = ['Method', 'Starts', 'Times', 'Seeds'];

const mixCells = ({ levels, runs }: ArmSummary): Row => [
  `\`${levels.method}\``,
  `\`${levels.sampler}\``,
  levels.timing ?? 'fixed',
  runs,
];

const toFifty = (system: string) => ({ settings: { system, budget: EARLY.at(-1) }, repeats: 200 });

const mixTable = (arms: ArmSummary[]) =>
  table(
    [...MIX_COLUMNS, ...exactColumns(EARLY), 'Median error', ...VERDICT_COLUMNS],
    arms.map((arm) => [
      ...mixCells(arm),
      ...exactCells(arm, EARLY),
      rounded(arm.medianError),
      ...verdictCells(arm),
    ]),
  );

/** Each method with random starts and with its own sampler, so that the gain of each is seen alone. */
export const lorenz: Part = async (context) => {
  const paper = await measure(
    { ...toFifty('lorenz'), methods: ['e-sindy'], samplers: ['random', 'committee'] },
    context,
  );
  const ours = await measure(
    { ...toFifty('lorenz'), samplers: ['random', 'information'], timings: TIMINGS },
    context,
  );
  const arms = [...paper.arms, ...ours.arms];
  return {
    lorenz: mixTable(arms),
    headline: table(
      [...MIX_COLUMNS, ...EARLY.map((count) => `${count} points`)],
      arms.map((arm) => [...mixCells(arm), ...exactCells(arm, EARLY)]),
    ),
  };
};

export const hopf: Part = async (context) => ({
  hopf: mixTable((await measure({ ...toFifty('hopf'), timings: TIMINGS }, context)).arms),
});

export const presets: Part = async (context) => {
  const rows: Row[] = [];
  for (const [system, { kind }] of Object.entries(engine.SYSTEMS)) {
    if (kind !== 'ode') continue;
    const { arms } = await measure({ settings: { system }, timings: TIMINGS, repeats: 50 }, context);
    for (const arm of arms) {
      rows.push([
        `\`${system}\``,
        arm.levels.timing!,
        arm.runs,
        arm.points,
        ...exactCells(arm, [30, arm.points]),
        ...verdictCells(arm),
      ]);
    }
  }
  return {
    presets: table(
      ['System', 'Times', 'Seeds', 'Budget', 'Exact at 30', 'Exact at the end', ...VERDICT_COLUMNS],
      rows,
    ),
  };
};

const predatorsAt = (k: number): SettingsInput => ({
  equations: `k = ${k}; x' = k*x - k*x*y; y' = k*x*y - k*y`,
  range: { x: [0.5, 3], y: [0.5, 3] },
  budget: 60,
});

const TYPED: SettingsInput[] = [
  predatorsAt(0.02),
  predatorsAt(30),
  { equations: "s' = -1.5*s/(0.8+s)", range: { s: [0.1, 6] }, noise: 0.01 },
];

export const typed: Part = async (context) => {
  const rows: Row[] = [];
  for (const settings of TYPED) {
    const [arm] = (await measure({ settings, repeats: 200 }, context)).arms;
    const ranges = Object.entries(settings.range!).map(([name, range]) => `\`${name}=${range.join(':')}\``);
    rows.push([
      `\`${settings.equations}\``,
      ranges.join(', '),
      formatPercent(arm.levels.noise!),
      arm.runs,
      arm.points,
      formatPercent(arm.exact.value),
      formatPercent(arm.settled.value),
      settledInexactly(arm),
    ]);
  }
  return {
    typed: table(
      ['Equations', 'Ranges', 'Noise', 'Seeds', 'Points', 'Exact', 'Settled', 'Settled, not exact'],
      rows,
    ),
  };
};

export const solvers: Part = async (context) => {
  const solvers = ['stlsq', 'stridge', 'sr3', 'frank-wolfe'];
  const rowForms = ['derivative', 'integral', 'weak'];
  const { arm } = await measure({ settings: { method: 'e-sindy' }, solvers, rowForms, repeats: 50 }, context);
  const cell = ({ exact, medianError }: ArmSummary) =>
    `${exact.count} of ${exact.of} (${rounded(medianError)})`;
  return {
    solvers: table(
      ['', ...rowForms.map((rows) => `\`${rows}\``)],
      solvers.map((solver) => [`\`${solver}\``, ...rowForms.map((rows) => cell(arm({ solver, rows })))]),
    ),
  };
};
