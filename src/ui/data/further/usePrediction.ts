import { useMemo } from 'react';
import type { Forecast } from '../../../engine/fit/types.ts';
import { roundTo } from '../../../engine/numerics/digits.ts';
import { predictOptionsOf } from '../../../engine/savedWork/options.ts';
import type { Work } from '../../../engine/savedWork/work.ts';
import { useDataWork } from '../../../state/dataWork.ts';
import { type Job, type Task, useJob } from '../../../state/useJob.ts';
import type { Request } from '../../../worker/data.worker.ts';
import { dataWorkers } from '../../../worker/kinds.ts';
import type { Shown } from '../useAnalysis.ts';

export type Prediction = Forecast & { notes: string[] };

/** What was asked, less any names that the model no longer has. An input with no level is held at its middle. */
export function completed(
  { space, reading, drawing }: Shown,
  asked: Work['prediction'],
): NonNullable<Work['prediction']> {
  const { times } = drawing![0].measured;
  const start = space.library.symbols.flatMap((name) => {
    const extent = space.variables.includes(name) ? undefined : reading.extents.get(name);
    const middle = extent ? [{ name, value: roundTo((extent[0] + extent[1]) / 2, 3) }] : [];
    return asked?.start.find((entry) => entry.name === name) ?? middle;
  });
  return { start, until: asked?.until ?? roundTo(1.5 * (times.at(-1)! - times[0]) || 1, 2) };
}

/** Predicts whenever the work asks for it, since the exports hold the prediction too. */
export function usePrediction(request: Request, fitted?: Shown): Job<Prediction> {
  const asked = useDataWork(({ work }) => work.prediction);
  const task = useMemo<Task<Prediction> | undefined>(() => {
    if (!fitted || !asked) return undefined;
    const wanted = predictOptionsOf(completed(fitted, asked));
    return ({ signal, onProgress }) =>
      dataWorkers.ask(signal, (api) => api.predict(request, wanted, onProgress));
  }, [request, fitted, asked]);
  return useJob(task);
}
