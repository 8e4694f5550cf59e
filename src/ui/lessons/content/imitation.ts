import type { Lesson } from '../types.ts';
import { run, system } from './displays.ts';

const assay = { system: 'enzyme', noise: 0.01, dt: 6, budget: 60, seed: 1 } as const;

export const imitation: Lesson = {
  id: 'imitation',
  title: 'A good fit is not a law',
  blurb: 'The wrong equation can fit every point. One well-placed measurement gives it away.',
  moral: 'Test a law where it parts from its rivals, not where you already have data.',
  steps: [
    {
      title: 'A fine fit',
      text: 'An enzyme uses up its substrate s. When there is plenty, every enzyme molecule is busy, so the rate levels off. We watch one reaction, and take 10 points with only 1% noise. The method may use any polynomial, and shapes such as this very one.',
      prediction: {
        question: 'Will it find the enzyme’s law?',
        choices: [
          'Yes: the data are nearly perfect',
          'No: a simpler law fits as well',
          'No: nothing will fit',
        ],
        answer: 1,
        result:
          'On this seed it picks a plain exponential decay, which fits the points well. The two curves show another reaction, which starts with more substrate than was ever measured. There the blue model falls far faster than the true system.',
        why: 'Over a short stretch, many curves look alike. The fit is good and the law is wrong, and nothing in these points could show it.',
        before: system(assay),
      },
      display: run(assay, { round: 1, chart: 'truth' }),
      claims: [
        { says: '10 points', measure: 'points' },
        { says: '1% noise', measure: { setting: 'noise' } },
        { says: 'a simpler law', measure: 'exact', between: [0, 0] },
        {
          says: 'exponential decay',
          measure: { coefficient: ['s', 's'] },
          between: [-0.03, -0.01],
          thisSeed: true,
        },
        { says: 'far faster', measure: 'error', between: [0.5, 3], thisSeed: true },
      ],
    },
    {
      title: 'One chosen measurement',
      text: 'The method does not know that it is wrong. It does know that other laws fit about as well, so it has not called its answer settled. It may now watch one more reaction, from any start.',
      prediction: {
        question: 'Where will it start?',
        choices: [
          'At the same place, to average out the noise',
          'A little way from the first start',
          'Far from the first start',
        ],
        answer: 2,
        result:
          'On this seed it goes to the very top of the box. The fan shows what the rival laws foretold there. The new points rule out the exponential decay, and the error falls more than tenfold. The error chart also shows Random, which may be ahead here: a random start can land in a good place by luck, but you cannot count on that.',
        why: 'Where we have data, all the rivals agree: that is why they are rivals. A measurement can only choose between them where they part.',
        before: system(assay),
      },
      display: run(assay, { round: 2, chart: 'truth' }),
      claims: [
        { says: 'Far from the first start', measure: 'leap', between: [0.4, 1] },
        {
          says: 'more than tenfold',
          measure: 'error',
          over: { budget: 10 },
          between: [0, 0.1],
          thisSeed: true,
        },
      ],
    },
    {
      title: 'The last law standing',
      text: 'Ruling out one imitation does not prove the next model right. The method carries on to 60 points, each time measuring where the laws that still fit disagree most.',
      prediction: {
        question: 'What does it end with?',
        choices: [
          'A polynomial with more and more terms',
          'The enzyme’s own law',
          'A different law every time',
        ],
        answer: 1,
        result:
          'It finds the saturation, with both of its constants. Step back through the rounds to see the imitations fall, and read what the verdict said of each.',
        why: 'An imitation needs another term for each new region, and the true law needs none. Even so, the method says “Settled” only when it is nearly sure of its law. Until then it names the rival, and the start that would decide.',
        before: system(assay),
      },
      display: run(assay, { round: 6, toBudget: true, chart: 'rivals,truth' }),
      claims: [
        { says: '60 points', measure: 'points' },
        { says: 'own law', measure: 'exact', between: [1, 1] },
      ],
    },
  ],
};
