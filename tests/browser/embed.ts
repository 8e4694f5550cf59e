import { once } from 'node:events';
import { createServer } from 'node:http';
import type { FrameLocator, Page } from '@playwright/test';

/** What docs/guides/hosting.md asks of a site that sandboxes its frames. */
const SANDBOX = 'allow-scripts allow-same-origin allow-downloads allow-popups';

/** Opens a course page, on another origin than the app's, that holds this `<iframe>` in a sandbox. */
export async function openSnippet(page: Page, snippet: string): Promise<FrameLocator> {
  const frame = snippet.replace('<iframe', `<iframe sandbox="${SANDBOX}"`);
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Course</title><body style="margin: 0">${frame}`;
  const course = createServer((_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(html),
  );
  await once(course.listen(0, '127.0.0.1'), 'listening');
  page.once('close', () => course.close().closeAllConnections());
  await page.goto(`http://127.0.0.1:${course.address().port}/`);
  return page.frameLocator('iframe');
}

/** Embeds a link, such as `#v=1&view=game`, in a frame 720 px high that has no leave to use the clipboard. */
export function openEmbedded(page: Page, baseURL: string, hash: string): Promise<FrameLocator> {
  const address = `${baseURL}${hash}&embed=true`.replaceAll('&', '&amp;');
  return openSnippet(
    page,
    `<iframe src="${address}" title="Embed" width="100%" height="720" style="border: 0"></iframe>`,
  );
}
