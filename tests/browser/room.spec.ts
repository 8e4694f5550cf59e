// The stage on a phone, in an embed and on a projector.
import { expect, test } from '@playwright/test';
import { decodeLink } from '../../src/engine/link/codec.ts';
import { openEmbedded } from './embed.ts';
import { cameraEye, expectDrawn } from './explorePage.ts';
import { expectAccessible, expectNoSidewaysScroll, open, swipe } from './helpers.ts';

const LORENZ = '#v=2&method=e-sindy&budget=60&round=6';

async function expectPictureAndEquations(page) {
  await expectDrawn(page);
  for (const part of ['.picture .chart-area', '.findings-body > .equations']) {
    await expect(page.locator(part)).toBeInViewport({ ratio: 1 });
  }
}

async function centreOfPicture(page) {
  const area = page.locator('.picture .chart-area');
  await area.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await area.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 812 }, hasTouch: true, isMobile: true });
  const scrolled = (page) => page.evaluate(() => scrollY);

  test(
    'a swipe up scrolls past the 3-D picture, and one sideways turns it',
    { tag: '@webgl' },
    async ({ page }) => {
      await page.goto(`./${LORENZ}`);
      await expectPictureAndEquations(page);
      await expect(page.getByRole('button', { name: 'Settings' })).toHaveCSS('width', '375px');
      const [centre, before] = [await centreOfPicture(page), await cameraEye(page)];
      await swipe(page, centre, { x: 90 });
      await expect.poll(() => cameraEye(page)).not.toEqual(before);
      expect(await scrolled(page)).toBe(0);
      await swipe(page, centre, { y: -150 });
      await expect.poll(() => scrolled(page)).toBeGreaterThan(100);
      expect((await cameraEye(page))[2]).toBe(before[2]);
    },
  );

  test('a swipe on the game’s board spends no pick, and a tap spends one', async ({ page }) => {
    await page.goto('./#v=1&view=game&puzzle=1');
    await expectDrawn(page);
    const centre = await centreOfPicture(page);
    await swipe(page, centre, { x: 60 });
    await page.touchscreen.tap(centre.x - 30, centre.y);
    await expect.poll(() => decodeLink(page.url()).picks?.length).toBe(1);
    // The tap was left of the centre, where a pick from the swipe would not be.
    expect(decodeLink(page.url()).picks[0][0]).toBeLessThan(0);

    const [from, before] = [await centreOfPicture(page), await scrolled(page)];
    await swipe(page, from, { y: -60 });
    await expect.poll(() => scrolled(page)).toBeGreaterThan(before);
    expect(decodeLink(page.url()).picks).toHaveLength(1);
  });
});

test('a sandboxed embed shows both at any width, and leaves its page’s history alone', async ({
  page,
  baseURL,
}) => {
  const frame = await openEmbedded(page, baseURL, `${LORENZ}&chart=axes-13&caption=Why%20there?`);
  for (const width of [1000, 720, 500]) {
    await page.setViewportSize({ width, height: 720 });
    await expectPictureAndEquations(frame);
  }
  const entries = await page.evaluate(() => history.length);
  await frame.getByRole('radio', { name: 'Hopf' }).check();
  await expect(frame.getByRole('math')).toHaveCount(2);
  expect(await page.evaluate(() => history.length)).toBe(entries);
});

test('the presenter’s size enlarges the equations and the axes, and is in the link', async ({ page }) => {
  await page.goto(`./${LORENZ}&chart=axes-13`);
  await expectDrawn(page);
  const heights = async () => [
    await page
      .locator('.equation')
      .first()
      .evaluate((line) => parseFloat(getComputedStyle(line).fontSize)),
    await page.locator('.picture .xtitle').evaluate((title) => title.getBoundingClientRect().height),
  ];
  const usual = await heights();
  await page.getByRole('button', { name: 'Presenter’s size' }).press('Enter');
  await expect(page).toHaveURL(/large=true/);
  await expect
    .poll(async () => Math.min(...(await heights()).map((height, i) => height / usual[i])))
    .toBeGreaterThan(1.4);
  await expectPictureAndEquations(page);
  await page.getByRole('button', { name: 'Settings' }).press('Enter');
  await expect(page.getByRole('slider', { name: 'Noise' })).toBeVisible();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  // The longest narration, and the game's sliders, must leave the picture its room.
  for (const hash of ['#v=2&system=hopf&budget=20&round=1', '#v=2&view=game']) {
    await open(page, `${hash}&large=true`);
    await expectPictureAndEquations(page);
    expect((await page.locator('.picture .chart-area').boundingBox()).height).toBeGreaterThan(320);
  }
});
