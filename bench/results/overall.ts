import { formatPercent } from '../../src/engine/report/percent.ts';
import type { ArmSummary, Contrast } from '../../src/engine/study/types.ts';
import { errors, isReliable, type Section, speed } from './claims.ts';

/** A system at its defaults: the paper's sampler, and its lead over random sampling. */
export interface Headline {
  name: string;
  active: ArmSummary;
  random: ArmSummary;
  lead: Contrast;
}

export function overallSection(systems: [lorenz: Headline, burgers: Headline, ks: Headline]): Section {
  const [, burgers, ks] = systems;
  const each = (describe: (system: Headline) => string, some: Headline[] = systems) =>
    some.map((system) => `${system.name}: ${describe(system)}.`).join(' ');
  return {
    title: 'Across systems',
    commands: [],
    claims: [
      {
        source: 'Abstract',
        claim: 'On every system, choosing needs significantly fewer points than random sampling.',
        measured: each(({ lead }) => speed(lead)),
        tests: systems.map(({ lead }) => lead.sooner!.winner === 'first'),
      },
      {
        source: 'Sec. 4',
        claim: 'Choosing helps more where information is localised, as on Burgers, than on KS.',
        measured: each(({ lead }) => errors(lead), [burgers, ks]),
        tests: [burgers.lead.error.ratio!.high < ks.lead.error.ratio!.low],
      },
      {
        source: 'Eq. 14',
        claim:
          "The committee's agreement is a practical rule for stopping. Tested as stopping most runs within the budget, reliably on the true terms.",
        measured: each(
          ({ active: { settled, exactWhenSettled } }) =>
            `stops ${formatPercent(settled.value)} of runs${exactWhenSettled ? `, of which ${formatPercent(exactWhenSettled.value)} are then exact` : ''}`,
        ),
        tests: systems.map(
          ({ active }) => active.settled.value > 0.5 && isReliable(active.exactWhenSettled!),
        ),
      },
    ],
  };
}
