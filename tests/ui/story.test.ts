import { expect, it } from 'vitest';
import { describeEnding } from '../../src/ui/run/story.ts';

const ending = (...verdicts) =>
  describeEnding(
    verdicts.map((verdict, i) => ({
      verdict,
      summary: 'The verdict.',
      settled: verdict === 'agreed',
      points: 10 * (i + 1),
    })),
  ).text;

it('a run that was carried on names the round in which the committee first agreed', () => {
  expect(ending('open', 'agreed')).toMatch(/^That took 20 points/);
  expect(ending('open', 'agreed', 'open', 'agreed')).toMatch(/^It first did at 20 points/);
  expect(ending('open', 'agreed', 'open')).toMatch(/would have stopped at 20 points, but after all 30/);
  expect(ending('open', 'open')).toBe('The verdict.');
});
