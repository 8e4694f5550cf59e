import { expect, it } from 'vitest';
import { run } from '../src/engine/index.ts';
import { OPENING_LINK } from '../src/state/opening.ts';

// npm run results checks how often the page says that it does.
it('the opening run succeeds', () => {
  expect(run(OPENING_LINK.settings).rounds.at(-1).score.exact).toBe(true);
});
