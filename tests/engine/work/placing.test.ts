import { describe, expect, it } from 'vitest';
import { placeTables } from '../../../src/engine/savedWork/placing.ts';
import { readWorkTables } from '../../../src/engine/savedWork/reading.ts';
import { withRole } from '../../../src/ui/data/roles.ts';
import { count, joined } from '../tables/reading.ts';

const decay = (start, length = 20) => count(length, (t) => [t, Math.round(start * 0.8 ** t)]);
const table = (name, rows, header = ['t', 'x']) => ({ name, text: joined([header, ...rows]) });
const first = table('a.csv', decay(1000));

describe('a table that is added to open work', () => {
  const place = (added, open = first) => placeTables({ tables: [open], read: { time: 't' } }, [added]);

  it.each([
    ['same', 'under another name', { ...first, name: 'b.csv' }],
    ['replaced', 'with one cell corrected', table('a.csv', decay(1000).with(3, [3, 500]))],
    [
      'replaced',
      'grown, and saved another way',
      table(
        'b.csv',
        decay(1000, 30).map(([t, x]) => [t.toFixed(1), x]),
        ['t (s)', 'X'],
      ),
    ],
    ['replaced', 'cut short', table('a.csv', decay(1000, 8))],
    ['joined', 'with the same name but other rows', table('a.csv', decay(700))],
    ['joined', 'whose time is spelled otherwise', table('b.csv', decay(700), ['Time (s)', 'x'])],
    ['joined', 'with no header', { name: 'b', text: joined(decay(700)) }],
  ])('is %s, %s', (kind, _, added) => expect(place(added).fates).toMatchObject([{ kind }]));

  it('is no copy of a run that only comes to the same rest', () => {
    expect(place(table('a.csv', decay(20, 200)), table('a.csv', decay(50, 200))).fates).toEqual([
      { kind: 'joined' },
    ]);
  });

  it('replaces a namesake that could not be read', () => {
    expect(
      place(
        first,
        table('a.csv', [
          [0, 1],
          [1, 'about 2'],
          [2, 4],
        ]),
      ).fates,
    ).toMatchObject([{ kind: 'replaced' }]);
  });

  it('stays apart if it lacks a variable or cannot be read with the rest', () => {
    expect(place(table('b.csv', decay(700), ['t', 'y']))).toMatchObject({ isRelated: false });
    expect(place(table('b.csv', decay(700).with(2, [2, '3 kg'])))).toEqual({
      apart: expect.stringContaining('Row 4'),
      isRelated: true,
    });
  });
});

describe('the choices made for a piece of work', () => {
  const tables = [
    table(
      'a.csv',
      count(6, (t) => [t, 9 - t, t * t]),
      ['t', 'x', 'y'],
    ),
  ];
  /** The roles that are on show after each change in turn, even where reading then fails. */
  function rolesAfter(read, ...changes) {
    let columns;
    for (const change of [...changes, undefined]) {
      try {
        readWorkTables({ tables, read }, {}, ([report]) => ({ columns } = report));
      } catch (error) {
        expect(error.message).toContain('--time');
      }
      if (change) read = withRole(read, columns, ...change);
    }
    return columns.map(({ role }) => role);
  }

  it('pass over a column that went with its table', () => {
    expect(rolesAfter({ run: 'trial', columns: ['x', 'z'] })).toEqual(['time', 'variable', 'ignored']);
  });

  it('let time be ignored', () => {
    expect(rolesAfter({}, ['t', 'ignored'])).toEqual(['ignored', 'variable', 'variable']);
  });

  it.each([{}, { columns: ['x', 'y'] }])('give back a variable that was taken for time, from %j', (read) => {
    expect(rolesAfter(read, ['x', 'time'], ['t', 'time'])).toEqual(['time', 'variable', 'variable']);
  });
});
