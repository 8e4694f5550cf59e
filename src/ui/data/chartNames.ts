import { valueUnder } from '../../engine/byName.ts';
import type { NoiseKind } from '../../engine/dataset/types.ts';
import { hiddenOf } from '../../engine/law/typed/read.ts';
import { titleIn, withUnit } from '../../engine/io/tables/names.ts';
import type { Fitted, ReadSummary } from '../../worker/data.worker.ts';

/** The words on the charts. */
export interface ChartNames {
  /** The columns that were fitted. */
  variables: string[];
  /** The same with their units. */
  titles: string[];
  /** The kind of noise in each, unless it is even. */
  kinds: (NoiseKind | undefined)[];
  /** What the model calls each of those, and then its other variables. A name's place gives its colour in every chart. */
  rows: string[];
  /** Of the columns, and of the model's variables. */
  units: Record<string, string>;
  time: string;
  runs: string[];
}

export function chartNamesOf(result: Fitted, reading: ReadSummary): ChartNames {
  const { explained, space, typed, noiseKinds = {} } = result;
  const units = result.units?.variables ?? {};
  const { columns, timeUnit } = reading.tables[0];
  const time = columns.find(({ role }) => role === 'time');
  // A typed model may leave columns out, and may measure one that the table has as an input.
  const variables = [...reading.variables, ...reading.inputs].filter((name) =>
    Object.hasOwn(explained, name),
  );
  const drawn = [
    ...(typed?.columns.map(({ name, measures }) => (measures.kind === 'name' ? measures.name : name)) ??
      variables),
    ...hiddenOf(typed),
  ];
  return {
    variables,
    titles: variables.map((name) => titleIn(units, name)),
    kinds: variables.map((name) => valueUnder(noiseKinds, name)),
    rows: [...drawn, ...space.variables.filter((name) => !drawn.includes(name))],
    units,
    time: timeUnit || !time ? withUnit('time', timeUnit) : withUnit(time.name, time.unit),
    runs: reading.runNames,
  };
}
