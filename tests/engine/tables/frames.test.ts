// Simulated tables in the shapes of R's classic data sets, as R, pandas and lab loggers write them.
import { describe, expect, it } from 'vitest';
import { mistake } from '../errors.ts';
import { count, joined, notes, plain, read, readAll, values } from './reading.ts';

const size = (subject, time) => Number((subject + (50 + subject) * (1 - Math.exp(-time / 9))).toFixed(3));
/** For each subject, the rows that `row` makes at its times. */
const study = (subjects, timesOf, row) =>
  subjects.flatMap((s) => timesOf(s).map((time) => row(s, time, size(s, time))));
const quote = (cell) => (typeof cell === 'string' ? `"${cell}"` : cell);

const WRITERS = {
  'write.csv': (header, rows) =>
    joined([['', ...header], ...rows.map((row, i) => [String(i + 1), ...row])].map((row) => row.map(quote))),
  Rdatasets: (header, rows) =>
    joined([['rownames', ...header], ...rows.map((row, i) => [1 + ((i * 14) % 83), ...row])]),
  'write.table': (header, rows) =>
    joined(
      [header, ...rows.map((row, i) => [String(i + 1), ...row])].map((row) => row.map(quote)),
      ' ',
    ),
  'pandas, saved twice': (header, rows) =>
    joined([['', 'Unnamed: 0', ...header], ...rows.map((row, i) => [i, i + 7, ...row])]),
  'R, saved twice': (header, rows) =>
    joined([['', 'X', ...header], ...rows.map((row, i) => [i + 1, i + 1, ...row])]),
  'no index': (header, rows) => joined([header, ...rows]),
};

const ages = () => [3, 5, 10, 15, 20, 25];
const FRAMES = {
  Orange: {
    header: ['Tree', 'age', 'girth'],
    timesOf: ages,
    row: (s, t, x) => [String(s), t, x],
    name: 'Tree 2',
  },
  Loblolly: {
    header: ['girth', 'age', 'Seed'],
    timesOf: ages,
    row: (s, t, x) => [x, t, 300 + s],
    name: 'Seed 302',
  },
  Theoph: {
    header: ['Subject', 'Wt', 'Dose', 'Time', 'girth'],
    timesOf: (s) => [0, 0.25, 0.5, 1, 2, 4, 8, 24].map((t) => t + (t && s / 64)),
    row: (s, t, x) => [s, 70.5 + s, s < 3 ? 4.02 : 5.5, t, x],
    name: 'Subject 2',
  },
  ChickWeight: {
    header: ['girth', 'Time', 'Chick', 'Diet'],
    timesOf: (s) => (s === 3 ? [0, 2] : [0, 2, 4, 6, 8, 9]),
    row: (s, t, x) => [x, t, s, s < 3 ? 1 : 2],
    name: 'Chick 2',
  },
};

describe.each(Object.entries(FRAMES))('a table like %s', (_, { header, timesOf, row, name }) => {
  const subjects = [1, 2, 3, 4];
  const runs = subjects.map((s) => [timesOf(s), timesOf(s).map((time) => size(s, time))]);
  const rows = study(subjects, timesOf, row);

  it.each(Object.entries(WRITERS))('from %s has a run for each subject', (_, write) => {
    const reading = read(write(header, rows));
    expect([reading.dataset.variables, plain(reading), reading.runNames[1]]).toEqual([['girth'], runs, name]);
  });

  it('sorted by time is the same', () => {
    const time = header.findIndex((heading) => /age|time/i.test(heading));
    expect(values(joined([header, ...rows.toSorted((a, b) => a[time] - b[time])]))).toEqual(runs);
  });
});

it.each(Object.entries(WRITERS))('reads one series from %s, and asks where there is no time', (_, write) => {
  const times = [1, 2, 3, 4, 5, 7];
  const sizes = times.map((time) => size(1, time));
  expect(
    values(
      write(
        ['Time', 'demand'],
        times.map((time, i) => [time, sizes[i]]),
      ),
    ),
  ).toEqual([[times, sizes]]);
  expect(() =>
    read(
      write(
        ['level'],
        sizes.map((x) => [x]),
      ),
    ),
  ).toThrow('the time between rows');
});

it("takes a data frame's index as time only if it is no count", () => {
  expect(values(',x\n0.0,5\n0.25,3\n0.75,4')[0][0]).toEqual([0, 0.25, 0.75]);
  expect(() => read(',x\n0,5\n2,3\n4,4\n6,1')).toThrow(mistake('time-column'));
});

it.each([
  ['numbered columns', ',0,1\n0,0.5,5\n1,1,3\n2,2,4', [0.5, 1, 2]],
  [
    'time differences',
    ',t,x\n0,0 days 00:00:10,5\n1,0 days 00:01:00,3\n2,1 days 00:00:00,4',
    [10, 60, 86_400],
  ],
  ['a logger\'s "#"', '"#","Time","x","Event"\n1,0,5,\n2,10,3,\n3,20,4,Stop', [0, 10, 20]],
])('reads a table with %s', (_, text, times) => expect(values(text)).toEqual([[times, [5, 3, 4]]]));

it('keeps a variable that counts only now and then, or has one value', () => {
  const rows = count(9, (t) => [t, size(1, t), t % 3, t ? '' : 0]);
  expect(read(joined([['t', 'S', 'I', 'R'], ...rows])).dataset.variables).toEqual(['S', 'I', 'R']);
});

describe('labels', () => {
  const design = (order) =>
    count(24, (i) => order(i)).map(([time, treatment, flask]) => [
      time,
      ['warm', 'cold'][treatment],
      flask + 1,
      size(2 * treatment + flask, time),
    ]);
  const byTime = design((i) => [i >> 2, (i >> 1) % 2, i % 2]);

  it('may take two columns', () => {
    const { runNames, dataset } = read(joined([['day', 'bath', 'flask', 'od'], ...byTime]));
    expect([dataset.variables, runNames]).toEqual([
      ['od'],
      ['bath warm, flask 1', 'bath warm, flask 2', 'bath cold, flask 1', 'bath cold, flask 2'],
    ]);
  });

  it('may leave replicates within each treatment', () => {
    const runs = values(joined([['day', 'bath', 'od'], ...byTime.map((row) => row.toSpliced(2, 1))]));
    expect(runs.map(([times]) => times)).toEqual(count(2, () => count(12, (i) => i >> 1)));
  });

  it('may be spelled otherwise in a row or two, but not at the same time', () => {
    const rows = count(16, (i) => [i >> 1, ['Ann', 'Bob'][i % 2], size(i % 2, i >> 1)]);
    const runsOf = (list) => values(joined([['t', 'who', 'x'], ...list]));
    expect(runsOf(rows.with(4, rows[4].with(1, 'ann.')))).toEqual(runsOf(rows));
    expect(runsOf(rows.map((row, i) => row.with(1, ['Aa', 'AA'][i % 2])))).toEqual(runsOf(rows));
  });

  it('are not remarks, nor an input that switches', () => {
    const rows = count(60, (i) => [i % 10, size(i, i % 10), (i * i) % 7 > 1 ? 1 : 0, i % 4 ? 'ok' : 'late']);
    const { dataset } = read(joined([['t', 'x', 'valve', 'note'], ...rows]));
    expect([dataset.variables, dataset.runs.length]).toEqual([['x', 'valve'], 6]);
  });
});

describe('a column that is constant in each run', () => {
  const table = (dose, y) =>
    joined([['t', 'x', 'dose', 'y'], ...count(4, (t) => [t, size(dose, t), dose, y(t)])]);

  it('is no variable, unless it is asked for or changes in another table', () => {
    const tables = [table(1, () => 0), table(2, (t) => t * t)];
    expect(readAll(tables).dataset.variables).toEqual(['x', 'y']);
    expect(notes(tables[1])).toContain('Constant in each run, so not used as variables: "dose"');
    expect(readAll(tables, { inputs: ['dose'] }).dataset.inputs).toEqual(['dose']);
  });

  it('is not one that is absent from a table', () => {
    const runs = plain(readAll([table(1, () => 'NA'), table(2, (t) => t * t)]));
    expect(runs.map((run) => run[2])).toEqual([
      [NaN, NaN, NaN, NaN],
      [0, 1, 4, 9],
    ]);
  });
});

describe('runs side by side', () => {
  const body = '\n0,5,0,8\n1,4,2,6\n2,2,4,3\n3,1,,';
  const RUNS = [
    [
      [0, 1, 2, 3],
      [5, 4, 2, 1],
    ],
    [
      [0, 2, 4],
      [8, 6, 3],
    ],
  ];

  it.each([
    ['Run 1: Time (s),Run 1: x (V),Latest: Time (s),Latest: x (V)', 'run Latest'],
    ['"Data Set 1:Time(s)","Data Set 1:x(m)","Data Set 2:Time(s)","Data Set 2:x(m)"', 'run Data Set 2'],
    ['Time (s) Run #1,x (m) Run #1,Time (s) Run #2,x (m) Run #2', 'Run #2'],
    ['Run #1,Run #1,Run #3,Run #3\nTime (s),x (m),Time (s),x (m)', 'Run #3'],
    ['warm,,cold,\nt,x,t,x', 'run cold'],
    ['t,x,t,x', 'run 2'],
    ['t,x,t.1,x.1', 'run 2'],
    ['t...1,x...2,t...3,x...4', 'run 2'],
    ['t1,x1,t2,x2', 'run 2'],
    ['time_A,x_A,time_B,x_B', 'run B'],
  ])('are read under %j', (header, name) => {
    const reading = read(header + body);
    expect([reading.dataset.variables, plain(reading), reading.runNames[1]]).toEqual([['x'], RUNS, name]);
  });

  it.each(['t,Run 1: x,Run 2: x', 't,rep1,rep2', 't,x (V) trial 1,x (V) trial 2', ',Run 1,Run 2\nt,x,x'])(
    'may share their times under %j',
    (header) => {
      expect(values(`${header}\n0,5,8\n1,4,6\n2,2,3`)).toEqual([
        [
          [0, 1, 2],
          [5, 4, 2],
        ],
        [
          [0, 1, 2],
          [8, 6, 3],
        ],
      ]);
    },
  );

  it('are one run if each block holds other variables', () => {
    expect(values(`t,x,t,y${body}`)).toEqual([
      [
        [0, 1, 2, 3, 4],
        [5, 4, 2, 1, NaN],
        [8, NaN, 6, NaN, 3],
      ],
    ]);
  });

  it('must agree in their units', () => {
    expect(() => read(`t (s),x,t (min),x${body}`)).toThrow('same units in every run');
  });
});
