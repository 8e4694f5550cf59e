import { type Command, Option } from 'commander';
import { dataSpace } from '../engine/data/space.ts';
import { readTermsText } from '../engine/data/terms.ts';
import type { FitOptions } from '../engine/data/types.ts';
import { EXPORT_FORMATS } from '../engine/report/export/index.ts';
import type { SettingName } from '../engine/settings/schema.ts';
import { oneOf, positive, readValue, type ValueType, wholeFrom } from '../engine/settings/values.ts';
import {
  DATE_ORDERS,
  DECIMAL_MARKS,
  type Reading,
  type ReadOptions,
  type TableSource,
} from '../engine/tables/types.ts';
import type { Work } from '../engine/tables/work.ts';
import { fitOptionsOf, withOptions } from '../engine/tables/workOptions.ts';
import { readWorkTables } from '../engine/tables/workReading.ts';
import { readFiles } from './files.ts';
import { showProgress } from './output.ts';
import { addSettingOptions, givenSettings, type Options } from './settingOptions.ts';

const LIBRARY_SETTINGS: SettingName[] = ['degree', 'constant', 'trig'];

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
      'Tables of measurements: CSV, TSV, columns split by spaces, .xlsx, .mat, .npz, or work saved by the app. "-" is standard input.',
    )
    .option('--time <column>', 'The column of times, if it is not named like t, time, year, day or date.')
    .addOption(
      checkedOption('--dt <x>', 'The time between rows, for a table with no column of times.', positive),
    )
    .option('--from <t>', 'Leaves out the rows before this time, date or time of day.')
    .option('--to <t>', 'Leaves out the rows after this time, date or time of day.')
    .option('--space <x,y>', 'The columns of position, which make a long table a field.', names)
    .option('--sheet <name>', 'The sheet of a workbook. The default is the one that holds a table.')
    .option(
      '--run <column>',
      'A column that labels runs, if it is not found by itself. It may be repeated.',
      (name, earlier: string[] = []) => [...earlier, name],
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
    .option('--terms <text>', 'The terms that each equation may use, like "x: x, x*y; s: s/(K+s)".')
    .option('--map', "Finds equations for the next row's values, and not for rates.")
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
    'Prints only the model, in this format.',
    oneOf(Object.keys(EXPORT_FORMATS)),
  ).conflicts('json');

/** The files, and the reading options that were given. Saved work among them brings its own, which those override. */
export interface Loaded {
  tables: TableSource[];
  given: ReadOptions;
  saved?: Work;
}

export async function loadFiles(paths: string[], options: Options): Promise<Loaded> {
  showProgress('Reading');
  const { time, run, columns, input: inputs, space, decimal, dates, dt, from, to, sheet } = options;
  const given = defined({ time, run, columns, inputs, space, decimal, dates, dt, from, to, sheet });
  return { ...(await readFiles(paths)), given };
}

export function libraryOptions(options: Options): Partial<FitOptions> {
  return defined({ ...givenSettings(options, LIBRARY_SETTINGS), order: options.order, map: options.map });
}

export async function loadData(paths: string[], options: Options) {
  return readData(await loadFiles(paths, options), options);
}

export function readData(
  { tables, given, saved }: Loaded,
  options: Options,
): { reading: Reading; fitOptions: Partial<FitOptions>; saved?: Work } {
  const reading = readWorkTables({ tables, read: saved?.read ?? {} }, given);
  const library = libraryOptions(options);
  const fitOptions: Partial<FitOptions> = saved
    ? fitOptionsOf(withOptions(saved, library), reading.dataset)
    : library;
  if (typeof options.terms === 'string') {
    fitOptions.terms = readTermsText(options.terms, dataSpace(reading.dataset, fitOptions));
  }
  return { reading, fitOptions, saved };
}

function defined(values: Options): Options {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

export function showFitProgress(share: number, stage: string): void {
  showProgress(`${stage}: ${Math.round(100 * share)}%`);
}
