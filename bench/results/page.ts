import { rounded } from '../../src/engine/study/labels.ts';
import { withInterval } from '../../src/engine/study/table.ts';
import type { Claim, Section } from './claims.ts';
import type { Headline } from './overall.ts';

const VERDICTS = ['Holds', 'Holds in part', 'Does not hold'] as const;

function verdictOf({ tests }: Claim) {
  return VERDICTS[tests.every(Boolean) ? 0 : tests.some(Boolean) ? 1 : 2];
}

function table(columns: string[], rows: (string | number)[][]): string {
  return [columns, columns.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function sectionText({ title, claims, commands }: Section): string[] {
  const rows = claims.map((claim) => [claim.source, claim.claim, claim.measured, `**${verdictOf(claim)}**`]);
  return [
    `## ${title}`,
    table(['Where', "The paper's claim", 'What we measure', 'Verdict'], rows),
    commands.length > 0 ? ['```sh', ...commands, '```'].join('\n') : 'These come from the studies above.',
  ];
}

export function resultsPage(headlines: Headline[], sections: Section[]): string {
  const verdicts = sections.flatMap(({ claims }) => claims.map(verdictOf));
  const [whole, part, none] = VERDICTS.map((verdict) => verdicts.filter((other) => other === verdict).length);
  const rows = headlines.flatMap(({ name, active, random }) =>
    [active, random].map(({ levels, points, runs, exact, medianError }) => [
      name,
      `\`${levels.sampler}\``,
      points,
      runs,
      withInterval(exact),
      rounded(medianError),
    ]),
  );
  return [
    "# Results: the paper's claims, measured",
    `This page sets each claim of _How Low Can You Go? Active Learning for Sparse Model Discovery in the Ultra-Low-Data
Limit_ beside what our version of its method, \`e-sindy\`, gives. Of ${verdicts.length} claims, ${whole} hold, ${part} hold in part and
${none} do not hold.`,
    `The paper leaves out most of its settings, so the boxes, time steps, thresholds and libraries are ours. A claim that
fails here may hold under the authors' settings.`,
    `\`npm run results\` writes this page, verdicts included, so change \`bench/results/\` and not the page. The figures are
the same on every machine. Brackets hold 95% intervals, and comparisons are paired by seed; see
[Statistics](statistics.md). "Exact" means exactly the true terms, "reliable" means in at least 90% of runs, and an
error ratio below 1 favours the first named. Noise is 5% unless stated.`,
    '## At the defaults',
    table(['System', 'Sampler', 'Points', 'Seeds', 'Exact', 'Median error'], rows),
    'The commands are under each system below.',
    ...sections.flatMap(sectionText),
  ].join('\n\n');
}
