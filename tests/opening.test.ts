import { expect, it } from 'vitest';
import { run, study } from '../src/engine/index.ts';
import { OPENING_LINK, OPENING_SUCCESS_SHARE } from '../src/state/opening.ts';

it('the opening run succeeds, and the page is honest about how often', () => {
  const { settings } = OPENING_LINK;
  expect(run(settings).rounds.at(-1).score.exact).toBe(true);
  const [{ exact }] = study({ settings: { ...settings, seed: 1 }, repeats: 300 }).arms;
  expect(OPENING_SUCCESS_SHARE).toBeGreaterThan(exact.low);
  expect(OPENING_SUCCESS_SHARE).toBeLessThan(exact.high);
});
