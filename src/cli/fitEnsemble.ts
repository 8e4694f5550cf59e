import { type EnsembleResult, fitEnsembleData } from '../engine/fit/ensemble.ts';
import { formatPercent } from '../engine/report/percent.ts';
import { counted } from '../engine/words.ts';
import { formsOf } from './fitReport.ts';
import { type Loaded, readData } from './loadData.ts';
import { section } from './output.ts';
import { givenSettings, type Options } from './settingOptions.ts';

export const ENSEMBLE_SETTINGS = ['threshold', 'members', 'inclusion', 'seed'] as const;

/** Fits the tables by the paper's method, and gives the result in each form that `sindy fit` prints. */
export function fitLoadedEnsemble(loaded: Loaded, options: Options) {
  const data = readData(loaded, options);
  const { reading, fitOptions, saved } = data;
  const result = fitEnsembleData(reading.dataset, fitOptions, {
    threshold: saved?.threshold,
    ...givenSettings(options, ENSEMBLE_SETTINGS),
  });
  return formsOf(
    data,
    result,
    section(`What other thresholds keep (this fit's is ${result.threshold})`, sweepRows(result)),
  );
}

/** A row for each range of thresholds that keep equally many terms. */
function sweepRows({ sweep }: EnsembleResult): string[][] {
  return [...new Set(sweep.map(({ terms }) => terms))].map((count) => {
    const steps = sweep.filter(({ terms }) => terms === count);
    return [
      [...new Set([steps[0].threshold, steps.at(-1)!.threshold])].join(' to '),
      counted(count, 'term'),
      `${formatPercent(steps[0].residual, 2)} of the rates unexplained`,
    ];
  });
}
