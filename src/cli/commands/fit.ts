import type { Command } from 'commander';
import { fitInFull } from '../../engine/data/fit.ts';
import { type ExportFormat, exportModel } from '../../engine/report/export/index.ts';
import { simulationOf } from '../../engine/report/export/simulation.ts';
import { withRunNames } from '../../engine/report/runNames.ts';
import { addDataOptions, exportOption, loadData, showFitProgress } from '../dataOptions.ts';
import { fitJson, fitLines } from '../fitReport.ts';
import { printable, printJson, printLines, showProgress } from '../output.ts';
import type { Options } from '../settingOptions.ts';

export function addFitCommand(program: Command): void {
  addDataOptions(program.command('fit').description('Find the equations behind tables of measurements.'))
    .addOption(exportOption())
    .action(async (paths: string[], options: Options) => {
      const { reading, fitOptions } = await loadData(paths, options);
      const fitted = fitInFull(reading.dataset, fitOptions, { onProgress: showFitProgress });
      const result = withRunNames(fitted.result, reading.runNames);
      showProgress('');
      if (options.json) return printJson(fitJson(reading, result));
      if (!options.export) return printLines(fitLines(reading, result));
      const simulation = simulationOf(fitted);
      printLines(
        exportModel(options.export as ExportFormat, { ...result, simulation })
          .trimEnd()
          .split('\n'),
      );
      // The file holds only the model, so its caveats go where the user will still see them.
      for (const note of [...result.notes, ...reading.notes])
        process.stderr.write(`note: ${printable(note)}\n`);
    });
}
