import { chromium, type Page } from '@playwright/test';
import { preview } from 'vite';
import { CHROMIUM } from '../../tests/browser/findBrowser.ts';

/** Serves the built site, and lends a way to open its links in Chromium. */
export async function withSite<Result>(use: (open: (hash: string) => Promise<Page>) => Promise<Result>) {
  const server = await preview({
    logLevel: 'error',
    build: { outDir: process.env.SINDY_TEST_SITE ?? 'dist' },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await chromium.launch(CHROMIUM);
  try {
    return await use(async (hash) => {
      const tab = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: 'block' });
      await tab.goto(`${server.resolvedUrls!.local[0]}${hash}`);
      return tab;
    });
  } finally {
    await browser.close();
    await server.close();
  }
}
