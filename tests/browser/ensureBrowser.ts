// Makes sure that the browser tests have a Chromium, or fails. They are never skipped.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { installedChromium } from './findBrowser.ts';

const found = () => installedChromium() !== undefined || existsSync(chromium.executablePath());
const run = (command) => spawnSync(command, { shell: true, stdio: 'inherit' });

if (!found()) run('playwright install chromium');
if (!found()) {
  const sudo = process.getuid?.() === 0 ? '' : 'sudo -n ';
  run(`${sudo}apt-get update && ${sudo}apt-get install -y chromium`);
}
if (!found()) {
  console.error('The browser tests need Chrome or Chromium. Install one, or set CHROME_PATH to it.');
  process.exit(1);
}
