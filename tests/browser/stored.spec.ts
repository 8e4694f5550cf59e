import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { openAfresh, watchProblems } from './helpers.ts';

test('every frozen link of version 1 opens and draws', async ({ page }) => {
  const problems = watchProblems(page);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  for (const { hash } of JSON.parse(readFileSync('tests/fixtures/v1/links.json', 'utf8'))) {
    await openAfresh(page, hash);
    await expect(page.locator('[data-status=drawn]').first(), hash).toBeVisible();
    await expect(page.getByRole('alert'), hash).toHaveCount(0);
  }
  expect(problems).toEqual([]);
});
