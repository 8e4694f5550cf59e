import { withSite } from './browser.ts';
import type { Part } from './figure.ts';

const BATCHES = 4;

/** Compiled code keeps arriving for a while, so the heap may creep by this share without any leak. */
const ALLOWED_GROWTH = 0.05;

/** Restarts the opening run again and again, 3-D picture and all, and weighs the page's heap as it goes. */
export const heap: Part = (context) =>
  withSite(async (open) => {
    const tab = await open('#v=1&system=lorenz&method=e-sindy');
    const devtools = await tab.context().newCDPSession(tab);
    await tab.waitForSelector('.picture [data-status=drawn]');
    const perBatch = context.repeats(200 / BATCHES);
    const megabytes: number[] = [];
    for (let batch = 0; batch < BATCHES; batch++) {
      await tab.evaluate(`(async () => {
        for (let i = 0; i < ${perBatch}; i++) {
          document.querySelector('.seed > button').click();
          do await new Promise((resume) => setTimeout(resume, 30));
          while (!document.querySelector('.equation'));
          await new Promise(requestAnimationFrame);
        }
      })()`);
      await tab.waitForSelector('.ending', { timeout: 120_000 });
      await devtools.send('HeapProfiler.collectGarbage');
      megabytes.push((await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6);
    }
    return [
      {
        name: `The page's heap after each ${perBatch} of ${perBatch * BATCHES} restarts (${tab.workers().length} workers alive)`,
        measured: `${megabytes.map((size) => size.toFixed(1)).join(', ')} MB`,
        target: 'no more growth',
        met: megabytes.at(-1)! <= (1 + ALLOWED_GROWTH) * megabytes[BATCHES / 2 - 1],
      },
    ];
  });
