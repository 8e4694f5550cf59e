import type { Command } from 'commander';
import { fitInFull } from '../../engine/data/fit.ts';
import { holdsField, likelyPositions } from '../../engine/fields/read/index.ts';
import { type ExportFormat, exportModel } from '../../engine/report/export/index.ts';
import { simulationOf } from '../../engine/report/export/simulation.ts';
import { withRunNames } from '../../engine/report/runNames.ts';
import {
  addDataOptions,
  exportOption,
  type Loaded,
  loadFiles,
  readData,
  showFitProgress,
} from '../dataOptions.ts';
import { fitLoadedField } from '../fitField.ts';
import { fitJson, fitLines } from '../fitReport.ts';
import { printable, printJson, printLines, showProgress } from '../output.ts';
import type { Options } from '../settingOptions.ts';

export function addFitCommand(program: Command): void {
  addDataOptions(
    program.command('fit').description('Find the equations behind tables of measurements, or a field.'),
  )
    .addOption(exportOption())
    .action(async (paths: string[], options: Options) => {
      const loaded = await loadFiles(paths, options);
      const isField = holdsField(loaded.tables, { ...loaded.saved?.read, ...loaded.given });
      const { json, lines, exportable, notes } = (isField ? fitLoadedField : fitLoadedTables)(
        loaded,
        options,
      );
      showProgress('');
      if (options.json) return printJson(json);
      if (!options.export) return printLines(lines);
      printLines(
        exportModel(options.export as ExportFormat, exportable)
          .trimEnd()
          .split('\n'),
      );
      // The file holds only the model, so its caveats go where the user will still see them.
      for (const note of notes) process.stderr.write(`note: ${printable(note)}\n`);
    });
}

function fitLoadedTables(loaded: Loaded, options: Options) {
  const { reading, fitOptions } = readData(loaded, options);
  const space = likelyPositions(reading.tables);
  if (space.length > 0)
    reading.notes.push(`If these runs are the places of one field, say so (--space ${space.join()}).`);
  const fitted = fitInFull(reading.dataset, fitOptions, { onProgress: showFitProgress });
  const result = withRunNames(fitted.result, reading.runNames);
  return {
    exportable: { ...result, simulation: options.export ? simulationOf(fitted) : undefined },
    notes: [...result.notes, ...reading.notes],
    json: fitJson(reading, result),
    lines: fitLines(reading, result),
  };
}
