// Choosing a shorter or a longer model, and following the advice about what was not measured.
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { button, choose, equation, lawTable, VIEW } from './dataPage.ts';
import { watchProblems, withoutCharts } from './helpers.ts';

test.describe('by touch', () => {
  test.use({ hasTouch: true, viewport: { width: 375, height: 812 } });

  test('a dot of the ladder shows its model, and saved work keeps the choice', async ({ page }) => {
    const problems = watchProblems(page);
    await page.goto(VIEW);
    await page.getByRole('button', { name: /Lynx and hare/ }).tap();
    await expect(page.getByText(/^The model shown has 4 terms/).last()).toBeVisible();
    const chart = page.getByRole('img', { name: /^Shorter and longer models/ });
    const dot = chart.locator('.scatterlayer .trace').first().locator('.point').nth(2);
    await dot.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await dot.boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await expect(page.getByText(/^The model shown has 3 terms/).last()).toBeVisible();
    await expect(page.getByRole('combobox', { name: 'Model shown' })).toHaveValue(/3/);

    const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Save to file').tap()]);
    await page.getByRole('combobox', { name: 'Model shown' }).selectOption('Chosen for me');
    await expect(page.getByText(/^The model shown has 4 terms/).last()).toBeVisible();
    await choose(page, 'a.sindy.json', readFileSync(await file.path()));
    await expect(page.getByText(/^The model shown has 3 terms/).last()).toBeVisible();
    await expect(page.getByText('different result from the one that was saved')).toHaveCount(0);
    expect(problems).toEqual([]);
  });
});

test('a setting becomes an input in one press, and its delay is found', async ({ page }) => {
  await withoutCharts(page);
  await page.goto(VIEW);
  await choose(page, 'tank.csv', lawTable('delay-input-dead-time'));
  await button(page, 'Keep valve as an input').click();
  await expect(equation(page, /^level' = .*valve\(t ?- ?\d/)).toBeVisible();
  await expect(button(page, 'Keep valve as an input')).toHaveCount(0);
});

test('the term switches take a setting as an input, as the fit does', async ({ page }) => {
  // The closed form of x' = −valve·x, where the valve steps every 20 rows.
  let x = 10;
  const rows = Array.from({ length: 100 }, (_, k) => {
    const valve = [1, 4, 0, 2, 3][Math.floor(k / 20)];
    const row = `${k / 100},${valve},${x.toFixed(2)}`;
    x *= Math.exp(-valve / 100);
    return row;
  });
  await withoutCharts(page);
  await page.goto(VIEW);
  await choose(page, 'tank.csv', ['t,valve,x', ...rows].join('\n'));
  await expect(button(page, 'Keep valve as an input')).toBeVisible();
  await page.getByRole('tab', { name: 'Terms allowed' }).click();
  await expect(page.getByRole('group', { name: "Terms of valve'" })).toHaveCount(0);
  const kept = page.getByRole('tabpanel').locator('.choice.kept');
  await expect(kept.getByRole('checkbox', { name: "x*valve in x'" })).toBeChecked();
  const unused = page.getByRole('checkbox', { name: "x^2*valve in x'" });
  await unused.uncheck();
  await expect(button(page, 'Keep valve as an input')).toHaveCount(0);
  await expect(equation(page, /^x' = -[\d.]+ x\*valve$/)).toBeVisible();
  await expect(unused).not.toBeChecked();
});

test('a lagging sensor becomes a typed model in one press', async ({ page }) => {
  // The closed form of h' = −1.5 h and y' = 1.5 h − 0.2 y.
  const reading = (h, y, t) =>
    (y + (1.5 * h) / 1.3) * Math.exp(-0.2 * t) - ((1.5 * h) / 1.3) * Math.exp(-1.5 * t);
  const rows = [
    [2, 0],
    [0.5, 0.3],
    [1, 1],
  ].flatMap(([h, y]) => Array.from({ length: 60 }, (_, k) => `${k / 5},${reading(h, y, k / 5).toFixed(2)}`));
  await withoutCharts(page);
  await page.goto(VIEW);
  await choose(page, 'probe.csv', ['t,y', ...rows].join('\n'));
  await button(page, 'Try that model').click();
  await expect(equation(page, /^y' = .*- (0\.(19|20)\d*|1\.[45]\d*) y/)).toBeVisible();
  await expect(button(page, 'Try that model')).toHaveCount(0);
});
