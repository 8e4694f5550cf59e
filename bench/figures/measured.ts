// Real measurements. The files are no part of the project, so without their folder the figures stay as they are.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SAMPLES } from '../../src/engine/fit/samples.ts';
import { fitInFull } from '../../src/engine/fit/table.ts';
import type { TableText } from '../../src/engine/io/tables/types.ts';
import { integrate } from '../../src/engine/numerics/ode.ts';
import { rms } from '../../src/engine/numerics/statistics.ts';
import { simulationOf } from '../../src/engine/report/export/simulation.ts';
import { engine } from '../engine.ts';
import { type Part, table } from './part.ts';

const fileIn = (folder: string, name: string): TableText => ({
  name,
  text: readFileSync(join(folder, name), 'utf8'),
});

export const drivenTable = (folder: string, name: string) =>
  engine.readTables([fileIn(folder, name)], { inputs: ['u'] }).dataset;

function fitted(source: TableText) {
  const { model, verdict } = engine.fitData(engine.readTables([source]).dataset);
  const equations = engine.printModel(model).map((line) => `\`${line}\``);
  return [`\`${source.name}\``, equations.join('<br>'), `\`${verdict}\``];
}

const TANKS = "x' = -k1*sqrt(x) + k4*u; y' = k1*sqrt(x) - k3*sqrt(y); k1 > 0; k3 > 0; k4 > 0";

/** Fits one record, and simulates the other from its first reading, with the hidden tank as it was fitted to begin. */
function tanks(folder: string) {
  const fit = fitInFull(drivenTable(folder, 'tanks-fit.csv'), { model: TANKS }, {});
  const { parameters, verdict } = fit.result;
  const [k1, k3, k4] = ['k1', 'k3', 'k4'].map((name) => parameters[name].value);
  const [hidden] = simulationOf(fit).start;
  const [{ times, columns }] = drivenTable(folder, 'tanks-test.csv').runs;
  const [level, pump] = columns;
  const outflow = (height: number) => Math.sqrt(Math.max(0, height));
  const { states } = integrate(
    ([x, y], rate, time) => {
      rate[0] = k4 * pump[Math.floor((time - times[0]) / (times[1] - times[0]))] - k1 * outflow(x);
      rate[1] = k1 * outflow(x) - k3 * outflow(y);
    },
    [hidden, level[0]],
    times,
    { tolerance: 1e-6 },
  );
  const error = rms(level.map((value, k) => value - states[2 * k + 1]));
  return [
    '`tanks-fit.csv`, typed',
    `Simulates \`tanks-test.csv\` to ${error.toFixed(3)} V`,
    `\`${verdict}\``,
  ];
}

export const measured: Part = ({ data }) => {
  if (!data) return {};
  const rows = [fitted(SAMPLES['lynx-hare'].table()), fitted(fileIn(data, 'pendulum.csv')), tanks(data)];
  return { measured: table(['Table', 'Found', 'Verdict'], rows) };
};
