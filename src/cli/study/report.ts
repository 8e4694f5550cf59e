import { levelsLabel, rounded } from '../../engine/study/labels.ts';
import { summaryTable } from '../../engine/study/table.ts';
import { FACTORS, type StudyPlan, type StudySummary } from '../../engine/study/types.ts';
import { SYSTEMS } from '../../engine/systems/index.ts';
import { counted } from '../../engine/words.ts';
import { aligned } from '../output.ts';

/** So many mixes fit side by side in a terminal. */
const MIXES_PER_BLOCK = 3;

/** The summary for people: what was run, a column of figures for each mix, and the outcome. */
export function reportLines(
  plan: StudyPlan,
  summary: StudySummary,
  msPerRun: number,
  link: string,
): string[] {
  const { firstSeed, repeats, seeds } = summary;
  const { settings, levels } = plan.arms[0];
  const common = levelsLabel(
    levels,
    FACTORS.filter((factor) => !plan.varied.includes(factor)),
  );
  const system = SYSTEMS[settings.system]?.label ?? settings.equations;
  const { columns, rows } = summaryTable(summary);
  const blocks = Array.from({ length: Math.ceil(rows.length / MIXES_PER_BLOCK) }, (_, i) =>
    sideBySide([['', ...columns.slice(1)], ...rows.slice(i * MIXES_PER_BLOCK, (i + 1) * MIXES_PER_BLOCK)]),
  );
  return [
    `${system}: ${common && `${common}; `}seeds ${firstSeed} to ${firstSeed + repeats - 1}`,
    ...(seeds < repeats ? [`Stopped after ${seeds} of ${counted(repeats, 'seed')}.`] : []),
    ...summary.notes,
    ...blocks.flatMap((block) => ['', ...block]),
    '',
    ...summary.outcome,
    '',
    `Brackets hold 95% intervals. The median run took ${rounded(msPerRun)} ms.`,
    `Link: ${link}`,
  ];
}

function sideBySide(columns: string[][]): string[] {
  return aligned(columns[0].map((_, line) => columns.map((cells) => cells[line])));
}
