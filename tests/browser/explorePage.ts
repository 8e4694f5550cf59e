import { expect, type Locator, type Page } from '@playwright/test';
import type { Round } from '../../src/engine/lab/types.ts';
import { printModel } from '../../src/engine/report/print.ts';

export const equationsOnShow = (page: Page | Locator) =>
  page
    .locator('.findings-body > .equations')
    .getByRole('math')
    .evaluateAll((lines) => lines.map((line) => line.getAttribute('aria-label')));

/** Waits until the page shows the equations of a round that Node computed. */
export async function expectEquations(page: Page | Locator, { model, intervals }: Round): Promise<void> {
  const lines = printModel(model, intervals, (name) => (name === 'u' ? 'u_t' : `${name}'`));
  await expect.poll(() => equationsOnShow(page)).toEqual(lines);
}

export async function expectDrawn(page: Page): Promise<void> {
  await expect(page.locator('.findings-body')).toBeVisible();
  await expect(page.locator('.picture [data-status=drawn]')).toBeVisible();
  await expect(page.locator('[data-status=loading], [data-status=failed]')).toHaveCount(0);
}

export async function goToEnd(page: Page): Promise<void> {
  await expect(page.locator('.findings-body')).toBeVisible();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await page.getByRole('button', { name: 'Last round' }).click();
  await expect(page.locator('.ending')).toBeVisible();
}

/** The traces that Plotly holds for the picture. */
export const pictureTraces = (page: Page) =>
  page
    .locator('.picture .chart-plot')
    .evaluate(
      (plot) =>
        plot.data?.map(({ type, x, y, marker, xaxis }) => ({ type, x, y, xaxis, symbol: marker?.symbol })) ??
        [],
    );

export async function sharedLink(page: Page): Promise<string> {
  await page.getByRole('button', { name: 'Share', exact: true }).click();
  const address = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  await page.keyboard.press('Escape');
  return address;
}

export const cameraEye = (page: Page) =>
  page
    .locator('.picture .chart-plot')
    .evaluate((plot) =>
      Object.values(plot._fullLayout.scene._scene.getCamera().eye).map((value) => value.toFixed(2)),
    );

/** Where on the screen the picture draws a place. */
export async function pixelOf(page: Page, place: number[]): Promise<[number, number]> {
  const plot = page.locator('.picture .chart-plot');
  await plot.scrollIntoViewIfNeeded();
  return plot.evaluate((element, [x, y]) => {
    const { xaxis, yaxis } = element._fullLayout;
    const { left, top } = element.getBoundingClientRect();
    return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
  }, place);
}
