import '../../stage/stage.css';
import { Fragment, type ReactNode, useCallback, useMemo } from 'react';
import { resolveSettings, spaceOf } from '../../../engine/settings/resolve.ts';
import type { FitInspection } from '../../../engine/simulation/types.ts';
import { type Task, useJob } from '../../../state/useJob.ts';
import { exploreWorkers } from '../../../worker/kinds.ts';
import { LibraryMatrix } from '../../stage/inside/LibraryMatrix.tsx';
import { TrajectoryValues } from '../../stage/inside/Measurements.tsx';
import { Passes } from '../../stage/inside/Passes.tsx';
import { ThresholdSweep } from '../../stage/inside/ThresholdSweep.tsx';
import { FailureNotice } from '../../kit/FailureNotice.tsx';
import { Progress } from '../../kit/Progress.tsx';
import type { DisplayOf, FitPart } from '../types.ts';

/** Some of the panels of "Inside the fit". */
export function FitDisplay({ settings, round, parts }: DisplayOf<'fit'>) {
  const space = useMemo(() => spaceOf(resolveSettings(settings)), [settings]);
  const {
    result: inspection,
    failure,
    restart,
  } = useJob(
    useCallback<Task<FitInspection>>(
      ({ signal }) => exploreWorkers.ask(signal, (api) => api.inspect({ id: 'main', settings }, round)),
      [settings, round],
    ),
  );
  if (failure) return <FailureNotice failure={failure} onRestart={restart} />;
  if (!inspection) return <Progress label="Measuring and fitting" value={0} max={1} />;

  const measured = { trajectory: inspection.trajectory!, variables: space.variables };
  const panels: Record<FitPart, ReactNode> = {
    points: <TrajectoryValues kind="points" {...measured} />,
    rates: <TrajectoryValues kind="rates" {...measured} />,
    library: <LibraryMatrix design={inspection.design} library={space.library} />,
    passes: <Passes inspection={inspection} space={space} field={false} />,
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
