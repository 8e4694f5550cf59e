import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { mistake } from '../errors.ts';
import { fitData, openTable, readTables } from '../../../src/engine/index.ts';

const near = (value, share) => ({ asymmetricMatch: (found) => Math.abs(found / value - 1) < share });
const decay = { x: near(-0.5, 0.02) };
const open = (name) => openTable(name, readFileSync(`tests/fixtures/reading/${name}`));

it.each([
  { file: 'row-numbers.csv', rows: [40], model: { x: decay } },
  {
    file: 'subjects.csv',
    rows: [12, 12, 12],
    model: { size: { size: near(0.3, 0.05), 'size^2': near(-0.006, 0.05) } },
  },
  { file: 'side-by-side.csv', rows: [30, 30], model: { Potential: { Potential: decay.x } } },
  {
    file: 'replicates.csv',
    rows: [33],
    model: { cells: { cells: near(0.9, 0.1), 'cells^2': near(-0.00225, 0.1) } },
  },
  { file: 'ditto-marks.csv', rows: [40], model: { x: decay } },
  { file: 'quoted-comment.csv', rows: [40], model: { x: decay } },
  { file: 'no-time-column.csv', read: { dt: 0.25 }, rows: [40], model: { x: decay } },
  {
    file: 'excel-on-windows.csv',
    rows: [40],
    model: { Temperature: { 1: near(10, 0.02), Temperature: decay.x } },
  },
  {
    file: 'rounded-times.txt',
    fit: { order: 2 },
    rows: [301],
    model: { x: { "x'": 1 }, "x'": { x: near(-6.7, 0.01), "x'": near(-0.02, 0.2) } },
  },
])('$file gives the law that it was simulated from', async ({ file, read, fit, rows, model }) => {
  const { dataset } = readTables([await open(file)], read);
  expect(dataset.runs.map(({ times }) => times.length)).toEqual(rows);
  expect(fitData(dataset, fit).model).toEqual(model);
});

it('keeps three replicates at each time', async () => {
  const { dataset } = readTables([await open('replicates.csv')]);
  expect([...dataset.runs[0].times]).toEqual(Array.from({ length: 33 }, (_, i) => Math.floor(i / 3)));
});

it('asks for the time between rows where there are no times', async () => {
  const table = await open('no-time-column.csv');
  expect(() => readTables([table])).toThrow(mistake('row-spacing', 'Give the time between rows'));
});
