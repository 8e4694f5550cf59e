import { useMemo } from 'react';
import type { Forecast, PredictOptions } from '../../../engine/data/types.ts';
import { briefNumber } from '../../../engine/report/wording.ts';
import { positive } from '../../../engine/settings/values.ts';
import type { Work } from '../../../engine/work/work.ts';
import { predictOptionsOf } from '../../../engine/work/options.ts';
import { changeWork, useDataWork, useIsLocked } from '../../../state/dataWork.ts';
import { type Job, type Task, useJob } from '../../../state/useJob.ts';
import type { Request } from '../../../worker/data.worker.ts';
import { dataWorkers } from '../../../worker/kinds.ts';
import { Button } from '../../kit/Button.tsx';
import { NumberField } from '../../kit/NumberField.tsx';
import { Notice } from '../../kit/Notice.tsx';
import { Panel } from '../../kit/Panel.tsx';
import { JobStatus } from '../JobStatus.tsx';
import { oneClick } from '../oneClick.ts';
import type { Shown } from '../useAnalysis.ts';
import { ForecastChart } from './ForecastChart.tsx';

export type Prediction = Forecast & Pick<Shown, 'notes'>;

const rounded = (value: number, digits: number) => Number(value.toPrecision(digits));

/** What was asked, less any names that the model no longer has. An input with no level is held at its middle. */
function completed(
  { space, reading, drawing }: Shown,
  asked: Work['prediction'],
): NonNullable<Work['prediction']> {
  const { times } = drawing![0].measured;
  const start = space.library.symbols.flatMap((name) => {
    const extent = space.variables.includes(name) ? undefined : reading.extents.get(name);
    const middle = extent ? [{ name, value: rounded((extent[0] + extent[1]) / 2, 3) }] : [];
    return asked?.start.find((entry) => entry.name === name) ?? middle;
  });
  return { start, until: asked?.until ?? rounded(1.5 * (times.at(-1)! - times[0]) || 1, 2) };
}

/** Predicts whenever the work asks for it, since the exports hold the prediction too. */
export function usePrediction(request: Request, fitted?: Shown): Job<Prediction> {
  const asked = useDataWork(({ work }) => work.prediction);
  const task = useMemo<Task<Prediction> | undefined>(() => {
    const wanted: PredictOptions | undefined =
      fitted && asked && predictOptionsOf({ prediction: completed(fitted, asked) });
    return (
      wanted &&
      (async ({ signal, onProgress }) => {
        const { notes, ...forecast } = await dataWorkers.ask(signal, (api) =>
          api.predict(request, wanted, onProgress),
        );
        return { ...forecast, notes: notes.filter((note) => !fitted!.notes.includes(note)) };
      })
    );
  }, [request, fitted, asked]);
  return useJob(task);
}

export function PredictPanel({ shown, job }: { shown: Shown; job: Job<Prediction> }) {
  const asked = useDataWork(({ work }) => work.prediction);
  const disabled = useIsLocked();
  const { start, until } = completed(shown, asked);
  const { variables, library } = shown.space;
  const ask = (patch = {}) => changeWork({ prediction: { start, until, ...patch } });
  const others = (name: string) => start.filter((entry) => entry.name !== name);
  const forecast = job.result ?? job.stale;
  return (
    <div className="further-pair">
      <Panel
        title="Start from"
        help="The model is simulated from these values at time 0. One that is left empty starts as the first run did, and an input is held at its level."
      >
        {library.symbols.map((name, v) => (
          <NumberField
            key={name}
            label={v < variables.length ? name : `${name}, held at`}
            disabled={disabled}
            value={start.find((entry) => entry.name === name)?.value}
            placeholder={v < variables.length ? briefNumber(shown.starts[0].state[v]) : undefined}
            onChange={(value) => ask({ start: [...others(name), { name, value }] })}
            onClear={() => ask({ start: others(name) })}
          />
        ))}
        <NumberField
          label="Until time"
          type={positive}
          disabled={disabled}
          value={until}
          onChange={(end) => ask({ until: end })}
        />
        <div className="row">
          {/* Leaving a field for Predict asks already, and the same press must not then clear. */}
          {asked ? (
            <Button
              key="clear"
              disabled={disabled}
              onClick={oneClick(() => changeWork({ prediction: undefined }))}
            >
              Clear
            </Button>
          ) : (
            <Button variant="primary" icon="play" disabled={disabled} onClick={oneClick(ask)}>
              Predict
            </Button>
          )}
        </div>
        <JobStatus job={job} />
      </Panel>
      {forecast ? (
        <div className="stack" inert={!job.result}>
          <ForecastChart
            title="Prediction"
            explanation="The band holds 95% of the paths that the coefficients and the rival models allow."
            summary={describeEnd(forecast)}
            forecast={forecast}
            names={shown.names}
            timeTitle={`${shown.names.time}, from the start`}
          />
          {forecast.notes.map((note) => (
            <Notice key={note}>{note}</Notice>
          ))}
        </div>
      ) : (
        <p className="next-run-empty muted small">
          The predicted path will be drawn here, with its 95% band.
        </p>
      )}
    </div>
  );
}

function describeEnd({ times, paths }: Forecast): string {
  const last = (values: number[]) => briefNumber(values.at(-1) ?? NaN);
  const ends = Object.entries(paths).map(
    ([name, { mean, low, high }]) => `${name} is ${last(mean)} (${last(low)} to ${last(high)})`,
  );
  return `At time ${last(times)}, ${ends.join(', ')}.`;
}
