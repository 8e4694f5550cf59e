import type { Page } from '@playwright/test';
import { withSite } from './browser.ts';
import { type Figure, ms, type Part } from './figure.ts';
import { inTurn } from './runs.ts';

const LORENZ = '#v=1&view=compare&methods=e-sindy&samplers=committee,random';
const STUDIES = [
  { name: 'Lorenz', link: LORENZ },
  { name: 'three noise levels, nine panels', link: `${LORENZ}&noises=0.01,0.02,0.1` },
];

/** Plotly draws in animation-frame callbacks, and nothing else does, so the rest of a frame is ours. */
export const WATCH_FRAMES = `
  window.longest = { whole: 0, own: 0 };
  new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => {
    longest.whole = Math.max(longest.whole, duration);
  })).observe({ type: 'longtask' });
  new PerformanceObserver((list) => list.getEntries().forEach(({ scripts }) => {
    const own = scripts.filter(({ invoker }) => invoker !== 'FrameRequestCallback');
    longest.own = Math.max(longest.own, own.reduce((total, { duration }) => total + duration, 0));
  })).observe({ type: 'long-animation-frame' });
`;

/** The longest task on the page's main thread, and the most that our own scripts took of any one frame. */
async function longestTask(page: Page, link: string): Promise<{ whole: number; own: number }> {
  await page.evaluate(WATCH_FRAMES);
  await page.evaluate((hash) => (location.hash = hash), link);
  await page.waitForSelector('.outcome[data-state=running]');
  await page.waitForSelector('.outcome[data-state=done]', { timeout: 0 });
  await page.waitForTimeout(1000);
  return page.evaluate('longest');
}

/** Watches the built site run studies in Chromium. */
export const page: Part = (context) =>
  withSite((open) =>
    inTurn(STUDIES, async ({ name, link }): Promise<Figure> => {
      const tab = await open(`${link}&repeats=1`);
      await tab.waitForSelector('.chart-area[data-status=drawn]');
      await tab.waitForSelector('.outcome[data-state=done]');
      const repeats = Math.max(10, context.repeats(1000));
      const { whole, own } = await longestTask(tab, `${link}&repeats=${repeats}`);
      await tab.close();
      return {
        name: `Longest task on the page, ${repeats} repeats, ${name}`,
        measured: `${ms(own)} ours, ${ms(whole)} with Plotly`,
        target: 'ours ≤ 200 ms',
        met: own <= 200,
      };
    }),
  );
