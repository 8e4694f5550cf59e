import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { watchProblems } from './helpers.ts';

JSON.parse(readFileSync('tests/fixtures/v1/links.json', 'utf8')).forEach(({ hash, holds }, i) => {
  test(`frozen link ${i + 1}, to ${holds.view}, opens and draws`, async ({ page }) => {
    const problems = watchProblems(page);
    await page.goto(`./${hash}`);
    await expect(page.locator('[data-status=drawn]').first()).toBeVisible();
    await expect(page.getByRole('alert')).toHaveCount(0);
    expect(problems).toEqual([]);
  });
});
