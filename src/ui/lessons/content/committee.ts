import type { Lesson } from '../types.ts';
import { run, system } from './displays.ts';

const settings = { system: 'lorenz', method: 'e-sindy', seed: 18 } as const;
const duffing = { system: 'duffing', method: 'e-sindy', noise: 0.01, threshold: 0.5, seed: 1 } as const;

export const committee: Lesson = {
  id: 'committee',
  title: 'Why a committee disagrees',
  blurb: 'A hundred fits to the same data, and what their quarrel is good for.',
  moral: 'Disagreement shows what the data has not decided. Agreement does not show that you are right.',
  steps: [
    {
      title: 'A hundred opinions',
      text: 'One fit cannot tell you how far to trust it. So we form a committee of 100 members. Each draws its own sample from our 20 noisy points, taking some twice and missing others, and finds its own equations.',
      prediction: {
        question: 'How many members will back the most popular set of terms?',
        choices: ['Nearly all of them', 'About half', 'Only a handful'],
        answer: 2,
        result: 'On this seed the favourite has 6% of the votes. “Rival models” lists the front runners.',
        why: 'With so few points, many different equations fit about equally well, and leaving out one point can tip the balance. The quarrel is a picture of what the data has not decided.',
        before: system(settings),
      },
      display: run(settings, { round: 2, chart: 'terms,rivals' }),
      claims: [
        { says: '100 members', measure: { setting: 'members' } },
        { says: '20 noisy points', measure: 'points' },
        { says: 'Only a handful', measure: 'topShare', between: [0.01, 0.1] },
        { says: '6% of the votes', measure: 'topShare' },
      ],
    },
    {
      title: 'Ask where they differ',
      text: 'The quarrel is useful. Each round we show the members a pool of possible starts in this box, and measure where their predicted rates differ most. Wherever they differ, some of them must be wrong.',
      prediction: {
        question: 'Where will those starts be?',
        choices: ['On the butterfly', 'In the middle of the box', 'Out near the walls'],
        answer: 2,
        result:
          'Watch the numbered picks. Nearly all land in the outer half of the box’s volume. The fan from the newest shows where the members thought it would lead.',
        why: 'Members differ in their coefficients, and a coefficient on a term such as xz matters most where x and z are large. Far out, a small difference of opinion becomes big enough to see through the noise.',
        before: system(settings),
      },
      display: run(settings, { toBudget: true }),
      claims: [{ says: 'Out near the walls', measure: 'outerShare', between: [0.85, 1] }],
    },
    {
      title: 'Vote term by term',
      text: 'After 100 points the members still quarrel: even the favourite set of terms is backed by a minority. So we vote on each term separately, and keep those that at least 60% of members use.',
      prediction: {
        question: 'Can that vote give exactly the true equations?',
        choices: ['No: most members are wrong', 'Yes, about half the time', 'Yes, always'],
        answer: 1,
        result:
          'We picked this seed because it works: the grid shows the votes. Over 100 seeds, the vote is exactly right in 56%.',
        why: 'Members mostly agree on the true terms, while each makes its own mistakes. A vote keeps what they share. It fails when the noise misleads most of them in the same way.',
        before: system(settings),
      },
      display: run(settings, { round: 10 }),
      claims: [
        { says: '100 points', measure: 'points' },
        { says: 'a minority', measure: 'topShare', between: [0, 0.45] },
        { says: 'at least 60%', measure: { setting: 'inclusion' } },
        { says: 'about half the time', measure: 'exact', seeds: 100, between: [0.38, 0.62] },
        { says: 'because it works', measure: 'exact', thisSeed: true, between: [1, 1] },
        { says: '100 seeds', measure: 'repeats', seeds: 100 },
        { says: 'right in 56%', measure: 'exact', seeds: 100 },
      ],
    },
    {
      title: 'When everyone agrees',
      text: 'Here is a mass rolling between two wells, slowed by a little friction. The data is good, with only 1% noise. We keep the threshold of 0.5 that worked for Lorenz, and measure until the committee agrees.',
      prediction: {
        question: 'Once they all agree, will they be right?',
        choices: ['Yes', 'No: they will all miss a term', 'No: they will all add a term'],
        answer: 1,
        result:
          'The committee is unanimous, and has left out the friction. Its mass swings for ever, while the true one comes to rest.',
        why: 'The friction’s coefficient is under the threshold, so every member drops it. Resampling shows how much the answer depends on the noise. It cannot show a mistake that all members share.',
        before: system(duffing),
      },
      display: run(duffing, { chart: 'truth' }),
      claims: [
        { says: '1% noise', measure: { setting: 'noise' } },
        { says: 'threshold of 0.5', measure: { setting: 'threshold' } },
        { says: 'the committee agrees', measure: 'agreed', between: [1, 1] },
        { says: 'unanimous', measure: 'topShare', between: [0.99, 1] },
        { says: 'they will all miss a term', measure: 'missing', between: [1, 1] },
        { says: 'left out the friction', measure: { coefficient: ['y', 'y'] }, between: [0, 0] },
      ],
    },
  ],
};
