import { useMemo, useState } from 'react';
import type { Suggestion } from '../../engine/data/types.ts';
import { formatWithin } from '../../engine/report/export/describe.ts';
import { describeTimes } from '../../engine/report/forecast.ts';
import { exponentOf } from '../../engine/report/print.ts';
import type { ModelSpace } from '../../engine/library/model.ts';
import type { Range } from '../../engine/numerics/box.ts';
import type { Work } from '../../engine/tables/work.ts';
import { changeWork, useDataWork, useIsLocked } from '../../state/dataWork.ts';
import { type Task, useJob } from '../../state/useJob.ts';
import type { ReadSummary, Request } from '../../worker/data.worker.ts';
import { dataWorkers } from '../../worker/kinds.ts';
import { Button } from '../kit/Button.tsx';
import { Panel } from '../kit/Panel.tsx';
import { Switch } from '../kit/Switch.tsx';
import { Term } from '../model/Term.tsx';
import { JobStatus } from './JobStatus.tsx';
import { PasteButton } from './PasteButton.tsx';
import { RangeEditor } from './RangeEditor.tsx';
import { Sentence } from './Sentence.tsx';

interface Props {
  request: Request;
  reading: ReadSummary;
  /** Of the fit, once that is done and this may have the processor. */
  space?: ModelSpace;
}

/** The measured span, widened to round numbers. */
function roundRange([low, high]: Range): Range {
  if (!Number.isFinite(high - low)) return [0, 1];
  const span = Math.max(high - low || Math.abs(high) || 1, 1e-10 * Math.abs(high), 1e-300);
  const step = Number(`1e${exponentOf(span / 2)}`);
  const [from, to] = [Math.floor(low / step), Math.floor(high / step) + 1];
  return [Number((from * step).toPrecision(14)), Number((to * step).toPrecision(14))];
}

export function NextPanel({ request, reading, space }: Props) {
  const isFitted = space !== undefined;
  const disabled = useIsLocked();
  const chosen = useDataWork((state) => state.work.ranges);
  const [isAsked, setAsked] = useState(chosen.length > 0);
  const velocities = useMemo(
    () => (request.fit.order === 2 ? reading.variables.map((name) => `${name}'`) : []),
    [request, reading],
  );
  const ranges: Work['ranges'] = useMemo(
    () => [
      ...[...reading.variables, ...reading.inputs].map((name, i) => {
        const [low, high] = roundRange(reading.extents[i]);
        return chosen.find((range) => range.name === name) ?? { name, low, high };
      }),
      ...chosen.filter(({ name }) => velocities.includes(name)),
    ],
    [chosen, reading, velocities],
  );
  const task = useMemo<Task<Suggestion[]> | undefined>(
    () =>
      isAsked && isFitted
        ? ({ signal, onProgress }) =>
            dataWorkers.ask(signal, (api) => api.suggest(request, ranges, onProgress))
        : undefined,
    [isAsked, isFitted, request, ranges],
  );
  const job = useJob(task);
  const keepRanges = (next: Work['ranges']) =>
    changeWork({
      ranges: [...chosen.filter(({ name }) => !next.some((range) => range.name === name)), ...next],
    });

  function ask() {
    // What can be reached stays as it is now, whatever later runs go on to measure.
    if (!disabled) keepRanges(ranges);
    setAsked(true);
    job.restart();
  }

  return (
    <Panel
      title="What to measure next"
      help="The starts from which one more run would teach the most, and when to measure it. The gain scores how much it would narrow the coefficients and part the rivals."
    >
      <div className="next-run">
        <div className="stack">
          <p className="muted small">
            Say where you can start an experiment; equal ends fix a value. Run a suggested one, paste it, and
            go round again.
          </p>
          {velocities.length > 0 && (
            <Switch
              label="Always start at rest"
              disabled={disabled}
              checked={!ranges.some(({ name }) => velocities.includes(name))}
              onChange={(atRest) =>
                atRest
                  ? changeWork({ ranges: chosen.filter(({ name }) => !velocities.includes(name)) })
                  : keepRanges(velocities.map((name) => ({ name, low: -1, high: 1 })))
              }
            />
          )}
          <RangeEditor ranges={ranges} disabled={disabled} onChange={(range) => keepRanges([range])} />
          <div className="row">
            <Button
              variant={job.result ? undefined : 'primary'}
              icon="target"
              disabled={!isFitted}
              onClick={ask}
            >
              Suggest starts
            </Button>
            <PasteButton
              disabled={disabled}
              variant={job.result && 'primary'}
              nextRunOf={reading.tables[0].columns.map(({ name }) => name)}
            >
              Paste the next run
            </PasteButton>
          </div>
        </div>
        <div className="stack">
          <JobStatus job={job} />
          {(!task || job.running) && (
            <p className="next-run-empty muted small">
              The best starts will be listed here, each with what it would resolve.
            </p>
          )}
          {job.result && space && (
            <ol className="suggestions" aria-label="Suggested starts">
              {job.result.map(({ start, times, gain, resolves }, i) => (
                <li key={i}>
                  <div className="suggestion-start">
                    {Object.entries(start).map(([name, value]) => {
                      const range = ranges.find((entry) => entry.name === name);
                      return (
                        <span key={name}>
                          <Term name={name} symbols={[name]} /> ={' '}
                          <b>{formatWithin(value, range && [range.low, range.high]).replaceAll('-', '−')}</b>
                        </span>
                      );
                    })}
                    <span className="badge">gain {gain.toFixed(2)}</span>
                  </div>
                  <p className="small wrap">Measure {describeTimes(times)}.</p>
                  <p className="muted small wrap">
                    <Sentence text={resolves} space={space} />
                  </p>
                </li>
              ))}
            </ol>
          )}
        </div>
      </div>
    </Panel>
  );
}
