import type { Command } from 'commander';
import { suggestStarts } from '../../engine/data/suggest.ts';
import { InputError, quoted } from '../../engine/errors.ts';
import { describeTimes } from '../../engine/report/forecast.ts';
import { formatWithin } from '../../engine/report/print.ts';
import type { Range } from '../../engine/numerics/box.ts';
import { rangesOrValues, readValue, wholeFrom } from '../../engine/settings/values.ts';
import { addDataOptions, bySymbol, checkedOption, loadData, showFitProgress } from '../dataOptions.ts';
import { fitJson, fitLines, section } from '../fitReport.ts';
import { printJson, printLines, showProgress } from '../output.ts';
import { addSettingOptions, type Options } from '../settingOptions.ts';

const MOST_STARTS = 20;

export function addSuggestCommand(program: Command): void {
  const command = program
    .command('suggest')
    .description('Say where to start the next experiment, and when to measure it.');
  addSettingOptions(addDataOptions(command), ['seed'])
    .option(
      '--range <x=lo:hi>',
      'Where a variable can start. Equal ends, as in T=21:21, fix it. It may be repeated.',
      (text, earlier?: object) => ({ ...earlier, ...readValue('--range', rangesOrValues, text) }),
    )
    .addOption(
      checkedOption('--count <n>', 'How many starts to give. The default is 5.', wholeFrom(1, MOST_STARTS)),
    )
    .action(async (paths: string[], options: Options) => {
      const data = await loadData(paths, options);
      const { reading, fitOptions, saved, symbols, variables } = data;
      const kept = saved?.ranges.filter(({ name }) => symbols.includes(name)) ?? [];
      const ranges = new Map([
        ...kept.map(({ name, low, high }): [string, Range] => [name, [low, high]]),
        ...bySymbol('--range', (options.range ?? {}) as Record<string, Range>, symbols),
      ]);
      const unranged = reading.dataset.variables.find(
        (name) => variables.includes(name) && !ranges.has(name),
      );
      if (unranged !== undefined) {
        throw new InputError(
          `${quoted(unranged)} has no range. Say where it can start, like --range ${unranged}=0:10.`,
        );
      }
      const result = suggestStarts(
        reading.dataset,
        fitOptions,
        {
          ranges: Object.fromEntries(ranges),
          count: options.count as number | undefined,
          seed: options.seed as number | undefined,
        },
        { onProgress: showFitProgress },
      );
      showProgress('');
      if (options.json) return printJson(fitJson(data, result));
      const rows = result.next.map(({ start, times, gain, resolves }, i) => [
        `${i + 1}.`,
        Object.entries(start)
          .map(([name, value]) => `${name} = ${formatWithin(value, ranges.get(name))}`)
          .join(', '),
        `gain ${gain.toFixed(2)}`,
        `Measure ${describeTimes(times)}. ${resolves}`,
      ]);
      const worth = result.worthMeasuring?.map(({ variable, gain }) => [variable, `gain ${gain.toFixed(2)}`]);
      printLines([
        ...fitLines(data, result),
        ...section('Start the next run at', rows),
        ...section('Hidden variables, by what measuring them would teach', worth ?? []),
      ]);
    });
}
