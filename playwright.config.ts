import { defineConfig } from '@playwright/test';
import { installedBrowser } from './tests/browser/findBrowser.ts';

const port = Number(process.env.SINDY_TEST_PORT ?? 4719);
const site = process.env.SINDY_TEST_SITE ?? 'dist';
// Not the root, so that every browser test also shows that the site works under a base path.
const baseURL = `http://127.0.0.1:${port}/some/base/`;

export default defineConfig({
  testDir: 'tests/browser',
  testMatch: '*.spec.ts',
  outputDir: `test-results/${port}`,
  reporter: 'list',
  forbidOnly: true,
  workers: 1,
  // Shared machines stall now and then. A test that needed its second try is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL,
    viewport: { width: 1366, height: 768 },
    serviceWorkers: 'block',
    launchOptions: { executablePath: installedBrowser(), args: ['--enable-unsafe-swiftshader'] },
  },
  webServer: {
    command: `tsx tests/browser/serveSite.ts ${site} ${baseURL}`,
    url: baseURL,
  },
});
