import { expect, type Page } from '@playwright/test';
import { quantile } from '../../src/engine/numerics/statistics.ts';
import { withSite } from './browser.ts';
import { type Figure, ms, type Part } from './figure.ts';
import { WATCH_FRAMES } from './page.ts';
import { inTurn } from './runs.ts';

const PICTURES = [
  { name: 'Lorenz in 3-D', link: '#v=2&system=lorenz&budget=40' },
  { name: 'Hopf', link: '#v=2&system=hopf&budget=40' },
  { name: 'KS', link: '#v=2&system=ks&budget=20' },
];

const RADIUS = 15;

/** From a move of the pointer to the frame that draws the preview for it. */
const WATCH_PREVIEWS = `
  window.delays = [];
  addEventListener('pointermove', ({ timeStamp }) => (window.movedAt = timeStamp), true);
  new MutationObserver(() => requestAnimationFrame(() => delays.push(performance.now() - movedAt)))
    .observe(document.querySelector('.forecasts'), { attributeFilter: ['data-from'] });
`;

/** The pointer circles the cursor, which keeps it inside the box. */
async function previewDelays(tab: Page, moves: number): Promise<number[]> {
  const { x, y } = (await tab.locator('.cursor-mark').boundingBox())!;
  await tab.evaluate(WATCH_PREVIEWS);
  for (let i = 1; i <= moves; i++) {
    await tab.mouse.move(x + RADIUS * Math.cos(i), y + RADIUS * Math.sin(i));
    await expect.poll(() => tab.evaluate('delays.length'), { intervals: [100] }).toBe(i);
  }
  return tab.evaluate('delays');
}

/** Points at the built site's picture in Chromium, and then draws each map in turn. */
export const steering: Part = (context) =>
  withSite(async (open) => {
    const figures = await inTurn(PICTURES, async ({ name, link }): Promise<Figure[]> => {
      const tab = await open(`${link}&round=3&chart=what-if,truth`);
      await tab.waitForSelector('.forecasts[data-from]', { state: 'attached' });
      // The runs beside the main one are still being computed.
      await tab.waitForTimeout(3000);
      await tab.evaluate(WATCH_FRAMES);
      const delay = quantile(await previewDelays(tab, Math.max(3, context.repeats(40))), 0.95);
      for (const [map, key] of Object.entries({
        score: /^Score$/,
        unsure: /^Rates unsure by \d/,
        wrong: /^Rates wrong by \d/,
      })) {
        await tab.getByRole('combobox', { name: 'Map' }).selectOption(map);
        await tab.locator('.picture .legend').getByText(key).waitFor();
        await tab.waitForTimeout(1000);
      }
      const { own, whole } = await tab.evaluate<{ own: number; whole: number }>('longest');
      await tab.close();
      return [
        {
          name: `A preview after the pointer, 95th percentile, ${name}`,
          measured: ms(delay),
          target: '≤ 100 ms',
          met: delay <= 100,
        },
        {
          name: `Longest task on the page, previews and maps, ${name}`,
          measured: `${ms(own)} ours, ${ms(whole)} with Plotly`,
          target: 'ours ≤ 100 ms',
          met: own <= 100,
        },
      ];
    });
    return figures.flat();
  });
