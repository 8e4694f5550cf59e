import { handInLink } from '../../src/engine/classroom/handIn.ts';
import { encodeLink } from '../../src/engine/link/codec.ts';
import { Random } from '../../src/engine/numerics/random.ts';
import { withSite } from './browser.ts';
import { ms, type Part } from './figure.ts';
import { WATCH_FRAMES } from './page.ts';

/** The default game, Hopf by likelihood, with four picks spread over its box. */
function pastedClass(size: number): string {
  const random = new Random(1, 'class');
  const coordinate = () => Number((3.2 * random.uniform() - 1.6).toFixed(3));
  return Array.from({ length: size }, (_, i) => {
    const picks = Array.from({ length: 4 }, () => [coordinate(), coordinate()]);
    return encodeLink(handInLink({ view: 'game', settings: {}, picks }, `Student ${i + 1}`));
  }).join('\n');
}

/** From the paste to the last row of the ranking, in Chromium. */
export const board: Part = (context) =>
  withSite(async (open) => {
    const size = context.repeats(100);
    const tab = await open('#v=1&view=board');
    // Loading Plotly is one long task on any page, so that is got out of the way.
    await tab.getByLabel('Students’ links').fill('#v=1&view=game&seed=2');
    await tab.waitForSelector('.board-picture [data-status=drawn]');
    await tab.evaluate(WATCH_FRAMES);
    const began = performance.now();
    await tab.getByLabel('Students’ links').fill(pastedClass(size));
    await tab.getByText(`of ${size} games beat the algorithm`).first().waitFor({ timeout: 0 });
    const seconds = (performance.now() - began) / 1000;
    await tab.waitForSelector('.board-picture [data-status=drawn]');
    const { whole, own } = await tab.evaluate<{ whole: number; own: number }>('longest');
    return [
      { name: `A class board of ${size} games of Hopf`, measured: `${seconds.toFixed(1)} s` },
      {
        name: 'Longest task on the page meanwhile',
        measured: `${ms(own)} ours, ${ms(whole)} with Plotly`,
        target: 'ours ≤ 200 ms',
        met: own <= 200,
      },
    ];
  });
