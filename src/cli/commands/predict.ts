import type { Command } from 'commander';
import { InputError } from '../../engine/errors.ts';
import { predictData } from '../../engine/predict/predict.ts';
import { formatCoefficient, formatInterval } from '../../engine/report/print.ts';
import type { Forecast } from '../../engine/report/types.ts';
import { predictOptionsOf } from '../../engine/savedWork/options.ts';
import { positive, valuesByName } from '../../engine/settings/values.ts';
import { briefNumber } from '../../engine/words.ts';
import { addDataOptions, exportOption } from '../dataOptions.ts';
import { formsOf, printResult } from '../fitReport.ts';
import { bySymbol, type Data, loadFiles, readData } from '../loadData.ts';
import { section, showFitProgress } from '../output.ts';
import { byNameOption, checkedOption, type Options } from '../settingOptions.ts';

/** The text shows the start and this many later times. */
const SHOWN_STEPS = 10;

export function addPredictCommand(program: Command): void {
  addDataOptions(
    program.command('predict').description('Fit, and then simulate from a new start, with a 95% band.'),
  )
    .addOption(
      byNameOption(
        '--start <x=1,y=2>',
        'The value of each variable at time 0, and the level of each input. It may be repeated.',
        valuesByName,
      ),
    )
    .addOption(checkedOption('--until <t>', 'The time to simulate to.', positive))
    .addOption(exportOption())
    .action(async (paths: string[], options: Options) =>
      predict(readData(await loadFiles(paths, options), options), options),
    );
}

function predict(data: Data, options: Options): void {
  const { reading, fitOptions, saved, symbols } = data;
  const kept = saved?.prediction && predictOptionsOf(saved.prediction);
  const until = (options.until as number | undefined) ?? kept?.until;
  if (until === undefined) throw new InputError('Say how far to predict, like --until 10.');
  const start = bySymbol('--start', options.start, kept?.start ?? {}, symbols);
  const result = predictData(reading.dataset, fitOptions, { start, until }, { onProgress: showFitProgress });
  printResult(options, formsOf(data, result, section('Prediction, with 95% bands', forecastRows(result))));
}

function forecastRows({ times, paths }: Forecast): string[][] {
  const shown = Array.from({ length: SHOWN_STEPS + 1 }, (_, i) =>
    Math.round((i * (times.length - 1)) / SHOWN_STEPS),
  );
  return [
    ['time', ...Object.keys(paths)],
    ...[...new Set(shown)].map((k) => [
      briefNumber(times[k], 4),
      ...Object.values(paths).map(({ mean, low, high }) =>
        low[k] === high[k]
          ? briefNumber(mean[k], 6)
          : `${formatCoefficient(mean[k], [low[k], high[k]])} (${formatInterval([low[k], high[k]])})`,
      ),
    ]),
  ];
}
