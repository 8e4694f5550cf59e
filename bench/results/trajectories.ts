import { median } from '../../src/engine/numerics/statistics.ts';
import { compareRuns } from '../../src/engine/study/compare.ts';
import { formatPercent } from '../../src/engine/report/percent.ts';
import { rounded } from '../../src/engine/study/labels.ts';
import { outerShare, placesOf } from '../../src/engine/study/places.ts';
import { study } from '../../src/engine/study/study.ts';
import { withInterval } from '../../src/engine/study/table.ts';
import { at, measure, type Measured } from '../figures/measure.ts';
import type { Context } from '../figures/part.ts';
import {
  type Claim,
  commandOf,
  eSindyOn,
  errors,
  isAhead,
  isReliable,
  type Section,
  shares,
  speed,
} from './claims.ts';

export const NOISES = [0.01, 0.05, 0.1];

const byNoise = (describe: (noise: number) => string) =>
  NOISES.map((noise) => `${formatPercent(noise)} noise: ${describe(noise)}.`).join(' ');

function accuracyClaims(lorenz: Measured): Claim[] {
  const active = (noise: number) => lorenz.arm({ sampler: 'committee', noise });
  const versusRandom = (noise: number) => lorenz.contrast('committee', 'random', { noise });
  const [usual, lead] = [active(0.05), versusRandom(0.05)];
  const [first, early] = [at(usual, 10), at(usual, 40)];
  const [five, ten] = [0.05, 0.1].map((noise) => lorenz.records({ sampler: 'committee', noise }));
  const noisier = compareRuns(five, ten)!;
  const rightCountAt = (noise: number) =>
    active(noise).curve.find(({ terms }) => terms.median === lorenz.trueTerms)?.points;
  return [
    {
      source: 'Fig. 5',
      claim:
        'At 5% noise, 100 chosen points recover the equations. Tested for the median run, and as reliable.',
      measured: `Exact in ${withInterval(usual.exact)}.`,
      tests: [usual.exact.value > 0.5, isReliable(usual.exact)],
    },
    {
      source: 'Fig. 5',
      claim: 'Choosing is more accurate than random sampling, and needs fewer points.',
      measured: `At 100 points, ${shares(lead)}; ${errors(lead)}; ${speed(lead)}.`,
      tests: [lead.exact, lead.error, lead.sooner!].map(({ winner }) => winner === 'first'),
    },
    {
      source: 'Fig. 5',
      claim: '40 points already capture the dynamics. Tested as a median run that is exact, and within 15%.',
      measured: `Exact in ${withInterval(early.exact)}; median error ${rounded(early.error.median)}.`,
      tests: [early.exact.value > 0.5, early.error.median < 0.15],
    },
    {
      source: 'Fig. 6',
      claim: 'Choosing beats random sampling at every noise level.',
      measured: byNoise((noise) =>
        [shares, speed, errors].map((words) => words(versusRandom(noise))).join('; '),
      ),
      tests: NOISES.map((noise) => isAhead(versusRandom(noise))),
    },
    {
      source: 'Fig. 6',
      claim: 'It does about as well at 10% noise as at 5%.',
      measured: `5% against 10% noise: ${shares(noisier)}; ${errors(noisier)}.`,
      tests: [noisier.exact.winner !== 'first', noisier.error.winner !== 'first'],
    },
    {
      source: 'Fig. 6',
      claim: 'The median run has the right number of terms before 100 points, at every noise level.',
      measured: byNoise((noise) =>
        rightCountAt(noise) ? `first at ${rightCountAt(noise)} points` : 'not by 100 points',
      ),
      tests: NOISES.map((noise) => (rightCountAt(noise) ?? Infinity) < 100),
    },
    {
      source: 'Fig. 6',
      claim: 'After 10 points the error is already small (tested as under 50%), but many terms are spurious.',
      measured: `At 5% noise, median error ${rounded(first.error.median)}, with ${first.terms.median} terms for the true ${lorenz.trueTerms}.`,
      tests: [first.error.median < 0.5, first.terms.median > lorenz.trueTerms],
    },
    {
      source: 'Sec. 4',
      claim: 'Fewer than 50 points reliably give the equations, across noise levels.',
      measured: `Exact at 40 points. ${byNoise((noise) => withInterval(at(active(noise), 40).exact))}`,
      tests: NOISES.map((noise) => isReliable(at(active(noise), 40).exact)),
    },
  ];
}

export async function lorenzSection(lorenz: Measured, context: Context): Promise<Section> {
  const pools = await measure(
    { settings: eSindyOn('lorenz'), noises: [0.01, 0.1], pools: [10, 100, 1000], repeats: 100 },
    context,
  );
  const attractor = await measure(
    { settings: eSindyOn('lorenz'), samplers: ['committee', 'attractor'], repeats: 100 },
    context,
  );
  const outer = pools.plan.arms.map(({ label, levels, settings }) => ({
    label,
    share: outerShare(placesOf(pools.records(levels), 3), Object.values(settings.range)),
  }));
  const offAttractor = attractor.contrast('committee', 'attractor');
  return {
    title: 'Lorenz',
    commands: [lorenz, pools, attractor].map(commandOf),
    claims: [
      ...accuracyClaims(lorenz),
      {
        source: 'Fig. 7',
        claim:
          "The starts lie near the box's walls, whatever the noise and pool. Tested as over 75% in the outer half of its volume.",
        measured: outer.map(({ label, share }) => `${label}: ${formatPercent(share)}.`).join(' '),
        tests: outer.map(({ share }) => share > 0.75),
      },
      {
        source: 'Sec. 4',
        claim: 'Starting away from the attractor is critical.',
        measured: `Chosen starts against starts on the attractor: ${shares(offAttractor)}; ${errors(offAttractor)}.`,
        tests: [isAhead(offAttractor)],
      },
    ],
  };
}

/** The library's median condition number at the end of a run, on the cycle and over the box. */
function conditionNumbers(noise: number): number[] {
  return ['attractor', 'random'].map((sampler) => {
    const numbers: number[] = [];
    const settings = { ...eSindyOn('hopf'), sampler, noise };
    study({ settings, repeats: 20 }, ({ rounds }) => numbers.push(rounds.at(-1)!.conditionNumber));
    return median(numbers);
  });
}

export async function hopfSection(context: Context): Promise<Section> {
  const noises = [0, 0.01, 0.05];
  const hopf = await measure(
    { settings: eSindyOn('hopf'), samplers: ['committee', 'attractor'], noises, repeats: 50 },
    context,
  );
  const contrasts = noises.map((noise) => hopf.contrast('committee', 'attractor', { noise }));
  const [clean, noisy] = [0, 0.05].map(conditionNumbers);
  const pair = ([cycle, box]: number[]) => `${rounded(cycle)} on the cycle and ${rounded(box)} over the box`;
  return {
    title: 'Hopf',
    commands: [
      commandOf(hopf),
      'sindy study --system hopf --method e-sindy --sampler attractor,random --noise 0,0.05 --repeats 20 --json',
    ],
    claims: [
      {
        source: 'Fig. 3',
        claim:
          "Spreading the starts cuts the library's condition number by nine orders of magnitude, to the order of 10.",
        measured: `With no noise, ${pair(clean)}. At 5% noise, ${pair(noisy)}: noise hides the degeneracy.`,
        tests: [clean[0] / clean[1] >= 1e9, clean[1] < 100],
      },
      {
        source: 'Sec. 3.1',
        claim: 'Starts on the cycle miss the nonlinear terms, and starts away from it find them.',
        measured: `Chosen starts against starts on the cycle. ${contrasts.map((contrast, i) => `${formatPercent(noises[i])} noise: ${shares(contrast)}.`).join(' ')}`,
        tests: contrasts.map(({ exact }) => exact.winner === 'first'),
      },
    ],
  };
}
