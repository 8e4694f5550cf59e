import { rounded } from '../../src/engine/study/labels.ts';
import { withInterval } from '../../src/engine/study/table.ts';
import { table } from '../figures/part.ts';
import type { Claim, Section } from './claims.ts';
import type { Headline } from './overall.ts';

const VERDICTS = ['Holds', 'Holds in part', 'Does not hold'] as const;

function verdictOf({ tests }: Claim) {
  return VERDICTS[tests.every(Boolean) ? 0 : tests.some(Boolean) ? 1 : 2];
}

function sectionText({ title, claims, commands }: Section): string[] {
  const rows = claims.map((claim) => [claim.source, claim.claim, claim.measured, `**${verdictOf(claim)}**`]);
  return [
    `## ${title}`,
    table(['Where', "The paper's claim", 'What we measure', 'Verdict'], rows),
    commands.length > 0 ? ['```sh', ...commands, '```'].join('\n') : 'These come from the studies above.',
  ];
}

export function claimsPage(headlines: Headline[], sections: Section[]): string {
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
    `Of ${verdicts.length} claims, ${whole} hold, ${part} hold in part and ${none} do not hold.`,
    '## At the defaults',
    table(['System', 'Sampler', 'Points', 'Seeds', 'Exact', 'Median error'], rows),
    'The commands are under each system below.',
    ...sections.flatMap(sectionText),
  ].join('\n\n');
}
