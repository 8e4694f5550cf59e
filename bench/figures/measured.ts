// Real measurements. The files are no part of the project, so without their folder the figures stay as they are.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Dataset } from '../../src/engine/dataset/types.ts';
import { SAMPLES } from '../../src/engine/fit/samples.ts';
import { fitInFull, type FullFit } from '../../src/engine/fit/table.ts';
import type { ReadOptions, TableText } from '../../src/engine/io/tables/types.ts';
import { testOn } from '../../src/engine/predict/test.ts';
import type { FitOptions } from '../../src/engine/report/types.ts';
import { engine } from '../engine.ts';
import { type Part, table } from './part.ts';

export const fileIn = (folder: string, name: string): TableText => ({
  name,
  text: readFileSync(join(folder, name), 'utf8'),
});

export const drivenTable = (folder: string, name: string) =>
  engine.readTables([fileIn(folder, name)], { inputs: ['u'] }).dataset;

const TANKS = "x' = -k1*sqrt(x) + k4*u; y' = k1*sqrt(x) - k3*sqrt(y); k1 > 0; k3 > 0; k4 > 0";

/** What spills from the upper tank partly falls into the lower one, whose sensor ends at 10 V. */
const OVERFLOWING =
  "x' = k4*u - k1*sqrt(x) - 0.2*max(x - top, 0); z' = k1*sqrt(x) + 0.2*share*max(x - top, 0) - k3*sqrt(z) - 0.2*max(z - 10, 0); " +
  'y = min(z, 10); k1 > 0; k3 > 0; k4 > 0; 0 < share < 1; top > 0';

const testError = (fitted: FullFit, dataset: Dataset) =>
  testOn(fitted, { name: 'test', dataset }).tested.rmse.y!;

export const measured: Part = ({ data }) => {
  if (!data) return {};
  const fit = (source: TableText, read: ReadOptions = {}, options: Partial<FitOptions> = {}) =>
    fitInFull(engine.readTables([source], read).dataset, options, {});
  const row = (name: string, { result: { model, verdict, explained } }: FullFit, test = '') => [
    name,
    engine
      .printModel(model)
      .map((line) => `\`${line}\``)
      .join('<br>'),
    `\`${verdict}\``,
    `${(100 * Math.min(...Object.values(explained))).toFixed(1)}%`,
    test,
  ];
  const driven = (name: string, options?: Partial<FitOptions>) =>
    fit(fileIn(data, name), { inputs: ['u'] }, options);
  const tanks = (label: string, model?: string) => {
    const fitted = driven('tanks-fit.csv', { model });
    return row(
      `\`tanks-fit.csv\`, ${label}`,
      fitted,
      `${testError(fitted, drivenTable(data, 'tanks-test.csv')).toFixed(3)} V`,
    );
  };
  const plainTanks = driven('tanks-fit.csv');
  const silverbox = driven('silverbox-fit.csv', { order: 2 });
  const rows = [
    row('`lynx-hare.csv`', fit(SAMPLES['lynx-hare'].table())),
    row('`pendulum.csv`', fit(fileIn(data, 'pendulum.csv'))),
    row(
      '`air-track.txt`, order 2',
      fit(fileIn(data, 'air-track.txt'), { time: 'x2', columns: ['x3'] }, { order: 2 }),
    ),
    row(
      '`silverbox-fit.csv`, order 2',
      silverbox,
      `${(1000 * testError(silverbox, drivenTable(data, 'silverbox-test.csv'))).toFixed(2)} mV`,
    ),
    row(
      '`tanks-fit.csv`',
      plainTanks,
      `${testError(plainTanks, drivenTable(data, 'tanks-test.csv')).toFixed(3)} V`,
    ),
    tanks('as advised', plainTanks.result.advice!.model),
    tanks('typed', TANKS),
    tanks('typed with overflow', OVERFLOWING),
  ];
  return { measured: table(['Table', 'Found', 'Verdict', 'Reproduces', 'Error on the test record'], rows) };
};
