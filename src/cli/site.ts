import type { RequestListener } from 'node:http';
import sirv from 'sirv';

/** Takes the place of a service worker that was installed at the root, and removes itself. */
const RETIRING_WORKER = 'skipWaiting(); onactivate = () => registration.unregister();';

/** Serves a built site under a base path. Any other address leads there, and browsers keep its hash. */
export function siteHandler(folder: string, base: string): RequestListener {
  // In dev mode, files are looked up on each request, so a rebuild needs no restart.
  const files = sirv(folder, { dev: true, etag: true });
  return (request, response) => {
    const { url = '/' } = request;
    if (url.startsWith(base)) files(Object.assign(request, { url: url.slice(base.length - 1) }), response);
    else if (url === '/sw.js')
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(RETIRING_WORKER);
    else response.writeHead(302, { location: base + url.slice(1) }).end();
  };
}
