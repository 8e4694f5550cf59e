import { fromBase64 } from '@exodus/bytes/base64.js';
import { InputError, isInputError } from '../../errors.ts';
import { validated } from '../../validate.ts';
import { nameKey } from '../tables/names.ts';
import type { OnReports } from '../tables/read.ts';
import { readOptionsSchema, sourcesSchema } from '../tables/schema.ts';
import { requireSheet, surveySources } from '../tables/sources.ts';
import { inTable } from '../tables/survey.ts';
import type { ArrayFile, ReadOptions, TableReport, TableSource } from '../tables/types.ts';
import type { ArrayFileContents } from './arrays.ts';
import { fromArrays } from './fromArrays.ts';
import { fromLongTable } from './longTable.ts';
import { readMat } from './mat.ts';
import { findMatrix, fromMatrix, type Matrix } from './matrix.ts';
import { readNpz } from './npz.ts';
import { isPositionName, type OnReport } from './raw.ts';
import { tidied } from './tidy.ts';
import type { FieldReading } from './types.ts';

/** Whether the sources are for `readField`: a file of arrays, a matrix, or a table whose positions are named. */
export function holdsField(sources: TableSource[], options: ReadOptions = {}): boolean {
  return (
    Boolean(options.space?.length) ||
    sources.some((source) => 'base64' in source || (!options.columns && matrixIn(source, options)))
  );
}

/** The columns that were taken to label runs, but are named like positions. */
export function likelyPositions([{ columns }]: TableReport[]): string[] {
  return columns.filter(({ name, role }) => role === 'run' && isPositionName(name)).map(({ name }) => name);
}

/** Turns one file into a field. */
export function readField(
  sources: TableSource[],
  options: ReadOptions = {},
  onReports?: OnReports,
): FieldReading {
  validated(sourcesSchema, sources, 'The list of tables');
  validated(readOptionsSchema, options, 'The reading options');
  if (sources.length !== 1) {
    throw new InputError(
      'A field is read from one file. Put coupled fields in one table, or in one .npz or .mat file.',
    );
  }
  if (options.inputs?.length || options.run?.length)
    throw new InputError('A field has no inputs or runs.', 'field-roles');
  requireSheet(sources, options.sheet);
  const [source] = sources;
  let tables: TableReport[] = [];
  const onReport: OnReport = (report) => {
    tables = [report];
    onReports?.(tables);
  };
  const matrix = matrixIn(source, options);
  const [table] = matrix || 'base64' in source ? [] : surveySources(sources, options.sheet);
  const rawField = () => {
    if ('base64' in source)
      return withArrays(source, (arrays) => fromArrays(source.name, arrays, options, onReport));
    if (matrix) return fromMatrix(matrix, options, onReport);
    if (options.space?.length) return fromLongTable(table, options, onReport);
    throw new InputError('Say which columns hold the position.', 'space-columns');
  };
  const reading = inTable(source.name, () => tidied(rawField(), options));
  return { ...reading, tables };
}

function matrixIn(source: TableSource, options: ReadOptions): Matrix | undefined {
  if ('base64' in source) return undefined;
  if ('text' in source) return findMatrix(source, options);
  const matrices = source.sheets
    .filter(({ name }) => options.sheet === undefined || nameKey(name) === nameKey(options.sheet))
    .flatMap(({ text }) => findMatrix({ name: source.name, text }, options) ?? []);
  // Among several, the reader of tables asks which.
  return matrices.length === 1 ? matrices[0] : undefined;
}

/** Throws an InputError for a file of arrays that no option could make readable. */
export function checkArrayFile(file: ArrayFile): void {
  inTable(file.name, () => withArrays(file, () => undefined));
}

/** An array's values are read only when they are used, so damage may show then too. */
function withArrays<Result>(
  { name, base64 }: ArrayFile,
  use: (contents: ArrayFileContents) => Result,
): Result {
  try {
    const bytes = fromBase64(base64);
    const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b;
    return use(isZip || /\.npz$/i.test(name) ? readNpz(bytes) : readMat(bytes));
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError('It is cut off or damaged. Save it again, as .npz or as .mat with the option -v7.');
  }
}
