import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { run } from '../../src/engine/lab/run.ts';
import { expectEquations } from './explorePage.ts';
import { expectAccessible, expectNoSidewaysScroll, open, watchProblems, withoutCharts } from './helpers.ts';

const FROZEN = 'tests/fixtures/classroom-v1';
const HOSTILE = '<img src=x onerror=alert(1)> $\\href{https://x.example}{x}$ $\\dot x$';

const press = (page, name, role = 'button') => page.getByRole(role, { name, exact: true }).press('Enter');
const field = (page, name) => page.getByRole('textbox', { name, exact: true });
const steps = (page) => page.locator('.step-head > :first-child');

async function addToTour(page) {
  await press(page, 'Share');
  await press(page, 'Add to a tour', 'tab');
  await press(page, 'Add this step');
  await expect(page.getByRole('link', { name: 'Write its text' })).toBeFocused();
}

test('a tour is written by keyboard in two tabs, outlasts a reload, and plays from its link', async ({
  page,
  context,
  browser,
}) => {
  const problems = watchProblems(page);
  await withoutCharts(context);
  const settings = { system: 'hopf', method: 'e-sindy' };
  await page.goto('./#v=2&system=hopf&method=e-sindy&round=3');
  await addToTour(page);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await field(page, 'Title of the tour').fill('Mine');
  await field(page, 'Title').fill('Third round');
  await field(page, 'Text').fill(HOSTILE);
  await page.getByRole('switch', { name: 'Ask a question' }).press('Space');
  await field(page, 'Question').fill('Exact?');
  await field(page, 'Choice 1').fill('Yes');
  await field(page, 'Choice 2').pressSequentially('Not yet');
  await page.getByLabel('Right answer').selectOption('Choice 2');

  const second = await context.newPage();
  await second.goto('./#v=1&view=data');
  await second.locator('.sample').first().click();
  await press(second, 'Share');
  await second.getByRole('switch', { name: 'Put my tables in the link' }).press('Space');
  await press(second, 'Add to a tour', 'tab');
  await press(second, 'Add this step');
  await expect(steps(page)).toHaveText(['1 Third round', '2 Step 2']);
  await second.close();

  await press(page, 'Move down');
  await expect(page.getByRole('button', { name: 'Move down' })).toBeFocused();
  await press(page, 'Remove this step');
  await page.keyboard.press('Enter');
  await expect(steps(page)).toHaveText(['1 Step 1', '2 Third round']);
  await expect(page).toHaveURL(/step=2/);
  await expectAccessible(page);
  // The reload comes before the last letters can have been stored.
  await field(page, 'Choice 2').fill('No');
  await Promise.all([
    page.waitForEvent('load'),
    page.evaluate(() => {
      for (const letter of 't yet') document.execCommand('insertText', false, letter);
      location.reload();
    }),
  ]);
  await expect(field(page, 'Choice 2')).toHaveValue('Not yet');

  await press(page, 'Change what it shows');
  await expectEquations(page, run(settings).rounds[2]);
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await press(page, 'Next round');
  await press(page, 'Share');
  await press(page, 'Add to a tour', 'tab');
  await press(page, 'Replace what it shows');
  await press(page, 'Undo');
  await press(page, 'Replace what it shows');
  await press(page, 'Write its text', 'link');
  await press(page, 'Get the link');
  const link = await field(page, 'Link').inputValue();

  const phone = await browser.newContext({ viewport: { width: 375, height: 812 } });
  await withoutCharts(phone);
  const student = await phone.newPage();
  await student.goto(link);
  await expect(student.frameLocator('iframe').getByRole('math').first()).toBeVisible();
  await expectAccessible(student);
  await press(student, 'Your data', 'link');
  await expect(student.locator('.sample').first()).toBeVisible();
  await student.goBack();
  await press(student, 'Next step', 'link');
  const guide = student.getByRole('region', { name: 'The lesson' });
  await expect(guide.locator('.katex')).toHaveCount(2);
  await expect(guide).toContainText('<img src=x onerror=alert(1)>');
  await expect(guide.locator('.words :is(img, a)')).toHaveCount(0);
  await expect(student.getByRole('math', { name: /=/ })).toHaveCount(0);
  await expectAccessible(student);
  await press(student, 'Yes');
  await expect(guide).toContainText('You said “Yes”. In fact:Not yet');
  await expectEquations(student, run(settings).rounds[3]);
  await expectNoSidewaysScroll(student);
  await phone.close();
  expect(problems).toEqual([]);
});

test('a frozen tour plays from its file, and is saved as it was', async ({ page }) => {
  const problems = watchProblems(page);
  await page.goto('./#v=1&view=lessons');
  await page.locator('input[type=file]').setInputFiles('tests/fixtures/v1/work.sindy.json');
  await expect(page.getByRole('alert')).toContainText('is not a tour');
  await page.locator('input[type=file]').setInputFiles(`${FROZEN}/tour.json`);
  await expect(page.getByRole('heading', { name: 'Welcome' })).toBeFocused();
  for (const choice of ['No', 'Show what happens', '', '']) {
    await press(page, 'Next step', 'link');
    if (choice) await press(page, choice);
    await expect(page.locator('[data-status=drawn]').first()).toBeVisible();
  }
  await page.getByRole('combobox', { name: 'Step', exact: true }).press('ArrowDown');
  await expect(page.frameLocator('iframe').getByRole('button', { name: 'Measure here' })).toBeVisible();

  // The step's game keeps its picks.
  await withoutCharts(page);
  const game = page.frameLocator('iframe');
  const left = game.locator('.turns > b');
  await expect(left).toHaveText('4 picks left');
  await game.getByRole('button', { name: 'Measure here' }).click();
  await expect(left).toHaveText('3 picks left');
  await page.getByRole('combobox', { name: 'Step', exact: true }).press('ArrowUp');
  await page.reload();
  await page.getByRole('combobox', { name: 'Step', exact: true }).press('ArrowDown');
  await expect(left).toHaveText('3 picks left');

  await press(page, 'Edit this tour');
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save to file')]);
  const stepsIn = (path) => JSON.parse(readFileSync(path, 'utf8')).steps;
  expect(stepsIn(await download.path())).toEqual(stepsIn(`${FROZEN}/tour.json`));

  await open(page, readFileSync(`${FROZEN}/tour-link.txt`, 'utf8').slice(0, -20));
  await expect(page.getByRole('alert')).toContainText('cut off');
  expect(problems).toEqual([]);
});

test('a built-in lesson is copied as a start, and a deleted tour comes back', async ({ page }) => {
  await withoutCharts(page);
  await page.goto('./#v=1&view=lessons&lesson=attractor&step=2');
  // A step takes the focus when it has loaded, and would swallow a key that is pressed just then.
  await expect(page.getByRole('heading', { name: 'A number that warns you' })).toBeFocused();
  await press(page, 'Share');
  await press(page, 'Add to a tour', 'tab');
  await press(page, 'Copy all steps as a new tour');
  await field(page, 'Question').fill('And now?');
  await press(page, 'Preview');
  await expect(page.getByRole('group', { name: 'And now?' }).getByRole('button')).toHaveCount(3);
  await press(page, 'All lessons', 'link');
  const tours = page.getByRole('region', { name: 'Your tours' });
  await tours.getByRole('button', { name: /^Delete/ }).press('Enter');
  await expect(tours.getByRole('link')).toHaveCount(0);
  await page.keyboard.press('Enter');
  await expect(tours.getByRole('listitem')).toContainText('3 steps');
  await expectAccessible(page);

  // A change that the browser refuses to store is owned up to, and stored with the next.
  await tours.getByRole('link').press('Enter');
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      IDBObjectStore.prototype.put = put;
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await field(page, 'Title').fill('Refused');
  await expect(page.getByText('could not store your tour')).toBeVisible();
  await field(page, 'Text').fill('Stored');
  await expect(page.getByText('could not store your tour')).toHaveCount(0);
  await page.reload();
  await expect(field(page, 'Title')).toHaveValue('Refused');
});
