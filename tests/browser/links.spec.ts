import { expect, test } from '@playwright/test';
import { run } from '../../src/engine/simulation/run.ts';
import { equationsOnShow, expectDrawn, expectEquations, goToEnd, sharedLink } from './explorePage.ts';

const HOPF = './#v=1&system=hopf&method=e-sindy';
const DIFFERS = /This result differs/;

test('a shared link opens the same round in another browser', async ({ page, browser }) => {
  await page.goto(`${HOPF}&seed=7&round=2`);
  await expect(page.locator('.transport-position')).toContainText('round 2 of 10');
  await page.getByRole('button', { name: 'Next round' }).click();
  const address = await sharedLink(page);
  const other = await browser.newPage();
  await other.goto(address);
  await expect(other.locator('.transport-position')).toContainText('round 3 of 10');
  expect(await equationsOnShow(other)).toEqual(await equationsOnShow(page));
  await expect(other.getByText(DIFFERS)).toHaveCount(0);
  await other.close();
});

test('a link whose result has changed says so', async ({ page }) => {
  const { link } = run({ system: 'hopf', method: 'e-sindy', seed: 2 });
  await page.goto(`./${link.replace('seed=2', 'seed=3')}`);
  await expect(page.getByText(DIFFERS)).toBeVisible();
});

test('picks in a link are honoured', async ({ page }) => {
  await page.goto(`${HOPF}&round=3&picks=1,-1;0.5,0.25`);
  await expect(page.locator('.narration-text')).toContainText(
    'x = 0.5, y = 0.25, because it was picked by hand',
  );
  const picks = [
    [1, -1],
    [0.5, 0.25],
  ];
  await expectEquations(page, run({ system: 'hopf', method: 'e-sindy' }, { picks }).rounds[2]);
});

test('back and forward retrace the settings', async ({ page }) => {
  await page.goto(HOPF);
  await page.getByRole('radio', { name: 'Burgers' }).check();
  await page.getByRole('combobox', { name: 'Sampler' }).selectOption('d-optimal');
  await page.getByRole('radio', { name: 'Logistic' }).check();
  await expect(page.getByRole('combobox', { name: 'Sampler' })).toHaveValue('committee');
  await page.goBack();
  await expect(page.getByRole('combobox', { name: 'Sampler' })).toHaveValue('d-optimal');
  await page.goBack();
  await page.goBack();
  await expect(page.getByRole('radio', { name: 'Hopf' })).toBeChecked();
  await page.goForward();
  await goToEnd(page);
  await expectEquations(page, run({ system: 'burgers', method: 'e-sindy' }).rounds.at(-1));
});

test('a damaged link gets its message, and the app stays usable', async ({ page }) => {
  const damaged = {
    'v=1&system=lorentz': /system must be one of lorenz/,
    'v=1&noise=-1': /noise must be a number from 0 to 1/,
    'v=1&pool=0': /pool must be a whole number from 1 to 50,000/,
    'v=1&system=hopf&noi': /cut off/,
    'v=9&system=hopf': /version "9"/,
    'v=1&system=hopf&sampler=sensor': /sampler sensor does not go with/,
    'v=1&system=hopf&picks=9,9': /within the box/,
    'v=1&equations=x%27=%3Cb%3E': /In the equations/,
  };
  await page.emulateMedia({ reducedMotion: 'reduce' });
  for (const [hash, message] of Object.entries(damaged)) {
    await page.goto(`./#${hash}`);
    await expect(page.getByRole('alert')).toContainText(message);
    await page.getByRole('radio', { name: 'Logistic' }).check();
    await expect(page.getByRole('math')).toHaveCount(1);
    await expect(page.getByRole('alert')).toHaveCount(0);
  }
});

test('a link can embed the view, and hide or lock controls', async ({ page }) => {
  await page.goto(`${HOPF}&embed=true&hide=pool,system&lock=noise&caption=%3Cb%3EHopf%3C/b%3E`);
  await expectDrawn(page);
  await expect(page.getByRole('banner')).toHaveCount(0);
  await expect(page.getByText('<b>Hopf</b>')).toBeVisible();
  await expect(page.getByRole('slider', { name: 'Noise' })).toBeDisabled();
  await expect(page.getByRole('slider', { name: 'Pool' })).toHaveCount(0);
  await expect(page.getByRole('radio', { name: 'Lorenz' })).toHaveCount(0);
});
