import { expect, test } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import { run } from '../../src/engine/index.ts';
import { decodeLink, encodeLink } from '../../src/engine/link/codec.ts';
import { installedFirefox } from './findBrowser.ts';
import { withoutCharts } from './helpers.ts';

const RUNS = [
  { system: 'lorenz', method: 'e-sindy' },
  { system: 'ks', method: 'e-sindy' },
  { system: 'lorenz', method: 'likelihood' },
  { system: 'ks', method: 'likelihood' },
  { equations: "x' = y; y' = -sin(x) - 0.2*y + exp(-x^2)", trig: true, budget: 30 },
  { system: 'lorenz', method: 'frank-wolfe', sampler: 'information', noise: 0.01 },
];

/** The page works each fingerprint out afresh, from every bit of its own pick and coefficients. */
async function expectSameBits(page, baseURL) {
  await page.goto(`${baseURL}#v=2&view=board`);
  // A chart with no room is not drawn, which saves most of the time.
  await page.addStyleTag({ content: '.chart-plot { display: none }' });
  for (const settings of RUNS) {
    const { fingerprint, ...link } = decodeLink(run({ ...settings, seed: 3 }).link);
    const caption = JSON.stringify(settings);
    await page.goto(baseURL + encodeLink({ ...link, caption, hide: ['curves'] }));
    const result = link.view === 'recording' ? '.recording[aria-busy=false]' : '.ending';
    const captionOver = (result) => document.querySelector(`main:has(${result}) .caption`)?.textContent;
    await expect.poll(() => page.evaluate(captionOver, result)).toBe(caption);
    await page.click('.header > button:last-of-type');
    const shared = await (await page.waitForSelector('dialog[open] textarea')).evaluate(({ value }) => value);
    expect(decodeLink(shared).fingerprint, caption).toBe(fingerprint);
    await page.click('.dialog-head button');
  }
}

test('Chromium gives the same bits as Node', async ({ page, baseURL }) => {
  await withoutCharts(page);
  await expectSameBits(page, baseURL);
});

test('Firefox gives the same bits as Node', async ({ baseURL }) => {
  const executablePath = installedFirefox();
  test.skip(!executablePath, 'Firefox is not installed. Install it, or set FIREFOX_PATH.');
  // Playwright needs its own build of Firefox. Puppeteer drives a released one, over WebDriver BiDi.
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath });
  try {
    await expectSameBits((await browser.pages())[0], baseURL);
  } finally {
    await browser.close();
  }
});
