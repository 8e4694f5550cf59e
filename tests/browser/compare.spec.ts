import { readFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { decodeLink } from '../../src/engine/link/codec.ts';
import { planStudy, studyOfLink } from '../../src/engine/study/plan.ts';
import { study } from '../../src/engine/study/study.ts';
import { QUESTIONS } from '../../src/ui/compare/questions.ts';
import { expectAccessible, expectNoSidewaysScroll, watchProblems } from './helpers.ts';

const LORENZ = '#v=2&view=compare&methods=e-sindy&samplers=committee,random';

const outcome = (page) => page.getByRole('region', { name: 'Outcome' });
const inNode = (address) => study(studyOfLink(decodeLink(address)));

async function finished(page, runs) {
  await expect(outcome(page)).toContainText(`All ${runs} runs done`);
}

async function drawn(page) {
  await expect(page.locator('.chart-area').first()).toHaveAttribute('data-status', 'drawn');
  await expect(page.locator('.chart-area:not([data-status=drawn])')).toHaveCount(0);
}

/** The names in legends that lie above their drawing's edge. */
const cutOff = (names) =>
  names.flatMap((name) =>
    name.getBoundingClientRect().top < name.closest('svg').getBoundingClientRect().top
      ? name.textContent
      : [],
  );

async function saved(page, button) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).click(),
  ]);
  return readFile(await file.path());
}

test('a study gives the same result as in Node, and its shared link carries that result', async ({
  page,
}) => {
  const problems = watchProblems(page);
  const link = `${LORENZ}&repeats=12`;
  const expected = inNode(link);
  await page.goto(`./${link}`);
  await finished(page, 24);
  await expect(outcome(page)).toContainText(expected.outcome[0]);
  await page.getByRole('button', { name: 'Share', exact: true }).click();
  await expect(page.getByRole('dialog').getByRole('textbox').first()).toHaveValue(
    new RegExp(`fingerprint=${expected.fingerprint}`),
  );

  await page.goto(`./${link}&fingerprint=0000000`);
  await expect(page.getByText('This result differs')).toBeVisible();
  expect(problems).toEqual([]);
});

test('every question keeps the repeats, and draws its chart and every other chart of its study', async ({
  page,
}) => {
  const problems = watchProblems(page);
  const seen = new Set();
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto(`./${LORENZ}&repeats=2`);
  for (const { text, study } of QUESTIONS) {
    const question = page.getByRole('link', { name: text });
    await question.click();
    await expect(question).toHaveAttribute('aria-current');
    await finished(page, 2 * planStudy(study).arms.length);
    await drawn(page);
    await expect.poll(() => page.locator('.legendtext').evaluateAll(cutOff)).toEqual([]);
    if (seen.has(study.settings.system)) continue;
    seen.add(study.settings.system);
    for (const tab of await page.getByRole('tab').all()) {
      await tab.click();
      await drawn(page);
      expect(await page.locator('main').innerText()).not.toMatch(/NaN|undefined|Infinity/);
    }
  }
  expect(problems).toEqual([]);
});

test('a cancelled study keeps its whole seeds, stays stopped in its link, and resumes', async ({ page }) => {
  await page.goto(`./${LORENZ}&members=1000&repeats=1000`);
  await expect(outcome(page)).toContainText(/[1-9]\d* of 1,000 seeds, about \d+ (s|min) left/);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page).toHaveURL(/stopped=/);
  const { stopped } = decodeLink(page.url());
  await page.getByRole('link', { name: 'Lessons' }).click();
  await page.goBack();
  await expect(outcome(page)).toContainText(`Stopped at ${stopped} of 1,000 seeds`);
  await drawn(page);
  expect((await saved(page, 'Runs as CSV')).toString().trim().split('\n')).toHaveLength(2 * stopped + 1);
  await page.getByRole('button', { name: 'Share', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText('the link opens it stopped there');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Resume' }).click();
  const progress = page.getByRole('progressbar', { name: 'Runs finished' });
  await expect.poll(async () => Number(await progress.getAttribute('value'))).toBeGreaterThan(2 * stopped);
});

test('quick changes end on the last study asked for, with only valid samplers offered', async ({ page }) => {
  await page.goto(`./${LORENZ}&repeats=6`);
  const tick = (group, name) =>
    page.getByRole('group', { name: group }).getByRole('checkbox', { name, exact: true });
  await expect(tick('Samplers', 'Committee')).toBeChecked();
  await expect(tick('Samplers', 'Information')).toHaveCount(0);
  await page.getByRole('radio', { name: 'Hopf' }).click();
  await tick('Noise levels', '10%').click();
  await page.getByRole('radio', { name: 'Burgers' }).click();
  await tick('Noise levels', '5%').click();
  await expect(page).toHaveURL(/system=burgers.*samplers=residual,random&noises=0.1&/);
  await expect(outcome(page)).toContainText(inNode(page.url()).outcome[0]);
  await expect(page.getByRole('checkbox', { name: /Frank–Wolfe \(/ })).toHaveCount(0);
});

test('a run opens by keyboard in Explore, and back returns to the study', async ({ page }) => {
  await page.goto(`./${LORENZ}&repeats=3`);
  await finished(page, 6);
  await page.getByRole('link', { name: /^Committee, seed 1:/ }).focus();
  for (const key of ['ArrowRight', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(page).toHaveTitle(/^Explore/);
  expect(decodeLink(page.url())).toMatchObject({
    round: 10,
    settings: { method: 'e-sindy', sampler: 'random', seed: 2 },
  });
  await page.goBack();
  await finished(page, 6);
});

async function clickMark(page, mark, hover) {
  await mark.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await mark.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await expect(page.locator('.hovertext')).toContainText(hover);
  await page.mouse.click(x + width / 2, y + height / 2);
}

test('a click opens the run under it, among equals too, with the study’s locks', async ({ page }) => {
  await page.goto(`./${LORENZ}&solvers=stlsq,stridge,sr3&repeats=1&chart=runs&lock=noise`);
  await finished(page, 6);
  await outcome(page).getByRole('button', { name: 'Show all 9 findings' }).click();
  await expect(outcome(page).locator('p')).toHaveCount(9);
  await outcome(page).getByRole('button', { name: 'Show fewer' }).click();
  await expect(page.locator('.scatterlayer .point')).toHaveCount(6);
  await clickMark(page, page.locator('.x5y5 .scatterlayer .point'), 'Random, STRidge, seed 1');
  await expect(page).toHaveTitle(/^Explore/);
  expect(decodeLink(page.url())).toMatchObject({
    settings: { sampler: 'random', solver: 'stridge' },
    lock: ['noise'],
  });
});

test('a recording beside another method is drawn at what it read, and opens in Recording', async ({
  page,
}) => {
  await page.goto('./#v=2&view=compare&system=logistic&methods=e-sindy,frank-wolfe&repeats=2&large=true');
  await finished(page, 4);
  await expect(page.locator('.legendtext', { hasText: 'Frank–Wolfe' })).toContainText(/\d,001 points/);
  await page.getByRole('tab', { name: 'Runs' }).click();
  await expect(page.getByRole('img', { name: /^How each run ended/ })).toHaveAttribute(
    'data-status',
    'drawn',
  );
  await clickMark(page, page.locator('.x2y2 .scatterlayer .point').last(), 'seed 2');
  await expect(page).toHaveTitle(/^Recording/);
  expect(decodeLink(page.url()).settings).toMatchObject({ system: 'logistic', seed: 2, noise: 0.05 });
});

test('charts save as PNG and SVG, and the numbers as CSV', async ({ page }) => {
  await page.goto(`./${LORENZ}&repeats=3`);
  await finished(page, 6);
  await drawn(page);
  expect((await saved(page, 'Curves as CSV')).toString().trim().split('\n')).toHaveLength(21);
  await page.getByRole('button', { name: /Numbers and downloads/ }).click();
  await expect(page.getByRole('dialog').getByRole('row')).toHaveCount(21);
  expect((await saved(page, 'Save as PNG')).subarray(1, 4).toString()).toBe('PNG');
  expect((await saved(page, 'Save as SVG')).toString()).toMatch(/^<svg.*Committee/s);
});

test('a typed system of one variable, with no noise, draws every chart', async ({ page }) => {
  const problems = watchProblems(page);
  await page.goto(
    `./#v=1&view=compare&equations=${encodeURIComponent("x' = -x")}&noise=0&budget=30&repeats=2`,
  );
  await finished(page, 4);
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    await drawn(page);
  }
  expect(problems).toEqual([]);
});

test('an invalid pairing in a link is refused with the reason, and the controls still work', async ({
  page,
}) => {
  await page.goto('./#v=2&view=compare&methods=e-sindy&samplers=information&repeats=2');
  await expect(page.getByRole('alert')).toContainText('sampler information does not go with method e-sindy');
  await page.getByRole('checkbox', { name: 'Random' }).click();
  await finished(page, 2);
});

for (const [colorScheme, width] of [
  ['light', 1366],
  ['dark', 375],
] as const) {
  test(`it is accessible at ${width} px in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 768 });
    await page.goto(`./${LORENZ}&noises=0.01,0.1&repeats=3`);
    await finished(page, 12);
    await drawn(page);
    await expectNoSidewaysScroll(page);
    await expectAccessible(page);
  });
}
