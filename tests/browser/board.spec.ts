import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { handInLink } from '../../src/engine/classroom/handIn.ts';
import { encodeLink } from '../../src/engine/link/codec.ts';
import { formatPercent } from '../../src/engine/report/percent.ts';
import { run } from '../../src/engine/lab/run.ts';
import { openEmbedded } from './embed.ts';
import { expectAccessible, expectNoSidewaysScroll, watchProblems, withoutCharts } from './helpers.ts';

const HOPF = { system: 'hopf', budget: 30, timing: 'fixed' };
const NAME = '=1+1 <b>Ada</b>';

const handIn = (player, picks, settings = HOPF) =>
  encodeLink(handInLink({ view: 'game', settings, picks }, player));
const button = (page, name) => page.getByRole('button', { name, exact: true });
const rows = (page) => page.getByRole('table', { name: 'Ranking' }).locator('tbody tr');

test('a game is handed in from a sandboxed embed, and the board replays it', async ({ page, baseURL }) => {
  const frame = await openEmbedded(
    page,
    baseURL,
    '#v=1&view=game&system=hopf&budget=30&picks=1,-1&hide=nav,controls',
  );
  await expect(frame.locator('.tally b')).toHaveText('20 points');
  await button(frame, 'Measure here').press('Enter');
  await button(frame, 'Hand in').press('Enter');
  await frame.getByLabel('Your name').fill(NAME);
  await button(frame, 'Copy link').press('Enter');
  await expect(frame.getByRole('dialog').getByRole('status')).toHaveText('Copied.');
  const link = await frame.getByRole('textbox', { name: 'Link' }).inputValue();

  const problems = watchProblems(page);
  await page.goto('./#v=1&view=board');
  const picks = [
    [0.1, 0.1],
    [1, 0.25],
  ];
  const chat = [
    `me: ${link}!`,
    handIn('Bo', picks),
    handIn('Cy', picks).slice(0, -1),
    handIn('Di', picks, { ...HOPF, seed: 2 }),
    link,
  ];
  await page.getByLabel('Students’ links').fill(chat.join('\n'));
  await expect(rows(page)).toHaveCount(4);
  const { error } = run(HOPF, { picks }).rounds[2].score;
  await expect(rows(page).filter({ hasText: 'Bo' })).toContainText(formatPercent(error, 3));
  await expect(page.getByRole('list', { name: 'Not counted' }).getByRole('listitem')).toHaveText([
    /Cy.*cut off/,
    /Di.*another game/,
    /<b>Ada<\/b>.*repeats line 1/,
  ]);

  await button(page, NAME).press('Enter');
  const drawn = () =>
    page
      .locator('.board-picture .chart-plot')
      .evaluate(({ data = [] }) => data.map(({ hovertext }) => hovertext ?? []));
  await expect
    .poll(async () => (await drawn()).at(-1))
    .toEqual([2, 3].map((n) => `=1+1 &lt;b&gt;Ada&lt;/b&gt;, round ${n}`));
  expect((await drawn()).slice(0, -1).flat()).toHaveLength(8);
  await expectAccessible(page);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save as CSV').press('Enter'),
  ]);
  expect(readFileSync(await download.path(), 'utf8')).toContain(`"'${NAME}"`);

  await page.getByRole('switch', { name: 'Hide names' }).press('Space');
  await expect.poll(async () => String(await drawn())).not.toContain('Ada');
  await expect(page).toHaveURL(/anonymous/);
  await page.setViewportSize({ width: 375, height: 812 });
  await page.reload();
  await page.getByLabel('Add links').fill(handIn('Eve', picks.toReversed()));
  await expect(rows(page)).toHaveCount(5);
  expect(await page.locator('main').ariaSnapshot()).not.toMatch(/\b(Ada|Bo|Cy|Di|Eve)\b/);
  await expectNoSidewaysScroll(page);
  expect(problems).toEqual([]);
});

test('a board of 100 games fills in, can be cancelled, and resumes', async ({ page }) => {
  await withoutCharts(page);
  // Slow enough that the board cannot finish before Cancel is pressed.
  const slow = { system: 'hopf', method: 'e-sindy', budget: 200, members: 1000 };
  const picksOf = (student) => Array.from({ length: 19 }, (_, i) => [student / 100, i / 19]);
  await page.goto('./#v=1&view=board');
  await page
    .getByLabel('Students’ links')
    .fill(Array.from({ length: 100 }, (_, i) => handIn(`S${i}`, picksOf(i), slow)).join('\n'));
  await expect(rows(page).first()).toBeVisible();
  await button(page, 'Cancel').press('Enter');
  await expect(button(page, 'Resume')).toBeFocused();
  const done = await rows(page).count();
  await expect(page.getByRole('progressbar', { name: `${done} of 102 games replayed` })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect.poll(() => rows(page).count()).toBeGreaterThan(done);
});
