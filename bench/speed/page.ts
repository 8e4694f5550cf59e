import type { Page } from '@playwright/test';
import { withSite } from './browser.ts';
import { type Figure, ms, type Part } from './figure.ts';
import { inTurn } from './runs.ts';

const LORENZ = '#v=1&view=compare&methods=e-sindy&samplers=committee,random';
const STUDIES = [
  { name: 'Lorenz', link: LORENZ },
  { name: 'three noise levels, nine panels', link: `${LORENZ}&noises=0.01,0.02,0.1` },
];

/** Counts every task of the page's main thread, Plotly's drawing included. Only its loading is left out. */
async function longestTask(page: Page, link: string): Promise<number> {
  await page.evaluate((hash) => {
    const durations: number[] = [];
    Object.assign(window, { durations });
    new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ entryTypes: ['longtask'] });
    location.hash = hash;
  }, link);
  await page.waitForSelector('.outcome[data-state=running]');
  await page.waitForSelector('.outcome[data-state=done]', { timeout: 0 });
  await page.waitForTimeout(1000);
  return page.evaluate<number>('Math.max(0, ...durations)');
}

/** Watches the built site run studies in Chromium. */
export const page: Part = (context) =>
  withSite((open) =>
    inTurn(STUDIES, async ({ name, link }): Promise<Figure> => {
      const tab = await open(`${link}&repeats=1`);
      await tab.waitForSelector('.chart-area[data-status=drawn]');
      await tab.waitForSelector('.outcome[data-state=done]');
      const repeats = Math.max(10, context.repeats(1000));
      const longest = await longestTask(tab, `${link}&repeats=${repeats}`);
      await tab.close();
      return {
        name: `Longest task on the page, ${repeats} repeats, ${name}`,
        measured: longest > 0 ? ms(longest) : 'under 50 ms',
        target: '≤ 200 ms',
        met: longest <= 200,
      };
    }),
  );
