// Set SINDY_WALK_SEED to walk other ways, and SINDY_WALK_STEPS to go further.
import { readFileSync } from 'node:fs';
import { expect, type Page, test } from '@playwright/test';
import { EMPTY_TOUR, packTour } from '../../src/engine/classroom/tour.ts';
import { decodeLink } from '../../src/engine/link/codec.ts';
import type { Link } from '../../src/engine/link/types.ts';
import { withDefaults } from '../../src/engine/settings/resolve.ts';
import { button, choose, openTab } from './dataPage.ts';
import { watchProblems, withoutCharts } from './helpers.ts';
import { isInDialog, type Move, settle, walk } from './walk.ts';

const UNTIL_DONE = 60_000;
const HOPF = 'system=hopf&method=e-sindy&budget=20';
const GAME_TOUR = packTour({
  ...EMPTY_TOUR,
  steps: [{ title: 'Play', text: '', display: { link: `#v=2&view=game&system=hopf&budget=40` } }],
});

/** Each file, with the system and the experiment that it holds. */
const FILES = {
  't_paste.txt': ['tank', 1],
  't_ok.xlsx': ['tank', 1],
  'coil.csv': ['coil', 1],
  'water.csv': ['water', 1],
  'tank.xlsx': ['tank in seconds', 1],
  'tank_min.xlsx': ['tank in minutes', 2],
};

const contentOf = (name: string) => readFileSync(`tests/fixtures/adding/${name}`);

interface Route {
  link: string;
  steps: number;
  patience?: number;
  avoid?: RegExp;
  /** Gets the page to where the walk starts. */
  prepare?(page: Page): Promise<unknown>;
  /** Lists of files to drop, each in its order. */
  drops?: (keyof typeof FILES)[][];
}

const WALKS: Record<string, Route> = {
  Explore: { link: `${HOPF}&lock=noise,budget`, steps: 14 },
  'Explore, on a field': { link: 'system=burgers&budget=8&lock=system', steps: 12 },
  'a locked race': { link: 'system=hopf&budget=20&race=e-sindy&lock=race,system,advanced', steps: 10 },
  'locked picks': { link: `${HOPF}&round=1&picks=1,1&chart=what-if&lock=what-if,advanced`, steps: 10 },
  'Inside the fit, held open': { link: `${HOPF}&chart=inside&lock=inside`, steps: 6 },
  Compare: { link: `view=compare&${HOPF}&repeats=2&lock=repeats,budget`, steps: 20 },
  Recording: { link: 'view=recording&system=hopf&lock=seed', steps: 15 },
  'Your data, with a model': {
    link: 'view=data',
    steps: 20,
    patience: UNTIL_DONE,
    avoid: /^(Start with other|Remove|Clear)/,
    async prepare(page) {
      await page.getByRole('button', { name: /Influenza/ }).click();
      await openTab(page, 'Predict');
      await button(page, 'Predict').click();
    },
  },
  'Your data, with more tables': {
    link: 'view=data',
    steps: 12,
    prepare: (page) => choose(page, 'coil.csv', contentOf('coil.csv')),
    // Only what moves tables about.
    avoid: /^(?!Edit \w+\.|Type in|Apply|Replace it|Keep both|Undo|Open on|Earlier work|\w+\.(csv|txt|xlsx))/,
    drops: [
      ['t_paste.txt', 't_ok.xlsx'],
      ['coil.csv', 'water.csv'],
      ['tank.xlsx', 'tank_min.xlsx'],
    ],
  },
  'a lesson': { link: 'view=lessons&lesson=equation&hide=nav', steps: 15 },
  'a game in a tour': {
    link: `view=lessons&tour=${GAME_TOUR}&hide=nav`,
    steps: 10,
    avoid: /^(Undo|Back to the start|New game)/,
    prepare: (page) => button(page.frameLocator('iframe'), 'Measure here').click(),
  },
  'a game': { link: `view=game&system=hopf&budget=40`, steps: 20 },
  'the board': { link: 'view=board', steps: 6 },
};

/** The value in force that a name in `lock` holds. */
function heldValue(name: string, link: Link, page: Page): unknown {
  if (name === 'race') return page.getByRole('combobox', { name: 'Race against' }).inputValue();
  if (name === 'inside') return page.getByRole('heading', { name: 'Inside the fit' }).count();
  if (name === 'what-if') return link.picks;
  if (name === 'repeats') return link.repeats;
  return withDefaults(link.settings)[name === 'advanced' ? 'range' : name];
}

/** What the user has given: the text of each large field, and the picks in the page and in any frame. */
async function answersOn(page: Page) {
  return {
    texts: await page
      .locator('.equation-editor textarea, dialog textarea')
      .evaluateAll((all) => all.map(({ value }) => value)),
    picks: page.frames().flatMap((frame) => /picks=[^&]*/.exec(frame.url()) ?? []),
  };
}

/** The content of every table that the browser keeps, in the open work or under Earlier work. */
function storedTables(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('sindy-playground'));
    const lists = await done(
      database.transaction('work').objectStore('work').getAll(IDBKeyRange.bound('tables:', 'tables;')),
    );
    database.close();
    return lists.flat().map(({ text, sheets }) => text ?? sheets[0].text);
  });
}

/** Only a move that says so may take a table away, or open two that hold one experiment. */
function tableWatcher(page: Page) {
  let before: string[] = [];
  let keepsBoth = false;
  return async ({ name }: Move) => {
    await expect(page.getByText('Storing…')).toHaveCount(0);
    const stored = await storedTables(page);
    if (!/^(Remove|Delete|Apply|Undo|Redo|Keep both|Open on|Name)/.test(name))
      expect(
        before.filter((text) => !stored.includes(text)),
        'tables that were lost',
      ).toEqual([]);
    before = stored;
    keepsBoth ||= name === 'Keep both';
    const names = await page.locator('.sidebar .file-list').first().locator('b').allTextContents();
    const held = names.flatMap((each) => (FILES[each] ? [FILES[each]] : []));
    expect(new Set(held.map(([system]) => system)).size, `systems among ${names}`).toBeLessThan(2);
    if (!keepsBoth) expect(new Set(held.map(String)).size, `experiments among ${names}`).toBe(held.length);
  };
}

for (const [title, { link: query, steps, prepare, patience = 400, avoid, drops = [] }] of Object.entries(
  WALKS,
)) {
  test(`a random walk over ${title} raises no error, passes no lock and loses nothing`, async ({ page }) => {
    const problems = watchProblems(page);
    // The figures are still worked out, and only Plotly's drawing of them is left out.
    await withoutCharts(page);
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await page.goto(`./#v=2&${query}`);
    await prepare?.(page);
    await settle(page, UNTIL_DONE);
    let address = page.url();
    const { view, lock = [] } = decodeLink(address);
    const heldValues = () => Promise.all(lock.map((name) => heldValue(name, decodeLink(page.url()), page)));
    if (lock.includes('inside'))
      await expect(page.getByRole('heading', { name: 'Inside the fit' })).toBeVisible();
    const held = await heldValues();
    const checkTables = tableWatcher(page);

    async function survives(accident: () => Promise<unknown>) {
      const answers = await answersOn(page);
      await accident();
      await expect.poll(() => answersOn(page)).toEqual(answers);
    }
    const reload = () => survives(() => page.reload());
    let [opener, wasOpen] = ['', false];
    const clickOutside = () =>
      survives(async () => {
        await page.mouse.click(1, 1);
        await expect(page.locator('dialog')).toHaveCount(0);
        await button(page, opener).press('Enter');
      });
    const others: Move[] = [
      { name: 'Reload', group: 'Reload', make: reload },
      ...drops.map((files) => ({
        name: `Drop ${files.join(', then ')}`,
        group: files[0],
        async make() {
          for (const name of files) {
            await choose(page, name, contentOf(name));
            await expect(page.locator('main')).toContainText(name);
            await expect(page.getByText('Checking the tables')).toHaveCount(0);
            if (await isInDialog(page)) return;
            await checkTables(this);
          }
        },
      })),
    ];

    await walk(page, {
      seed: Number(process.env.SINDY_WALK_SEED ?? 1),
      steps: Number(process.env.SINDY_WALK_STEPS ?? steps),
      patience,
      avoid,
      others,
      async check(move) {
        expect(problems).toEqual([]);
        // A move to another view is allowed, and the walk then returns to its own.
        if (decodeLink(page.url()).view !== view) await page.goto(address).then(() => settle(page, patience));
        address = page.url();
        await expect.poll(heldValues, 'locked values').toEqual(held);
        if (view === 'data') await checkTables(move);
        const isOpen = await isInDialog(page);
        if (isOpen && !wasOpen) opener = move.name;
        wasOpen = isOpen;
        if (move.name.startsWith('Type in')) await (isOpen ? clickOutside() : reload());
      },
    });
    // A frame's address goes with the frame, so its picks are the ones most at risk.
    if (page.frames().length > 1) await reload();
  });
}
