// Other people's chaotic flows, as a table and in a lab. bench/data/README.md says where the file comes from.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Model } from '../../src/engine/law/model.ts';
import type { Box } from '../../src/engine/numerics/box.ts';
import { evenTimes } from '../../src/engine/numerics/ode.ts';
import { Random } from '../../src/engine/numerics/random.ts';
import type { Kind } from './battery.ts';
import { labOutcomes, type Outcome, tableOutcome } from './outcome.ts';
import { type Part, seeds, table } from './part.ts';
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

const inTable = (flow: Flow, seed: number) => [tableOutcome(flowTable(flow, seed))];

function inLab(flow: Flow, seed: number): Outcome[] {
  const range = Object.fromEntries(Object.keys(flow.rates).map((name, v) => [name, flow.box[v]]));
  return labOutcomes({ equations: equationsIn(flow), range, seed });
}

export function flowKinds(folder: string): Kind[] {
  return [true, false].flatMap((isPolynomial) => {
    const flows = flowsIn(folder).filter(({ model }) => Boolean(model) === isPolynomial);
    const kind = { group: isPolynomial ? 'Polynomial flows' : 'Other flows', count: flows.length };
    const flowFor = (seed: number) => flows[seed % flows.length];
    return [
      { ...kind, name: 'From a table', trial: (seed) => inTable(flowFor(seed), seed) },
      { ...kind, name: 'In a lab', trial: (seed) => inLab(flowFor(seed), seed) },
    ];
  });
}

/** Each flow that is no polynomial, on several seeds. */
export const otherFlows: Part = ({ repeats, data }) => {
  if (!data) return {};
  const rows = flowsIn(data)
    .filter(({ model }) => !model)
    .map((flow) => [
      flow.name,
      repeats(3),
      ...[inTable, inLab].flatMap((trial) => {
        const outcomes = seeds(repeats(3)).map((seed) => trial(flow, seed).at(-1)!);
        const count = (holds: (outcome: Outcome) => boolean) => outcomes.filter(holds).length;
        return [count(({ exact }) => exact), count(({ right }) => right), count(({ miss }) => miss < 0.05)];
      }),
    ]);
  const headings = ['Table', 'Lab'].flatMap((kind) =>
    ['exact', 'right', 'within 5%'].map((test) => `${kind}: ${test}`),
  );
  return { 'other-flows': table(['Flow', 'Seeds', ...headings], rows) };
};
