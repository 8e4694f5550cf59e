// Tables that are read as the fitted ones were, but are only simulated.
import { attempt } from '../errors.ts';
import type { Reading, ReadOptions, TableSource } from '../io/tables/types.ts';
import type { DataRecord } from '../report/types.ts';
import { readWorkTables } from './reading.ts';
import { fittedAmong, type Work } from './work.ts';

/** A table needs one variable to be read, and a plan of inputs or doses has none. */
const STAND_IN = 'no_variable';

/** The reading is that of the work. A record may lack some of its variables, and is used whole, whatever times are fitted. */
export function readRecord(
  source: TableSource,
  { tables, read }: Pick<Work, 'tables' | 'read'>,
  { dataset: { variables, inputs }, tables: [{ columns }] }: Reading,
): DataRecord {
  const [like] = fittedAmong(tables);
  const doses = Object.fromEntries(
    columns.flatMap(({ role, of, name }) => (role === 'dose' && of ? [[of, name]] : [])),
  );
  const options = { ...read, from: undefined, to: undefined, columns: variables, inputs, dose: doses };
  const readWith = (given?: ReadOptions) =>
    readWorkTables({ tables: [{ ...source, use: undefined }], read: options }, given, { like }).dataset;
  const whole = attempt(readWith);
  const plan =
    typeof whole === 'string' &&
    attempt(() => readWith({ define: [`${STAND_IN} = 0*t`], columns: [STAND_IN] }));
  return { name: source.name, dataset: [whole, plan].find((each) => typeof each === 'object') ?? readWith() };
}
