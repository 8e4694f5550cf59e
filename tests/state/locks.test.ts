import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { decodeLink, encodeLink, resolveSettings } from '../../src/engine/index.ts';
import { isHidden } from '../../src/engine/classroom/controls.ts';
import { rivalOf } from '../../src/engine/settings/contestants.ts';
import { planStudy, studyOfLink } from '../../src/engine/study/plan.ts';
import { navigate, updateLink, useLink } from '../../src/state/link.ts';
import { openTab } from './fakeWindow.ts';

beforeAll(() => vi.useFakeTimers());
afterAll(() => vi.useRealTimers().unstubAllGlobals());

const current = () => useLink.getState().link;
const change = (settings, wanted) =>
  updateLink({ settings: { ...current().settings, ...settings } }, { wanted });
const typed = (a, more = '') => `a = ${a}\nx' = y\ny' = -x - a*y${more}`;

describe('whatever the app does', () => {
  const runsOf = (link) =>
    link.view === 'compare'
      ? planStudy(studyOfLink(link)).arms.map(({ settings }) => settings)
      : [resolveSettings({ ...link.settings, ...(link.view === 'recording' && { method: 'frank-wolfe' }) })];
  const used =
    (...names) =>
    (link) =>
      names.map((name) => new Set(runsOf(link).flatMap((run) => JSON.stringify(run[name]) ?? [])));
  const form = ({ settings }) => settings.equations?.replace(/^.*\n/, '');
  const truth = ({ chart }) => /truth/.test(chart);

  /** What each control stands for, read from the runs that a link gives. */
  const VALUES = {
    system: (link) => [used('system')(link), form(link)],
    equations: form,
    parameters: ({ settings }) => settings.equations?.split('\n')[0],
    method: used('method'),
    sampler: used('sampler'),
    noise: used('noise', 'noiseSd'),
    pool: used('pool'),
    seed: used('seed'),
    budget: used('budget'),
    degree: used('degree'),
    range: used('range'),
    advanced: used('range', 'dt', 'constant', 'trig'),
    controls: (link) => [runsOf(link), link.repeats],
    repeats: ({ repeats = 100 }) => repeats,
    transport: ({ view, round }) => view === 'explore' && round,
    truth,
    inside: ({ chart }) => /inside/.test(chart),
    'what-if': ({ view, chart, picks }) => [/what-if/.test(chart), view === 'explore' && picks],
    race: (link) => link.race && rivalOf(runsOf(link)[0], link.race).name,
  };

  const STARTS = [
    '#v=2&system=hopf&method=e-sindy&noise=0.1&seed=7&round=3',
    '#v=2&system=ks&chart=truth',
    '#v=2&system=hopf&race=e-sindy&picks=1,1&chart=what-if,inside',
    encodeLink({ view: 'explore', settings: { equations: typed(0.3) } }),
    '#v=2&view=compare',
    '#v=2&view=compare&system=van-der-pol&methods=e-sindy,likelihood&noises=0.01,0.1&repeats=5',
    '#v=2&view=recording&system=duffing&budget=30',
  ];
  const some = (...values) => fc.constantFrom(...values);
  const settings = some(
    ...['lorenz', 'hopf', 'rossler', 'ks'].map((system) => ({
      system,
      equations: undefined,
      base: undefined,
    })),
    ...[typed(0.3), typed(0.5), typed(0.3, ' + x*y')].map((equations) => ({ system: undefined, equations })),
    ...[{ method: 'e-sindy' }, { method: 'likelihood' }, { sampler: 'random' }, { sampler: undefined }],
    ...[{ noise: 0.2, noiseSd: undefined }, { pool: 7 }, { seed: 9 }, { budget: 50 }, { budget: undefined }],
    ...[{ degree: 3 }, { trig: true }, { dt: 0.05 }, { range: { x: [0, 1] } }, { range: undefined }],
  );
  const rest = some(
    ...[{ round: 2 }, { chart: 'truth' }, { chart: undefined }, { repeats: 9 }, { pools: [10] }],
    ...[{ methods: ['likelihood'] }, { methods: ['e-sindy', 'frank-wolfe'] }, { samplers: ['random'] }],
    ...[
      { noises: [0.02] },
      { picks: undefined },
      { race: 'random' },
      { hide: undefined, lock: undefined, caption: undefined },
    ],
  );
  const action = fc.oneof(
    { weight: 4, arbitrary: fc.record({ settings }) },
    { weight: 2, arbitrary: fc.record({ rest }) },
    fc.record({ anchor: some(...STARTS, '#v=2&view=lessons', '#v=2&view=game') }),
    fc.record({ reload: fc.constant(true) }),
  );
  const names = fc.subarray(Object.keys(VALUES), { maxLength: 2 });
  const runs = (link) => {
    try {
      return runsOf(link).length > 0;
    } catch {
      return false;
    }
  };

  it('a hidden or locked value never changes, and the caption and the locks stay', () => {
    let moves = 0;
    const actions = fc.array(action, { minLength: 8, maxLength: 8 });
    const property = fc.property(some(...STARTS), names, names, actions, (start, lock, hide, steps) => {
      const hash = encodeLink({ ...decodeLink(start), lock, hide, caption: 'Why?' });
      const given = decodeLink(hash);
      const tab = openTab(hash);
      for (const { settings, rest, anchor } of steps) {
        const before = tab.location.hash;
        if (settings) change(settings);
        else if (rest) updateLink(rest);
        else if (anchor) navigate(decodeLink(anchor));
        else tab.reload();
        vi.runAllTimers();
        const link = decodeLink(tab.location.hash);
        if (link.view !== given.view) continue;
        expect([link.lock, link.hide, link.caption]).toEqual([given.lock, given.hide, 'Why?']);
        if (!runs(link)) continue;
        if (tab.location.hash !== before) moves++;
        for (const name of [...lock, ...hide]) expect(VALUES[name](link), name).toEqual(VALUES[name](given));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 250 });
    // Refusing every move would pass too.
    expect(moves).toBeGreaterThan(500);
  });
});

describe('a link with locks', () => {
  it('goes back to the opening example in its free settings only', () => {
    openTab('#v=2&system=hopf&noise=0.1&seed=7&budget=2&lock=system,noise,seed,method');
    updateLink({ settings: { system: 'lorenz', method: 'e-sindy', seed: 61 } });
    expect(current().settings).toEqual({ system: 'hopf', method: 'likelihood', noise: 0.1, seed: 7 });
  });

  it('takes a default that it holds along to another system', () => {
    openTab('#v=2&system=hopf&lock=pool');
    change({ system: 'ks' });
    expect(current().settings).toEqual({ system: 'ks', pool: resolveSettings({ system: 'hopf' }).pool });
  });

  it('refuses a method that cannot use the locked sampler, and says why', () => {
    openTab('#v=2&lock=sampler');
    change({ method: 'e-sindy' });
    expect(useLink.getState()).toMatchObject({
      link: { settings: {} },
      notice: expect.stringMatching(/Sampler/),
    });
  });

  it('leaves the sliders of locked equations free, and the presets beside a hidden editor', () => {
    openTab(
      encodeLink({ view: 'explore', settings: { equations: typed(0.3) }, hide: ['system', 'equations'] }),
    );
    change({ equations: typed(0.25) });
    expect(current().settings.equations).toBe(typed(0.25));
    openTab('#v=2&hide=equations');
    change({ system: 'hopf' });
    expect(current().settings.system).toBe('hopf');
  });

  it('opens no preset for editing while the truth is hidden', () => {
    openTab('#v=2&system=hopf&hide=truth');
    change({ system: undefined, equations: typed(1) }, ['equations']);
    expect(current().settings).toEqual({ system: 'hopf' });
  });

  it.each(['hide', 'lock'])('shows and changes no typed parameter under %s=truth', (key) => {
    openTab(encodeLink({ view: 'explore', settings: { equations: typed(0.3) }, [key]: ['truth'] }));
    change({ equations: typed(0.25) });
    expect([current().settings.equations, isHidden(current(), 'parameters')]).toEqual([typed(0.3), true]);
  });

  it('refuses a method that would change who a locked race is against', () => {
    openTab('#v=2&race=e-sindy&lock=race');
    change({ method: 'e-sindy' });
    expect(useLink.getState()).toMatchObject({
      link: { settings: {} },
      notice: expect.stringMatching(/race/),
    });
  });

  it('takes held picks along to another noise, but not to another system, and leaves a game its own', () => {
    openTab('#v=2&system=hopf&picks=1,1&hide=what-if');
    updateLink({ settings: { system: 'hopf', noise: 0.1 }, picks: undefined });
    updateLink({ settings: { system: 'lorenz' }, picks: undefined });
    expect(encodeLink(current())).toBe('#v=2&system=hopf&noise=0.1&picks=1,1&hide=what-if');
    openTab('#v=2&view=game&hide=what-if');
    updateLink({ picks: [[1, 1]] });
    expect(current().picks).toEqual([[1, 1]]);
  });

  it('holds a game whole, by way of another view too', () => {
    openTab('#v=2&view=game&puzzle=3&lock=controls');
    navigate({ view: 'lessons', settings: {} });
    navigate({ view: 'game', settings: { system: 'hopf' }, picks: [[1, 1]] });
    expect(encodeLink(current())).toBe('#v=2&view=game&puzzle=3&picks=1,1&lock=controls');
  });
});

describe('the address', () => {
  it('is written fewer than 100 times in 30 seconds under a held key, and ends right', () => {
    const tab = openTab('#v=2');
    for (let press = 0; press < 1500; press++) {
      change({ system: press % 2 ? 'hopf' : 'ks' });
      vi.advanceTimersByTime(33);
    }
    vi.runAllTimers();
    const busiest = Math.max(
      ...tab.writes.map(({ at }) => tab.writes.filter((w) => w.at >= at && w.at <= at + 30_000).length),
    );
    expect(busiest).toBeLessThan(100);
    expect(tab.location.hash).toBe('#v=2&system=hopf');
  });

  it('catches up after the browser has refused a write', () => {
    const tab = openTab('#v=2');
    vi.advanceTimersByTime(60_000);
    vi.spyOn(tab.history, 'pushState').mockImplementationOnce(() => {
      throw new DOMException('Too many calls', 'SecurityError');
    });
    change({ system: 'hopf' });
    vi.runAllTimers();
    expect(tab.location.hash).toBe('#v=2&system=hopf');
  });
});
