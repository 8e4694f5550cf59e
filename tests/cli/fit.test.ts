import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeXlsx } from 'hucre/xlsx';
import { afterAll, describe, expect, it } from 'vitest';
import { LYNX_HARE_CSV, SAMPLES } from '../../src/engine/fit/samples.ts';
import { EMPTY_WORK, writeWork } from '../../src/engine/savedWork/work.ts';
import { json, output, refusal } from './sindy.ts';

const folder = mkdtempSync(join(tmpdir(), 'sindy-fit-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const termsOf = (model) =>
  Object.fromEntries(Object.entries(model).map(([name, terms]) => [name, Object.keys(terms)]));
const lynxHare = file('lynx-hare.csv', LYNX_HARE_CSV);

/** Logistic growth, x' = x − x²/2, in closed form. */
const logistic = (start) =>
  Array.from({ length: 61 }, (_, i) => [i / 10, 2 / (1 + (2 / start - 1) * Math.exp(-i / 10))]);
const LOGISTIC = { x: { x: expect.closeTo(1, 3), 'x^2': expect.closeTo(-0.5, 3) } };
const csv = (header, rows) => [header, ...rows].join('\n');

describe('sindy fit', () => {
  it('fits a template, and scores each test in its unit, with or without a header', async () => {
    const first = file('first.csv', csv('t (h),x (g)', logistic(0.1)));
    const raised = logistic(0.5).map(([t, x]) => [t, t > 1 ? x + 0.1 : x]);
    const tests = [file('bare.csv', logistic(3).join('\n')), file('raised.csv', csv('t (h),x (g)', raised))];
    const args = [
      'fit',
      first,
      '--template',
      'growth',
      '--to',
      '5',
      ...tests.flatMap((path) => ['--test', path]),
    ];
    const { test, rows } = await json(...args);
    expect(rows).toBe(51);
    expect(test).toMatchObject([
      { name: tests[0], rmse: { x: expect.closeTo(0, 3) } },
      { name: tests[1], rmse: { x: expect.closeTo(0.1 * Math.sqrt(50 / 61), 3) } },
    ]);
    expect(await output(...args)).toMatch(/K +2[.0]* g .*the limit[^]*The typical error is 0\.0905 g in x/);
  });

  it('reads a test with the formulas of saved work as well as those given', async () => {
    const doubled = (start) =>
      csv(
        't,d',
        logistic(start).map(([t, x]) => [t, 2 * x]),
      );
    const tables = [{ name: 'doubled.csv', text: doubled(0.1) }];
    const work = file(
      'halved.sindy.json',
      writeWork({ ...EMPTY_WORK, tables, read: { define: ['h = d/4'] } }),
    );
    const given = ['--define', 'x = 2*h', '--columns', 'x', '--test', file('other.csv', doubled(3))];
    expect(await json('fit', work, ...given)).toMatchObject({
      model: LOGISTIC,
      test: [{ rmse: { x: expect.closeTo(0, 3) } }],
    });
  });

  it('finds Lotka–Volterra in the lynx and hare counts, and exports that very model', async () => {
    const args = ['fit', lynxHare];
    const { model, intervals, settled, alternatives, notes } = await json(...args);
    expect(termsOf(model)).toEqual({ lynx: ['lynx', 'lynx*hare'], hare: ['hare', 'lynx*hare'] });
    expect(intervals.hare.hare[0]).toBeLessThan(model.hare.hare);
    expect([typeof settled, alternatives[0].model, Array.isArray(notes)]).toEqual(['boolean', model, true]);
    for (const format of ['latex', 'python', 'csv', 'json']) {
      expect(await output(...args, '--export', format)).toContain(String(model.hare.hare));
    }
    expect(await output(...args)).toMatch(/hare' = 0\.\d+ hare - 0\.0\d+ lynx\*hare[^]*95% intervals/);
  });

  it('lists the best model of each length, and shows the one that --rung asks for', async () => {
    const { ladder } = await json('fit', lynxHare);
    const shorter = ladder.find(({ terms }) => terms === 3);
    expect((await json('fit', lynxHare, '--rung', '3')).model).toEqual(shorter.model);
    expect(await output('fit', lynxHare, '--rung', '3')).toMatch(/3 terms .*\(shown\)\n +4 terms/);
  });

  const [low, high] = [logistic(0.1), logistic(5)];
  it.each([
    ['time that starts again', [csv('t,x', [...low, ...high])], '2 runs'],
    [
      'a run column',
      [csv('t,x,run', [...low.map((row) => [...row, 'a']), ...high.map((row) => [...row, 'b'])])],
      '',
    ],
    [
      'two files, one newest first with a repeat',
      [csv('t,x', low), csv('t,x', [...high, high.at(-1)].reverse())],
      'newest first',
    ],
    [
      'missing cells',
      [csv('t,x', low.with(7, [0.7, 'NA']).with(20, [2, ''])), csv('t,x', high)],
      'rows 9, 22',
    ],
  ])('fits two runs given by %s', async (_, texts, note) => {
    const { model, runs, notes } = await json('fit', ...texts.map((text, i) => file(`run${i}.csv`, text)));
    expect([runs, model]).toEqual([2, LOGISTIC]);
    expect(notes.join(' ')).toContain(note);
  });

  it('takes an input, a second order and allowed terms', async () => {
    const tank = await json(
      'fit',
      file('tank.csv', SAMPLES['driven-tank'].table().text),
      '--input',
      'Heater',
    );
    expect(termsOf(tank.model)).toEqual({ coil: ['coil', 'water', 'heater'], water: ['coil', 'water'] });
    const pendulum = await json(
      'fit',
      file('swing.csv', SAMPLES.pendulum.table().text),
      '--order',
      '2',
      '--trig',
    );
    expect(pendulum.model).toEqual({
      theta: { "theta'": 1 },
      "theta'": { "theta'": expect.closeTo(-0.25, 1), 'sin(theta)': expect.closeTo(-9.81, 1) },
    });
    const { model } = await json('fit', lynxHare, '--terms', 'hare: hare*lynx, hare; lynx: hare*hare');
    expect(['', 'hare^2']).toContain(Object.keys(model.lynx).join());
  });

  it('takes error bars, doses, limits, formulas and the columns that a model names', async () => {
    const rows = [1, 2].flatMap((k) =>
      Array.from({ length: 16 }, (_, i) => {
        const amount = 8 * Math.exp((-k * i) / 8) + (i < 8 ? 0 : 4 * Math.exp((-k * (i - 8)) / 8));
        return [k, i / 4, amount * (1 + 0.002 * Math.sin(i * i)), 0.01, i === 8 ? 8 : 0];
      }),
    );
    const path = file('dosed.csv', csv('k,t,x,spread,given', rows));
    const options = ['--sd', 'x=spread', '--dose', 'm=given', '--limit', 'x=1', '--define', 'r = k/4'];
    const args = ['fit', path, ...options, '--noise', 'x=even', '--model', "m' = -c*r*m; x = m/2; m(0) = 16"];
    const { parameters, notes } = await json(...args);
    expect(parameters).toEqual({ c: expect.objectContaining({ value: expect.closeTo(2, 1) }) });
    expect(notes.join()).toContain('below the detection limit');
    expect(await refusal('fit', path, '--noise', 'x=loud')).toContain('one of even, proportional');
    expect(await refusal('fit', 'swing.mp4')).toContain('is a video');
  });

  it('takes a sheet, the time between rows and a window of time', async () => {
    const rows = [['x'], ...low.map(([, x]) => [x])];
    const book = await writeXlsx({ sheets: ['Monday', 'Tuesday'].map((name) => ({ name, rows })) });
    const options = ['--sheet', 'Tuesday', '--dt', '0.1', '--from', '0.95', '--to', '5.05'];
    const { model, rows: used } = await json('fit', file('book.xlsx', book), ...options);
    expect([used, model]).toEqual([41, LOGISTIC]);
  });

  it("reads the app's saved file with its choices, which options override", async () => {
    const saved = 'tests/fixtures/v1/work.sindy.json';
    const [fit, next] = [await json('fit', saved, '--to', '5'), await json('suggest', saved, '--count', '1')];
    expect([fit.rows, termsOf(fit.model)]).toEqual([42, { θ: ['θ', 'u'] }]);
    expect([next.rows, Math.abs(next.next[0].start.θ) <= 4.5]).toEqual([82, true]);
  });

  it('names a table that disagrees with the rest', async () => {
    const spring = low.map(([t]) => [t, 2 + Math.cos(2 * t)]);
    const paths = Object.entries({ low, spring, high }).map(([name, rows]) =>
      file(`${name}.csv`, csv('t,x', rows)),
    );
    const { settled, summary, notes } = await json('fit', ...paths);
    expect([settled, notes[0]]).toEqual([false, summary]);
    expect(summary).toContain('spring.csv disagrees');
  });

  it('keeps hostile names as ordinary keys', async () => {
    const { model } = await json(
      'fit',
      file('names.csv', LYNX_HARE_CSV.replace('lynx,hare', '__proto__,=1+1')),
      '--degree',
      '2',
    );
    expect(Object.entries(model).map(([name, terms]) => [name, ...Object.keys(terms)])).toEqual([
      ['__proto__', '__proto__', '__proto__*=1+1'],
      ['=1+1', '=1+1', '__proto__*=1+1'],
    ]);
  });
});

describe('a model of your own', () => {
  const rates = { A: 0.5, B: 1 };
  const decays = file(
    'decays.csv',
    csv(
      't,x,subject',
      Object.entries(rates).flatMap(([label, rate]) =>
        Array.from({ length: 20 }, (_, i) => [
          i / 5,
          3 * Math.exp((-rate * i) / 5) + 0.001 * Math.sin(i * i),
          label,
        ]),
      ),
    ),
  );

  it('gives per-run constants, and says what each name was taken to be', async () => {
    const args = ['fit', decays, '--model', "x' = -k*x", '--per-run', 'k'];
    expect((await json(...args)).parameters).toMatchObject({
      'k[A]': { value: expect.closeTo(0.5, 2) },
      'k[B]': { value: expect.closeTo(1, 2) },
    });
    expect(await output(...args)).toMatch(/Unknown +k\n[^]*k\[B\] +[\d.]+ +[\d.]+ to [\d.]+/);
  });

  it('shows that one run does not predict another of a different rate', async () => {
    const { heldOut } = await json('fit', decays, '--model', "x' = -k*x", '--hold-out');
    expect(heldOut.map(({ run, inside }) => [run, inside < 0.5])).toEqual([
      [0, true],
      [1, true],
    ]);
  });

  it('predicts from saved work, whose start an option overrides', async () => {
    const work = {
      ...EMPTY_WORK,
      tables: [{ name: 'growth.csv', text: csv('t,x', logistic(0.1)) }],
      model: { text: "x' = r*x*(1-x/K)", perRun: [], inUse: true },
      prediction: { start: [{ name: 'x', value: 1 }], until: 6 },
    };
    const args = ['predict', file('growth.sindy.json', writeWork(work)), '--start', 'X=5'];
    const { times, paths, parameters } = await json(...args);
    expect([times.at(-1), parameters.K.value]).toEqual([6, expect.closeTo(2, 3)]);
    expect(paths.x.mean.at(-1)).toBeCloseTo(logistic(5).at(-1)[1], 3);
    expect(await output(...args, '--export', 'python')).toContain('START = [5]');
    expect(await output(...args)).toMatch(/Prediction.*\n +time +x\n +0 +5\n/);
  });
});

it('names the option that would fit a map, and then prints one and keeps to its steps', async () => {
  let x = 0.2;
  const steps = file(
    'steps.csv',
    csv(
      't,x',
      Array.from({ length: 60 }, (_, i) => [i, (x = 3.8 * x * (1 - x))]),
    ),
  );
  expect(await output('fit', steps, '--degree', '2')).toContain('Fit again with --map.');
  const text = await output('fit', steps, '--degree', '2', '--map');
  expect(text).toMatch(/next x = 3.80* x - 3.80* x\^2[^]*of each next value/);
  expect(text).not.toMatch(/\brates?\b/);
  const { next } = await json('suggest', steps, '--degree', '2', '--map', '--range', 'x=0:1', '--count', '1');
  expect(next[0].times.slice(0, 3)).toEqual([0, 1, 2]);
});

it("fits by the paper's method, whose threshold decides what is kept", async () => {
  const args = [
    'fit',
    file('growth.csv', csv('t,x', [...logistic(0.1), ...logistic(3)])),
    '--method',
    'e-sindy',
  ];
  expect(termsOf((await json(...args)).model)).toEqual({ x: ['x', 'x^2'] });
  expect(await output(...args, '--threshold', '2')).toMatch(/x' = 0\n[^]*other thresholds[^]* 2 terms/);
});

it('sindy suggest gives starts within the ranges, or at a fixed value, best first', async () => {
  const { next, model } = await json(
    'suggest',
    lynxHare,
    '--range',
    'hare=5:90',
    '--range',
    'lynx=110:110',
    '--count',
    '3',
  );
  expect([next.length, Object.keys(model)]).toEqual([3, ['lynx', 'hare']]);
  expect(next.map(({ gain }) => gain)).toEqual(next.map(({ gain }) => gain).sort((a, b) => b - a));
  for (const { start } of next) {
    expect(start.hare >= 5 && start.hare <= 90 && start.lynx === 110).toBe(true);
  }
});

const huge = file('huge.csv', '');
truncateSync(huge, 100_000_001);

it.each([
  [/no such file/, 'fit', join(folder, 'none.csv')],
  [/folder/, 'fit', folder],
  [/limit is 100 MB/, 'fit', huge],
  [/workbook/, 'fit', file('book.ods', 'PK')],
  [/ambiguous.*--dates/, 'fit', file('dates.csv', 'date,x\n03/04/2020,1\n04/04/2020,2')],
  [/too few rows/i, 'fit', file('three.csv', 't,x,y\n0,1,2\n1,2,1\n2,4,5')],
  [/no column "fox"/, 'fit', lynxHare, '--columns', 'fox'],
  [/--per-run.*--model/, 'fit', lynxHare, '--per-run', 'k'],
  [/--threshold needs --method e-sindy/, 'fit', lynxHare, '--threshold', '1'],
  [/--hold-out cannot be used with/, 'fit', lynxHare, '--method', 'e-sindy', '--hold-out'],
  [/--until/, 'predict', lynxHare, '--start', 'hare=1'],
  [/--start must be like/, 'predict', lynxHare, '--start', 'hare', '--until', '1'],
  [/--start names "fox"/, 'predict', lynxHare, '--start', 'fox=1', '--until', '1'],
  [/--order must be/, 'fit', lynxHare, '--order', '4'],
  [/--range names "fox"/, 'suggest', lynxHare, '--range', 'fox=0:1'],
])('a mistake is one line that names its cause: %s', async (message, ...args) => {
  expect((await refusal(...args)).split('\n')).toEqual([expect.stringMatching(message), '']);
});

it.each([
  ['--terms', 'hare: hare/(K+hare', /^error: In --terms, line 1: .*never closed.*\n {2}hare: .*\n {13}\^/],
  ['--model', "hare' = k*hares", /Did you mean "hare".*hares = \?/],
  [
    '--model',
    "k > 0\nhare' = k*foo(hare)",
    /^error: In your model, line 2: .*\n {2}hare' = k\*foo\(hare\)\n {12}\^{3}\n$/,
  ],
])('a mistake in %s %j is marked in place', async (option, text, message) => {
  expect(await refusal('fit', lynxHare, option, text)).toMatch(message);
});

it('does not ask for another fit when a setting was an input already', async () => {
  const text = await output(
    'fit',
    'tests/fixtures/laws/delay-input-dead-time.csv',
    '--terms',
    'level: level, valve(t-d)',
  );
  expect(text).toContain('To confirm the input of this fit, give --input valve.');
  expect(text).not.toContain('Fit again');
});
