// Debian's WebKit speaks only the classic WebDriver protocol, and the libraries for that need Node 22. Three commands will do.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect } from '@playwright/test';

/** What a test needs of a page, in any browser. */
export interface PlainPage {
  goto(url: string): Promise<unknown>;
  evaluate<Given, Result>(script: (given: Given) => Result, given?: Given): Promise<Result>;
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Opens WebKit on a screen of its own for as long as `use` takes. */
export async function withWebKit(driverPath: string, use: (page: PlainPage) => Promise<void>): Promise<void> {
  const port = await freePort();
  // In a group of its own, so that the screen, the driver and the browser can be ended together.
  const driver = spawn('xvfb-run', ['-a', '-s', '-screen 0 1366x768x24', driverPath, `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
    // There is no graphics card, and drawing through OpenGL in software is slow.
    env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
  });
  await once(driver, 'spawn');
  async function send(path: string, body?: object) {
    const response = await fetch(
      `http://127.0.0.1:${port}/${path}`,
      body && { method: 'POST', body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}. ${value.message}`);
    return value;
  }
  try {
    await expect(() => send('status')).toPass({ timeout: 60_000, intervals: [100] });
    const { sessionId } = await send('session', { capabilities: {} });
    await use({
      goto: (url) => send(`session/${sessionId}/url`, { url }),
      evaluate: (script, given) =>
        send(`session/${sessionId}/execute/sync`, {
          script: `return (${script})(...arguments)`,
          args: [given ?? null],
        }),
    });
  } finally {
    process.kill(-driver.pid);
  }
}
