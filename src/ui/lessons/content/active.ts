import type { Lesson } from '../types.ts';
import { study, system } from './displays.ts';

const settings = { system: 'lorenz', method: 'e-sindy' } as const;
const both = { samplers: ['committee', 'random'], repeats: 100 };
const random = { sampler: 'random' };

export const activeAgainstRandom: Lesson = {
  id: 'active',
  title: 'Active against random',
  blurb: 'Does choosing beat chance? It depends on the pool, and on the noise.',
  moral: 'Choosing pays most when the problem is hard, but not hopeless.',
  steps: [
    {
      title: 'A fair race',
      text: 'One run proves nothing, so we race on 100 seeds, each a fresh draw of the luck. One learner starts where its committee disagrees, and the other at random. Each gets 100 points of Lorenz, with 5% noise. A run counts only if it ends with exactly the true terms.',
      prediction: {
        question: 'How much more often will the committee succeed?',
        choices: ['No more often', 'About twice as often', 'Ten times as often'],
        answer: 1,
        result:
          'When the curves have filled in, the committee ends at 56%, and random ends at 23%. The bands show how far such shares can move by luck.',
        why: 'A random start often repeats what we knew already. A chosen one tests something in doubt. It is a real gain, but no guarantee: many chosen runs still fail.',
        before: system(settings),
      },
      display: study(settings, { ...both, chart: 'curves' }),
      claims: [
        { says: '100 seeds', measure: 'repeats' },
        { says: '100 points', measure: 'points' },
        { says: '5% noise', measure: { setting: 'noise' } },
        { says: 'About twice as often', measure: 'exact', over: random, between: [1.4, 2.8] },
        { says: 'ends at 56%', measure: 'exact' },
        { says: 'ends at 23%', measure: 'exact', with: random },
      ],
    },
    {
      title: 'How many candidates?',
      text: 'The committee picks the best start from a pool of candidates. A pool of 1 is no choice at all. So far the pool has held 100 starts. Let us try 1,000 as well.',
      prediction: {
        question: 'What will ten times as many candidates bring?',
        choices: ['Little or nothing', 'Many more successes', 'Success nearly every time'],
        answer: 0,
        result:
          'The usual pool gives 56%, and the largest 54%. With no choice, 33% of runs succeed. That is random picking again, on other draws: its gap from the last step’s figure is luck.',
        why: 'The best of a hundred candidates is already far out in the box, and the best of a thousand is only a little further. After that, the limit is the noise, not the choice.',
        before: system(settings),
      },
      display: study(settings, {
        samplers: ['committee'],
        pools: [1, 100, 1000],
        repeats: 100,
        chart: 'curves',
      }),
      claims: [
        { says: 'pool of 1', measure: { setting: 'pool' }, with: { pool: 1 } },
        { says: '100 starts', measure: { setting: 'pool' } },
        { says: 'try 1,000', measure: { setting: 'pool' }, with: { pool: 1000 } },
        {
          says: 'Little or nothing',
          measure: 'exact',
          with: { pool: 1000 },
          minus: { pool: 100 },
          between: [-0.15, 0.15],
        },
        { says: '33% of runs', measure: 'exact', with: { pool: 1 } },
        {
          says: 'is luck',
          measure: 'exact',
          with: { pool: 1 },
          minus: { ...random, pool: 100 },
          between: [-0.15, 0.15],
        },
        { says: 'gives 56%', measure: 'exact' },
        { says: 'largest 54%', measure: 'exact', with: { pool: 1000 } },
      ],
    },
    {
      title: 'Turn up the noise',
      text: 'Now we run the same race three times: with 1% noise, with 5% noise, and with 10% noise.',
      prediction: {
        question: 'Where will the committee’s lead in successes be widest?',
        choices: ['At the lowest noise', 'In the middle', 'At the highest noise'],
        answer: 1,
        result:
          'At low noise there is little between them: the committee has 74%, and random has 78%. At high noise both nearly always fail. Only in the middle is the gap wide.',
        why: 'With clean data, almost any start will do. With very noisy data, no start is good enough for this method. Choosing matters in between, where a little more signal tips the balance.',
        before: system(settings),
      },
      display: study(settings, { ...both, noises: [0.01, 0.05, 0.1], chart: 'curves' }),
      claims: [
        { says: '1% noise', measure: { setting: 'noise' }, with: { noise: 0.01 } },
        { says: '5% noise', measure: { setting: 'noise' } },
        { says: '10% noise', measure: { setting: 'noise' }, with: { noise: 0.1 } },
        { says: 'In the middle', measure: 'exact', minus: random, between: [0.15, 0.5] },
        {
          says: 'little between them',
          measure: 'exact',
          with: { noise: 0.01 },
          minus: random,
          between: [-0.14, 0.14],
        },
        { says: 'has 74%', measure: 'exact', with: { noise: 0.01 } },
        { says: 'has 78%', measure: 'exact', with: { noise: 0.01, ...random } },
        { says: 'both nearly always fail', measure: 'exact', with: { noise: 0.1 }, between: [0, 0.12] },
        {
          says: 'both nearly always fail',
          measure: 'exact',
          with: { noise: 0.1, ...random },
          between: [0, 0.12],
        },
      ],
    },
  ],
};
