// Real measurements.
import type { TableText } from '../../src/engine/io/tables/types.ts';
import { SAMPLES } from '../../src/engine/io/tables/samples.ts';
import { engine } from '../engine.ts';
import { type Part, table } from './part.ts';
import { dataFile } from './tables.ts';

function fitted(source: TableText, degree?: number) {
  const { model, verdict } = engine.fitData(engine.readTables([source]).dataset, { degree });
  const equations = engine.printModel(model).map((line) => `\`${line}\``);
  return [
    `\`${source.name}${degree ? ` --degree ${degree}` : ''}\``,
    equations.join('<br>'),
    `\`${verdict}\``,
  ];
}

export const measured: Part = () => {
  const pelts = SAMPLES['lynx-hare'].table();
  const rows = [fitted(pelts), fitted(pelts, 2), fitted(dataFile('pendulum.csv'))];
  return { measured: table(['`sindy fit`', 'Found', 'Verdict'], rows) };
};
