import { useMemo, useState } from 'react';
import type { SuggestResult } from '../../../engine/data/types.ts';
import { describeTimes } from '../../../engine/report/forecast.ts';
import { exponentOf, formatWithin } from '../../../engine/report/print.ts';
import type { Range } from '../../../engine/numerics/box.ts';
import type { Work } from '../../../engine/work/work.ts';
import { changeWork, useDataWork, useIsLocked } from '../../../state/dataWork.ts';
import { type Task, useJob } from '../../../state/useJob.ts';
import { dataWorkers } from '../../../worker/kinds.ts';
import { Button } from '../../kit/Button.tsx';
import { Notice } from '../../kit/Notice.tsx';
import { Panel } from '../../kit/Panel.tsx';
import { Switch } from '../../kit/Switch.tsx';
import { Term } from '../../model/Term.tsx';
import { JobStatus } from '../JobStatus.tsx';
import { PasteButton } from '../PasteButton.tsx';
import { RangeEditor } from './RangeEditor.tsx';
import type { FurtherProps } from './types.ts';
import { Sentence } from '../../model/Sentence.tsx';

/** The measured span, widened to round numbers. */
function roundRange(name: string, [low, high]: Range): Work['ranges'][0] {
  if (!Number.isFinite(high - low)) return { name, low: 0, high: 1 };
  const span = Math.max(high - low || Math.abs(high) || 1, 1e-10 * Math.abs(high), 1e-300);
  const step = Number(`1e${exponentOf(span / 2)}`);
  // Noise takes an amount a little below zero, where no experiment can start.
  const least = low < 0 && -low < span / 50 ? 0 : low;
  const [from, to] = [Math.floor(least / step), Math.floor(high / step) + 1];
  return { name, low: Number((from * step).toPrecision(14)), high: Number((to * step).toPrecision(14)) };
}

export function NextPanel({ request, reading, shown, fitted }: FurtherProps) {
  const isFitted = fitted !== undefined;
  const disabled = useIsLocked();
  const chosen = useDataWork((state) => state.work.ranges);
  const [isAsked, setAsked] = useState(chosen.length > 0);
  const unmeasured = useMemo(
    () => shown?.space.variables.filter((name) => !reading.extents.has(name)) ?? [],
    [shown, reading],
  );
  const ranges: Work['ranges'] = useMemo(
    () => [
      ...[...reading.extents]
        .filter(([name]) => shown?.space.library.symbols.includes(name) ?? true)
        .map(([name, extent]) => chosen.find((range) => range.name === name) ?? roundRange(name, extent)),
      ...chosen.filter(({ name }) => unmeasured.includes(name)),
    ],
    [chosen, reading, shown, unmeasured],
  );
  const task = useMemo<Task<Pick<SuggestResult, 'next' | 'worthMeasuring'>> | undefined>(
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

  const hidden = shown?.drawing?.[0].hidden;
  const worth = job.result?.worthMeasuring?.filter(({ gain }) => gain > 0) ?? [];

  function openingRange(name: string) {
    const path = hidden?.paths[name]?.mean;
    return path ? roundRange(name, [Math.min(...path), Math.max(...path)]) : { name, low: -1, high: 1 };
  }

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
          {unmeasured.length > 0 && (
            <Switch
              label={hidden ? 'Start hidden variables as before' : 'Always start at rest'}
              disabled={disabled}
              checked={!ranges.some(({ name }) => unmeasured.includes(name))}
              onChange={(atRest) =>
                atRest
                  ? changeWork({ ranges: chosen.filter(({ name }) => !unmeasured.includes(name)) })
                  : keepRanges(unmeasured.map(openingRange))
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
          {worth.length > 0 && (
            <Notice>
              Of the hidden variables, <Term name={worth[0].variable} symbols={[worth[0].variable]} /> would
              help most to measure. The gains are{' '}
              {worth.map(({ variable, gain }) => `${gain.toFixed(2)} for ${variable}`).join(', ')}.
            </Notice>
          )}
          {job.result && fitted && (
            <ol className="suggestions" aria-label="Suggested starts">
              {job.result.next.map(({ start, times, gain, resolves }, i) => (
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
                    {Object.keys(start).length === 0 && 'Start as before'}
                    <span className="badge">gain {gain.toFixed(2)}</span>
                  </div>
                  <p className="small wrap">Measure {describeTimes(times)}.</p>
                  <p className="muted small wrap">
                    <Sentence text={resolves} space={fitted.space} />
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
