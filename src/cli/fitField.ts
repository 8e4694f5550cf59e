import { libraryFor } from '../engine/fit/field/check.ts';
import { fitField } from '../engine/fit/field/fit.ts';
import { readField } from '../engine/io/fields/index.ts';
import { readTermsText } from '../engine/law/typed/terms.ts';
import { readTyped } from '../engine/report/mistakes.ts';
import { fieldOptionsOf } from '../engine/savedWork/fieldOptions.ts';
import { withOptions } from '../engine/savedWork/options.ts';
import { formatCount } from '../engine/words.ts';
import { resultLines, tableLines } from './fitReport.ts';
import { libraryOptions, type Loaded } from './loadData.ts';
import { showFitProgress } from './output.ts';
import type { Options } from './settingOptions.ts';

/** Fits the field in the files, and gives the result in each form that `sindy fit` prints. */
export function fitLoadedField({ tables, given, saved }: Loaded, options: Options) {
  const reading = readField(tables, { ...saved?.read, ...given });
  const { field, titles } = reading;
  const library = libraryOptions(options);
  const fitOptions = saved ? fieldOptionsOf(withOptions(saved, library), field) : library;
  const terms =
    typeof options.terms === 'string' &&
    readTyped('--terms', options.terms, (text) => readTermsText(text, libraryFor(field, fitOptions).space));
  const result = fitField(field, { ...fitOptions, ...(terms && { terms }) }, { onProgress: showFitProgress });
  const notes = [...result.notes, ...reading.notes];
  const shape = field.axes.map(({ length }) => length);
  return {
    exportable: result,
    notes,
    // The space and the coefficients only repeat the model.
    json: {
      ...result,
      notes,
      space: undefined,
      coefficients: undefined,
      variables: field.variables,
      axes: titles,
      shape,
    },
    lines: [
      ...tableLines(reading.tables),
      `Fitted to a field of ${shape.map(formatCount).join(' × ')} points in ${titles.join(', ')}.`,
      ...resultLines(result, reading.notes),
    ],
  };
}
