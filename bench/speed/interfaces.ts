// How long a user waits for the same work through the command line and through the page, start-up included.
import type { Page } from '@playwright/test';
import { encodeLink } from '../../src/engine/link/codec.ts';
import { median } from '../../src/engine/numerics/statistics.ts';
import { EMPTY_WORK, type Work, writeWork } from '../../src/engine/savedWork/work.ts';
import type { SettingsInput } from '../../src/engine/settings/types.ts';
import { sindy } from '../cli.ts';
import { flowsIn, flowTable } from '../figures/flows.ts';
import { fileIn } from '../figures/measured.ts';
import { seeds } from '../figures/part.ts';
import { withSite } from './browser.ts';
import { type Figure, ms, type Part } from './figure.ts';
import { inTurn, RING } from './runs.ts';
import { csvOf, SILVERBOX, withFile } from './tables.ts';

type Open = (hash: string) => Promise<Page>;

/** The two waits for one case, by the clock. */
type Timer = (open: Open) => Promise<number[]>;

const UNLIMITED = { timeout: 0 };

function labTimer(settings: SettingsInput, toBudget?: true): Timer {
  const link = encodeLink({ view: 'explore', settings, toBudget });
  return async (open) => {
    const { wallMs } = await sindy(['run', link, '--json']);
    const began = performance.now();
    const tab = await open(link);
    await tab.waitForSelector('.findings-body', UNLIMITED);
    await tab.getByRole('progressbar', { name: 'Computing' }).waitFor({ state: 'detached', ...UNLIMITED });
    const waited = performance.now() - began;
    await tab.close();
    return [wallMs, waited];
  };
}

function fitTimer(work: Partial<Work>): Timer {
  const timeBoth = async (file: string, open: Open) => {
    const { wallMs } = await sindy(['fit', file, '--json']);
    const tab = await open('#v=2&view=data');
    const picker = tab.locator('input[type=file]').first();
    await picker.waitFor({ state: 'attached' });
    const began = performance.now();
    await picker.setInputFiles(file);
    await tab.waitForSelector('.data-result:not([inert], [aria-busy=true])', UNLIMITED);
    const waited = performance.now() - began;
    await tab.close();
    return [wallMs, waited];
  };
  return (open) =>
    withFile(writeWork({ ...EMPTY_WORK, ...work }), (file) => timeBoth(file, open), 'work.sindy.json');
}

export const interfaces: Part = ({ data, repeats }) => {
  const labs = (settings: SettingsInput, toBudget?: true) =>
    seeds(repeats(3)).map((seed) => labTimer({ ...settings, seed }, toBudget));
  const tasks: Record<string, Timer[]> = {
    'Lorenz, 100 points, fixed times': labs({ timing: 'fixed' }, true),
    'Lorenz, 100 points, planned times': labs({ timing: 'planned' }, true),
    'A lab of eight typed variables': labs({ equations: RING }),
    ...(data && {
      'A table of a polynomial flow, the median of every fourth': flowsIn(data)
        .filter(({ model }) => model)
        .filter((_, n) => n % 4 === 0)
        .map((flow) => fitTimer({ tables: [{ name: 'flow.csv', text: csvOf(flowTable(flow, 1).dataset) }] })),
      'The Silverbox as a typed model': [
        fitTimer({
          tables: [fileIn(data, 'silverbox-fit.csv')],
          read: { inputs: ['u'] },
          model: { text: SILVERBOX, perRun: [], inUse: true },
        }),
      ],
    }),
  };
  return withSite((open) =>
    inTurn(Object.entries(tasks), async ([name, timers]): Promise<Figure> => {
      const waits = await inTurn(timers, (timer) => timer(open));
      const [command, page] = [0, 1].map((side) => ms(median(waits.map((both) => both[side]))));
      return { name, measured: `command ${command}, page ${page}` };
    }),
  );
};
