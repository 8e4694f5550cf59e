import { createExperiment } from '../../src/engine/lab/run.ts';
import type { FieldScene } from '../../src/engine/lab/types.ts';
import { formatPercent } from '../../src/engine/report/percent.ts';
import { rounded } from '../../src/engine/study/labels.ts';
import { placesOf, steepShare } from '../../src/engine/study/places.ts';
import { withInterval } from '../../src/engine/study/table.ts';
import { at, type Measured } from '../figures/measure.ts';
import { type Claim, commandOf, errors, isAhead, isReliable, type Section, shares, speed } from './claims.ts';

export const FIELD_SAMPLERS = ['residual', 'd-optimal', 'random'];

const bySampler = (describe: (sampler: string) => string) =>
  FIELD_SAMPLERS.map((sampler) => `\`${sampler}\`: ${describe(sampler)}.`).join(' ');

function budgetClaim(field: Measured, budget: number): Claim {
  const active = field.arm({ sampler: 'residual' });
  const { exact } = at(active, budget - 1);
  const readings = Math.round(active.readings);
  return {
    source: 'Sec. 4',
    claim: `Fewer than ${budget} data points identify the equation. Tested for points picked, and for readings of u_t used.`,
    measured: `Exact in ${withInterval(exact)} at ${budget - 1} picked points. The score and the held-out set use ${readings.toLocaleString('en-US')} readings.`,
    tests: [isReliable(exact), isReliable(exact) && readings <= budget],
  };
}

function steepClaim(field: Measured, claim: string): Claim {
  const scene = createExperiment(field.plan.arms[0].input).scene() as FieldScene;
  const steep = (sampler: string) => steepShare(placesOf(field.records({ sampler }), 2), scene);
  return {
    source: 'Fig. 8',
    claim: `${claim} Tested as over 20% of picks in the steepest tenth of the field.`,
    measured: bySampler((sampler) => formatPercent(steep(sampler))),
    tests: [steep('residual') > 0.2],
  };
}

const stubborn = (field: Measured, sampler: string, count: number) =>
  field
    .arm({ sampler })
    .spurious.slice(0, count)
    .map(({ term }) => term);

const quoted = (terms: string[]) => terms.map((term) => `\`${term}\``).join(', ') || 'none';

export function burgersSection(burgers: Measured): Section {
  const [random, dOptimal] = ['random', 'd-optimal'].map((rival) => burgers.contrast('residual', rival));
  const lingering = (sampler: string) =>
    burgers.arm({ sampler }).spurious.find(({ term }) => term === 'u*u_xx')?.shareOfRounds ?? 0;
  return {
    title: 'Burgers',
    commands: [commandOf(burgers)],
    claims: [
      budgetClaim(burgers, 24),
      steepClaim(burgers, 'The picks gather on the shock front.'),
      {
        source: 'Fig. 9',
        claim: 'Choosing has a clear advantage over random sampling.',
        measured: `At 24 points, ${shares(random)}; ${errors(random)}.`,
        tests: [isAhead(random)],
      },
      {
        source: 'Fig. 10',
        claim: 'It reaches the right terms with fewer points than random sampling, and than D-optimal.',
        measured: `Against random, ${speed(random)}. Against D-optimal, ${speed(dOptimal)}.`,
        tests: [random, dOptimal].map(({ sooner }) => sooner!.winner === 'first'),
      },
      {
        source: 'Fig. 10',
        claim:
          '`u*u_xx` is the most stubborn spurious term for every sampler, and choosing sheds it faster than random.',
        measured: `The most stubborn, for ${bySampler((sampler) => quoted(stubborn(burgers, sampler, 1)))} \`u*u_xx\` is kept in ${formatPercent(lingering('residual'))} of rounds, against ${formatPercent(lingering('random'))}.`,
        tests: [
          FIELD_SAMPLERS.every((sampler) => stubborn(burgers, sampler, 1)[0] === 'u*u_xx'),
          lingering('residual') < lingering('random'),
        ],
      },
    ],
  };
}

export function ksSection(ks: Measured): Section {
  const [random, dOptimal, sensor] = ['random', 'd-optimal', 'sensor'].map((rival) =>
    ks.contrast('residual', rival),
  );
  const [ours, theirs, chance] = FIELD_SAMPLERS.map((sampler) => ks.arm({ sampler }).medianError);
  return {
    title: 'Kuramoto–Sivashinsky',
    commands: [commandOf(ks)],
    claims: [
      budgetClaim(ks, 100),
      {
        source: 'Fig. 4',
        claim: 'Fixed sensors read redundant data, so chosen points do better.',
        measured: `Against three fixed sensors, ${shares(sensor)}; ${speed(sensor)}; ${errors(sensor)}.`,
        tests: [isAhead(sensor)],
      },
      steepClaim(ks, 'The picks gather where the gradient is high.'),
      {
        source: 'Fig. 9',
        claim: 'Choosing gives a lower error than random sampling.',
        measured: `At 100 points, ${errors(random)}.`,
        tests: [random.error.winner === 'first'],
      },
      {
        source: 'Fig. 9',
        claim: "It beats D-optimal too, whose error is closer to random sampling's.",
        measured: `Median errors for ${bySampler((sampler) => rounded(ks.arm({ sampler }).medianError))} Against D-optimal, ${errors(dOptimal)}.`,
        tests: [
          dOptimal.error.winner === 'first',
          Math.abs(Math.log(theirs / chance)) < Math.abs(Math.log(theirs / ours)),
        ],
      },
      {
        source: 'Fig. 10',
        claim:
          'Random and D-optimal sampling keep spurious terms as the budget grows, and choosing does not.',
        measured: `Exact at 100 points, for ${bySampler((sampler) => withInterval(ks.arm({ sampler }).exact))}`,
        tests: [random, dOptimal].map(({ exact }) => exact.winner === 'first'),
      },
      {
        source: 'Fig. 10',
        claim: 'The spurious terms that they keep are `u`, `u_x` and `u_xxx`.',
        measured: `The three most stubborn, for ${bySampler((sampler) => quoted(stubborn(ks, sampler, 3)))}`,
        tests: ['d-optimal', 'random'].flatMap((sampler) =>
          ['u', 'u_x', 'u_xxx'].map((term) => stubborn(ks, sampler, 3).includes(term)),
        ),
      },
    ],
  };
}
