import '../../run/stage.css';
import { Fragment, type ReactNode, useCallback, useMemo } from 'react';
import type { Part } from '../../../engine/classroom/tour.ts';
import { spaceOf } from '../../../engine/settings/resolve.ts';
import type { Settings } from '../../../engine/settings/types.ts';
import type { FitInspection } from '../../../engine/lab/types.ts';
import { type Task, useJob } from '../../../state/useJob.ts';
import { exploreWorkers } from '../../../worker/kinds.ts';
import { LibraryMatrix } from '../../run/inside/LibraryMatrix.tsx';
import { TrajectoryValues } from '../../run/inside/Measurements.tsx';
import { Passes } from '../../run/inside/Passes.tsx';
import { ThresholdSweep } from '../../run/inside/ThresholdSweep.tsx';
import { FailureNotice } from '../../kit/FailureNotice.tsx';
import { formatNumber } from '../../kit/format.ts';
import { Progress } from '../../kit/Progress.tsx';

interface Props {
  settings: Settings;
  round: number;
  parts: Part[];
}

/** Some of the panels of "Inside the fit". */
export function FitDisplay({ settings, round, parts }: Props) {
  const space = useMemo(() => spaceOf(settings), [settings]);
  const { result, failure, restart } = useJob(
    useCallback<Task<{ inspection: FitInspection; condition: number }>>(
      ({ signal }) =>
        exploreWorkers.ask(signal, async (api) => {
          const lane = { id: 'main', settings };
          const taken = await api.next(lane, round - 1);
          return { inspection: await api.inspect(lane, round), condition: taken.round.conditionNumber };
        }),
      [settings, round],
    ),
  );
  if (failure) return <FailureNotice failure={failure} onRestart={restart} />;
  if (!result) return <Progress label="Measuring and fitting" value={0} max={1} />;

  const { inspection, condition } = result;
  const measured = inspection.trajectory && { trajectory: inspection.trajectory, variables: space.variables };
  const panels: Partial<Record<Part, ReactNode>> = {
    points: measured && <TrajectoryValues kind="points" {...measured} />,
    rates: measured && <TrajectoryValues kind="rates" {...measured} />,
    library: <LibraryMatrix design={inspection.design} library={space.library} />,
    condition: (
      <p className="panel fit-condition">
        The condition number of this library is <b>κ = {formatNumber(condition, 2)}</b>
      </p>
    ),
    passes: <Passes inspection={inspection} space={space} field={!measured} />,
    sweep: <ThresholdSweep inspection={inspection} />,
  };
  return (
    <div className="fit-parts">
      {parts.map((part) => (
        <Fragment key={part}>{panels[part]}</Fragment>
      ))}
    </div>
  );
}
