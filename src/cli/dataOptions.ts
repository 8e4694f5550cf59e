import { type Command, Option } from 'commander';
import { readModel, type TypedModel } from '../engine/data/model/read.ts';
import { dataSpace } from '../engine/data/space.ts';
import { matchName, readTermsText } from '../engine/data/terms.ts';
import type { FitOptions } from '../engine/data/types.ts';
import { InputError, quoted } from '../engine/errors.ts';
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
import type { Work } from '../engine/work/work.ts';
import { ensembleOptionsOf, fitOptionsOf, withOptions } from '../engine/work/options.ts';
import { readWorkTables } from '../engine/work/reading.ts';
import { readFiles } from './files.ts';
import { readTyped } from './mistakes.ts';
import { showProgress } from './output.ts';
import { addSettingOptions, givenSettings, type Options } from './settingOptions.ts';

const LIBRARY_SETTINGS: SettingName[] = ['automatic', 'degree', 'constant', 'trig'];

export function checkedOption<Value>(flags: string, help: string, type: ValueType<Value>): Option {
  return new Option(flags, help).argParser((text) => readValue(flags.split(' ')[0], type, text));
}

/** The arguments and options that `fit`, `suggest` and `predict` share. */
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
      new Option('--model <text>', `A model of your own, like "x' = v; v' = -k*x + ?; k > 0".`).conflicts([
        'order',
        'map',
        'terms',
      ]),
    )
    .option(
      '--per-run <name>',
      'A constant of the model that takes its own value in each run. It may be repeated.',
      names,
    )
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
    'Prints only the model or prediction, in this format.',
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

export interface Data {
  reading: Reading;
  fitOptions: Partial<FitOptions>;
  saved?: Work;
  /** The model of the user's own, if there is one. */
  typed?: TypedModel;
  variables: string[];
  /** The variables and then the inputs. */
  symbols: string[];
}

export function readData({ tables, given, saved }: Loaded, options: Options): Data {
  const reading = readWorkTables({ tables, read: saved?.read ?? {} }, given);
  const { dataset } = reading;
  const asked = { ...libraryOptions(options), ...defined({ model: options.model, perRun: options.perRun }) };
  const replacesModel =
    options.method === 'e-sindy' || (options.terms ?? options.order ?? options.map) !== undefined;
  const work =
    saved &&
    withOptions(replacesModel ? { ...saved, model: undefined } : saved, {
      ...asked,
      ...(options.terms !== undefined && { terms: {} }),
    });
  const optionsOf = options.method === 'e-sindy' ? ensembleOptionsOf : fitOptionsOf;
  const fitOptions: Partial<FitOptions> = work
    ? readTyped('the saved terms', work.terms ?? '', () => optionsOf(work, dataset))
    : asked;
  const { model, perRun } = fitOptions;
  if (options.perRun && model === undefined)
    throw new InputError('--per-run names a constant of a model of your own. Give that with --model.');
  const typed =
    model === undefined
      ? undefined
      : readTyped(options.model === undefined ? 'the saved model' : '--model', model, (text) =>
          readModel(text, dataset, perRun),
        );
  const columns = typed
    ? { variables: typed.equations.map(({ variable }) => variable), inputs: typed.inputs }
    : dataset;
  const space = dataSpace(columns, fitOptions);
  if (typeof options.terms === 'string')
    fitOptions.terms = readTyped('--terms', options.terms, (text) => readTermsText(text, space));
  return { reading, fitOptions, saved, typed, variables: space.variables, symbols: space.library.symbols };
}

/** An option's values under the symbols that their names spell, in any letter case. */
export function bySymbol<Value>(option: string, given: Record<string, Value>, symbols: string[]) {
  return Object.entries(given).map(([text, value]): [string, Value] => {
    const name = matchName(text, symbols);
    if (name !== undefined) return [name, value];
    throw new InputError(`${option} names ${quoted(text)}, which is not one of ${symbols.join(', ')}.`);
  });
}

function defined(values: Options): Options {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

export function showFitProgress(share: number, stage: string): void {
  showProgress(`${stage}: ${Math.round(100 * share)}%`);
}
