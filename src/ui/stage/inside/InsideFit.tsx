import { useEffect, useState } from 'react';
import type { FitInspection } from '../../../engine/simulation/types.ts';
import { type Failure, failureOf } from '../../../worker/client.ts';
import type { Lane } from '../../../worker/explore.worker.ts';
import { Dialog } from '../../kit/Dialog.tsx';
import { FailureNotice } from '../../kit/FailureNotice.tsx';
import { formatNumber } from '../../kit/format.ts';
import { Notice } from '../../kit/Notice.tsx';
import { Panel } from '../../kit/Panel.tsx';
import { Progress } from '../../kit/Progress.tsx';
import { Transport } from '../../kit/Transport.tsx';
import type { Playback } from '../../kit/usePlayback.ts';
import { Rivals } from '../../model/Rivals.tsx';
import { symbolText } from '../../model/termParts.ts';
import type { StageState } from '../useStage.ts';
import { LibraryMatrix } from './LibraryMatrix.tsx';
import { FieldRates, TrajectoryValues } from './Measurements.tsx';
import { Passes } from './Passes.tsx';
import { ThresholdSweep } from './ThresholdSweep.tsx';

interface Props {
  stage: StageState;
  playback: Playback;
  onClose: () => void;
}

function useInspection({ runner, main, round, playback: { position } }: StageState) {
  const [result, setResult] = useState<{
    settings: Lane['settings'];
    inspection?: FitInspection;
    failure?: Failure;
  }>();
  const [attempt, setAttempt] = useState(0);
  const { settings, picks } = main.lane;
  useEffect(() => {
    if (!round) return;
    let wanted = true;
    runner.inspect({ id: 'main', settings, picks, drawing: true }, position).then(
      (inspection) => wanted && setResult({ settings, inspection }),
      (error) => {
        const failure = failureOf(error);
        if (wanted && failure) setResult({ settings, failure });
        // The worker was ended for the sake of some other round.
        else if (wanted) setAttempt(attempt + 1);
      },
    );
    return () => {
      wanted = false;
    };
  }, [runner, settings, picks, round, position, attempt]);
  return { ...(result?.settings === settings ? result : {}), retry: () => setAttempt(attempt + 1) };
}

export default function InsideFit({ stage, playback, onClose }: Props) {
  const { space, settings, round } = stage;
  const { inspection, failure, retry } = useInspection(stage);
  const field = settings.dt === undefined;
  const noise = round?.noise?.map(
    (sd, i) => `${formatNumber(sd)} in ${field ? 'the rate' : symbolText(space.variables[i])}`,
  );

  return (
    <Dialog title="Inside the fit" wide onClose={onClose}>
      <Transport {...playback} />
      {failure && <FailureNotice failure={failure} onRestart={retry} />}
      {settings.method === 'likelihood' && round && (
        <>
          <Panel
            title="What the likelihood method weighed"
            help="It fits the measurements themselves, and gives each set of terms a probability."
          >
            {noise && (
              <p className="small">
                It was not told the noise, and estimates a standard deviation of {noise.join(', ')}.
              </p>
            )}
            <Rivals alternatives={round.alternatives} model={round.model} field={field} />
          </Panel>
          <Notice>
            The steps below are the paper’s route, run on the same points for comparison. The likelihood
            method has no threshold, and its model does not come from them.
          </Notice>
        </>
      )}
      {!inspection && !failure && (
        <Progress label="Replaying the fit" value={stage.main.rounds.length} max={playback.position + 1} />
      )}
      {inspection && (
        <div className="inside-grid">
          {inspection.trajectory ? (
            <>
              <TrajectoryValues
                kind="points"
                trajectory={inspection.trajectory}
                variables={space.variables}
              />
              <TrajectoryValues kind="rates" trajectory={inspection.trajectory} variables={space.variables} />
            </>
          ) : (
            <FieldRates targets={inspection.targets} />
          )}
          <LibraryMatrix design={inspection.design} library={space.library} />
          <Passes inspection={inspection} space={space} field={field} />
          <ThresholdSweep inspection={inspection} />
        </div>
      )}
    </Dialog>
  );
}
