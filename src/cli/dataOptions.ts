import { createReadStream, readFileSync, statSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { dataSpace } from '../engine/data/space.ts';
import type { FitOptions } from '../engine/data/types.ts';
import { InputError } from '../engine/errors.ts';
import { EXPORT_FORMATS } from '../engine/report/export/index.ts';
import type { SettingName } from '../engine/settings/schema.ts';
import { oneOf, readValue, type ValueType, wholeFrom } from '../engine/settings/values.ts';
import { readTables } from '../engine/tables/read.ts';
import { checkTableBytes, decodeTable } from '../engine/tables/text.ts';
import {
  DATE_ORDERS,
  DECIMAL_MARKS,
  type Reading,
  type ReadOptions,
  type TableText,
} from '../engine/tables/types.ts';
import { showProgress } from './output.ts';
import { addSettingOptions, givenSettings, type Options } from './settingOptions.ts';
import { readTermsText } from './termsText.ts';

const LIBRARY_SETTINGS: SettingName[] = ['degree', 'constant', 'trig'];
const STANDARD_INPUT = '-';
const FILE_ERRORS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
};

export function checkedOption<Value>(flags: string, help: string, type: ValueType<Value>): Option {
  return new Option(flags, help).argParser((text) => readValue(flags.split(' ')[0], type, text));
}

/** The arguments and options that `fit` and `suggest` share. */
export function addDataOptions(command: Command): Command {
  const names = (text: string, earlier: string[] = []) => [
    ...earlier,
    ...text.split(',').map((name) => name.trim()),
  ];
  return addSettingOptions(command, LIBRARY_SETTINGS)
    .argument(
      '<file...>',
      'Tables of measurements: CSV, TSV or columns split by spaces. "-" is standard input.',
    )
    .option('--time <column>', 'The column of times, if it is not named like t, time, year, day or date.')
    .option(
      '--run <column>',
      'The column that separates runs, if it is not named like run, segment or trial.',
    )
    .option(
      '--columns <a,b>',
      'The columns that get an equation. The default is every other column of numbers.',
      names,
    )
    .option(
      '--input <column>',
      'A column that drives the system and gets no equation. It may be repeated.',
      names,
    )
    .addOption(checkedOption('--order <1|2>', "With 2, finds x'' from x and x'.", wholeFrom(1, 2)))
    .option('--terms <text>', 'The terms that each equation may use, like "x: x, x*y; y: y, x*y".')
    .addOption(
      checkedOption(
        '--decimal <point|comma>',
        'The decimal mark, if numbers like 1,234 leave it open.',
        oneOf(DECIMAL_MARKS),
      ),
    )
    .addOption(
      checkedOption(
        '--dates <day-first|month-first>',
        'The order in dates like 03/04/2020.',
        oneOf(DATE_ORDERS),
      ),
    )
    .option('--json', 'Prints one JSON value, and nothing else.');
}

export const exportOption = () =>
  checkedOption(
    `--export <${Object.keys(EXPORT_FORMATS).join('|')}>`,
    'Prints only the model, in this format and at full precision.',
    oneOf(Object.keys(EXPORT_FORMATS)),
  ).conflicts('json');

export async function loadData(
  paths: string[],
  options: Options,
): Promise<{ reading: Reading; fitOptions: Partial<FitOptions> }> {
  let bytes = 0;
  for (const path of paths.filter((path) => path !== STANDARD_INPUT)) {
    bytes += await withFile(path, () => statSync(path).size);
  }
  checkTableBytes(bytes);
  showProgress('Reading');
  const tables: TableText[] = [];
  for (const path of paths) tables.push(await withFile(path, () => readTable(path)));
  const { time, run, columns, input: inputs, decimal, dates } = options;
  const reading = readTables(tables, { time, run, columns, inputs, decimal, dates } as ReadOptions);

  const fitOptions = {
    ...givenSettings(options, LIBRARY_SETTINGS),
    order: options.order,
  } as Partial<FitOptions>;
  if (typeof options.terms === 'string') {
    fitOptions.terms = readTermsText(options.terms, dataSpace(reading.dataset, fitOptions));
  }
  return { reading, fitOptions };
}

export function showFitProgress(share: number, stage: string): void {
  showProgress(`${stage}: ${Math.round(100 * share)}%`);
}

async function readTable(path: string): Promise<TableText> {
  if (path !== STANDARD_INPUT && statSync(path).isFile()) return decodeTable(path, readFileSync(path));
  // A pipe has no size to check beforehand, so the limit is kept while reading.
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of path === STANDARD_INPUT ? process.stdin : createReadStream(path)) {
    checkTableBytes((bytes += chunk.length));
    chunks.push(chunk);
  }
  return decodeTable(path === STANDARD_INPUT ? 'standard input' : path, Buffer.concat(chunks));
}

async function withFile<Result>(path: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code ? new InputError(`Cannot read ${path}: ${FILE_ERRORS[code] ?? code}.`) : error;
  }
}
