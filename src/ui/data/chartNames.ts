import { hiddenOf } from '../../engine/law/typed/read.ts';
import { withUnit } from '../../engine/io/tables/names.ts';
import type { Fitted, ReadSummary } from '../../worker/data.worker.ts';

/** The words on the charts. */
export interface ChartNames {
  /** The columns that were fitted. */
  variables: string[];
  /** The same with their units. */
  titles: string[];
  /** What the model calls each of those, and then its other variables. A name's place gives its colour in every chart. */
  rows: string[];
  time: string;
  runs: string[];
}

export function chartNamesOf({ explained, space, typed }: Fitted, reading: ReadSummary): ChartNames {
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
    titles: variables.map((name) => withUnit(name, columns.find((column) => column.name === name)?.unit)),
    rows: [...drawn, ...space.variables.filter((name) => !drawn.includes(name))],
    time: timeUnit || !time ? withUnit('time', timeUnit) : withUnit(time.name, time.unit),
    runs: reading.runNames,
  };
}
