// Other people's chaotic flows, as a table and in a lab. bench/data/README.md says where the file comes from.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Model } from '../../src/engine/law/model.ts';
import type { Box } from '../../src/engine/numerics/box.ts';
import { evenTimes } from '../../src/engine/numerics/ode.ts';
import { Random } from '../../src/engine/numerics/random.ts';
import type { Kind } from './battery.ts';
import { labOutcomes, tableOutcome } from './outcome.ts';
import { type Table, tableOf } from './tables.ts';

export interface Flow {
  name: string;
  rates: Record<string, string>;
  start: number[];
  period: number;
  box: Box;
  /** Given if the flow is a polynomial. */
  model?: Model;
}

export const flowsIn = (folder: string): Flow[] =>
  JSON.parse(readFileSync(join(folder, 'chaotic-flows.json'), 'utf8'));

const equationsIn = ({ rates }: Flow) =>
  Object.entries(rates)
    .map(([name, rate]) => `${name}' = ${rate}`)
    .join('; ');

/** 1,000 even times over ten periods, with 1% noise. */
export function flowTable(flow: Flow, seed: number): Table {
  return tableOf(
    equationsIn(flow),
    [flow.start],
    evenTimes(1000, (10 * flow.period) / 999),
    0.01,
    new Random(seed, flow.name),
  );
}

export function flowKinds(folder: string): Kind[] {
  return [true, false].flatMap((isPolynomial) => {
    const flows = flowsIn(folder).filter(({ model }) => Boolean(model) === isPolynomial);
    const kind = { group: isPolynomial ? 'Polynomial flows' : 'Other flows', count: flows.length };
    const flowFor = (seed: number) => flows[seed % flows.length];
    const labOf = (flow: Flow) => ({
      equations: equationsIn(flow),
      range: Object.fromEntries(Object.keys(flow.rates).map((name, v) => [name, flow.box[v]])),
    });
    return [
      { ...kind, name: 'From a table', trial: (seed) => [tableOutcome(flowTable(flowFor(seed), seed))] },
      { ...kind, name: 'In a lab', trial: (seed) => labOutcomes({ ...labOf(flowFor(seed)), seed }) },
    ];
  });
}
