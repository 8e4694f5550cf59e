import { type Command, Option } from 'commander';
import { InputError } from '../../engine/errors.ts';
import { fitInFull } from '../../engine/fit/table.ts';
import { holdsField, likelyPositions } from '../../engine/io/fields/index.ts';
import { FEWEST_POINTS } from '../../engine/io/fields/size.ts';
import { holdOutFrom } from '../../engine/predict/predict.ts';
import { testOn } from '../../engine/predict/test.ts';
import { simulationOf } from '../../engine/report/export/simulation.ts';
import { formatPercent } from '../../engine/report/percent.ts';
import { describeTest } from '../../engine/report/forecast.ts';
import type { HeldOut } from '../../engine/report/types.ts';
import { kebabCase } from '../../engine/settings/schema.ts';
import { oneOf } from '../../engine/settings/values.ts';
import { fittedAmong } from '../../engine/savedWork/work.ts';
import { addDataOptions, exportOption } from '../dataOptions.ts';
import { readTableFiles } from '../files.ts';
import { ENSEMBLE_SETTINGS, fitLoadedEnsemble } from '../fitEnsemble.ts';
import { fitLoadedField } from '../fitField.ts';
import { formsOf, printResult } from '../fitReport.ts';
import { type Loaded, loadFiles, readData } from '../loadData.ts';
import { section, showFitProgress } from '../output.ts';
import { addSettingOptions, checkedOption, type Options } from '../settingOptions.ts';

export function addFitCommand(program: Command): void {
  const command = program
    .command('fit')
    .description('Find the equations behind tables of measurements, or a field.');
  addDataOptions(command)
    .addOption(
      new Option('--hold-out', 'Also predicts each run from a fit to the others.').conflicts('export'),
    )
    .option(
      '--test <file>',
      'A table that is never fitted. The model is simulated along it, and its error is given. It may be repeated.',
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .addOption(exportOption())
    .addOption(
      checkedOption(
        '--method <likelihood|e-sindy>',
        "e-sindy is the paper's method, and takes the four options below. The default is likelihood.",
        oneOf(['likelihood', 'e-sindy']),
      ),
    );
  addSettingOptions(command, ENSEMBLE_SETTINGS).action(async (paths: string[], options: Options) => {
    const loaded = await loadFiles(paths, options);
    const tests = await readTableFiles((options.test as string[] | undefined) ?? []);
    loaded.tables.push(...tests.map((table) => ({ ...table, use: 'test' as const })));
    printResult(options, fitterFor(loaded, options)(loaded, options));
  });
}

/** An option that the fit would ignore is refused. */
function fitterFor({ tables, saved, given }: Loaded, options: Options) {
  function refuse(names: readonly string[], reason: string): void {
    const name = names.find((each) => options[each] !== undefined);
    if (name) throw new InputError(`--${kebabCase(name)} ${reason}.`);
  }
  const isEnsemble = options.method === 'e-sindy';
  if (isEnsemble)
    refuse(
      ['model', 'template', 'holdOut', 'test', 'automatic', 'rung'],
      'cannot be used with --method e-sindy',
    );
  else refuse(ENSEMBLE_SETTINGS, 'needs --method e-sindy');
  if (!holdsField(fittedAmong(tables), { ...saved?.read, ...given }))
    return isEnsemble ? fitLoadedEnsemble : fitLoadedTables;
  refuse(
    [...(isEnsemble ? ['method'] : []), 'model', 'template', 'perRun', 'holdOut', 'test', 'rung'],
    'is for tables of runs, and this is a field',
  );
  return fitLoadedField;
}

function fitLoadedTables(loaded: Loaded, options: Options) {
  const data = readData(loaded, options);
  const { reading, fitOptions } = data;
  const space = likelyPositions(reading.tables);
  const isTold = loaded.saved || loaded.given.run !== undefined;
  if (space.length > 0 && !isTold && reading.runNames.length >= FEWEST_POINTS) {
    throw new InputError(
      `Its rows could be the places of one field (--space ${space.join()}), or separate runs (--run ${space.join()}). Say which.`,
    );
  }
  const records = loaded.tables.filter(({ use }) => use === 'test').map(data.recordOf);
  const fitted = fitInFull(reading.dataset, fitOptions, { onProgress: showFitProgress });
  const heldOut = options.holdOut ? holdOutFrom(fitted, showFitProgress) : undefined;
  const tests = records.map((record) => testOn(fitted, record, { onProgress: showFitProgress }));
  const test = tests.length > 0 ? tests.map(({ tested }) => tested) : undefined;
  const simulation = options.export ? (tests[0]?.simulation ?? simulationOf(fitted)) : undefined;
  const result = { ...fitted.result, heldOut, test, simulation };
  const rows = heldOut?.map((each) => heldOutRow(each, reading.runNames)) ?? [];
  return formsOf(data, result, [
    ...section('Each run, predicted from the others', rows),
    ...section(
      'Tests, which were not fitted',
      test?.map((each) => [each.name, describeTest(each, result)]) ?? [],
    ),
  ]);
}

function heldOutRow({ run, explained, inside }: HeldOut, runNames: string[]): string[] {
  const shares = Object.entries(explained).map(([name, share]) => `${formatPercent(share)} of ${name}`);
  return [
    runNames[run],
    `explains ${shares.join(', ')}`,
    `${formatPercent(inside)} of its values in the band`,
  ];
}
