import { proxy } from 'comlink';
import { useMemo } from 'react';
import type { TableReport } from '../../engine/tables/types.ts';
import type { Work } from '../../engine/tables/work.ts';
import { type Task, useJob } from '../../state/useJob.ts';
import type { Fitted, OnRead, ReadSummary, Request } from '../../worker/data.worker.ts';
import { dataWorkers } from '../../worker/kinds.ts';
import type { ChartNames } from './FitCharts.tsx';

/** How the tables were read, which is known long before the fit. */
interface Heard {
  request: Request;
  reports: TableReport[];
  reading?: ReadSummary;
}

/** Reads and fits the work whenever it changes. The last reading stays while the next is under way. */
export function useAnalysis({ tables, read, fit, switchedOff }: Work) {
  const request: Request = useMemo(
    () => ({ tables, read, fit, switchedOff }),
    [tables, read, fit, switchedOff],
  );

  const task: Task<Fitted & { names: ChartNames; reading: ReadSummary }, Heard> = useMemo(
    () =>
      async ({ signal, onProgress, onPartial }) => {
        const onRead: OnRead = (reports, reading) => onPartial({ request, reports, reading });
        const { result, reading } = await dataWorkers.ask(signal, (api) =>
          api.fit(request, proxy(onRead), onProgress),
        );
        return { ...result, reading, names: chartNames(reading) };
      },
    [request],
  );
  const job = useJob(task);
  const heard = job.partial;
  const known = job.failure && heard?.request !== request ? undefined : heard;
  return {
    request,
    job,
    reports: known?.reports,
    reading: job.result?.reading ?? known?.reading ?? job.stale?.reading,
  };
}

function chartNames({ tables: [{ columns, timeUnit }], variables, runNames }: ReadSummary): ChartNames {
  const titled = (name: string, unit?: string) => (unit ? `${name} (${unit})` : name);
  const time = columns.find(({ role }) => role === 'time');
  return {
    variables,
    titles: variables.map((name) => titled(name, columns.find((column) => column.name === name)?.unit)),
    time: timeUnit || !time ? titled('time', timeUnit) : titled(time.name, time.unit),
    runs: runNames,
  };
}
