import './stage.css';
import { lazy, Suspense } from 'react';
import type { Place } from '../../engine/simulation/types.ts';
import { useControl } from '../../state/link.ts';
import { Button } from '../kit/Button.tsx';
import { FailureNotice } from '../kit/FailureNotice.tsx';
import { reportingStops } from '../kit/usePlayback.ts';
import { Curves } from './Curves.tsx';
import { Findings } from './Findings.tsx';
import { Narration } from './Narration.tsx';
import { type Panels, readPanels, writePanels } from './panels.ts';
import { Picture } from './Picture.tsx';
import { Uncertainty } from './Uncertainty.tsx';
import type { StageState } from './useStage.ts';

const InsideFit = lazy(() => import('./inside/InsideFit.tsx'));

interface Props {
  /** From `useStage`. */
  stage: StageState;
  /** Which panels are open, as a link's `chart` spells it. */
  chart?: string;
  onChart: (chart: string | undefined) => void;
  /** Hears the round at which the user stops, and undefined when they play on. */
  onRound?: (round: number | undefined) => void;
  /** Offers to take a run that has settled on to its budget. */
  onCarryOn?: () => void;
  /** Heads the picture, in place of the system's name. */
  title?: string;
  /** Leaves out everything that would give the true equations away. */
  hideTruth?: boolean;
  /** Lets the user pick the next place, by pointer or keyboard. */
  onPick?: (place: Place) => void;
}

/** A run on show: the picture, the equations, the curves and the transport. */
export function Stage({
  stage,
  chart,
  onChart,
  onRound,
  onCarryOn,
  title,
  hideTruth = false,
  onPick,
}: Props) {
  const panels = readPanels(chart);
  const onPanels = (patch: Partial<Panels>) => onChart(writePanels({ ...panels, ...patch }));
  const parts = { stage, panels, onPanels, hideTruth };
  const inside = useControl('inside');
  const transport = useControl('transport');
  const curves = useControl('curves');
  const playback = reportingStops(stage.playback, onRound);

  function lookInside() {
    if (!transport.locked) playback.onPlaying(false);
    onPanels({ inside: true });
  }

  function carryOn() {
    stage.playback.onPosition(playback.position + 1, true);
    onCarryOn?.();
  }

  const insideButton = !hideTruth && !inside.hidden && (
    <Button icon="search" disabled={inside.locked} onClick={lookInside}>
      Inside the fit
    </Button>
  );
  return (
    <>
      {stage.failure && <FailureNotice failure={stage.failure} onRestart={stage.restart} />}
      <div className="stage-frame">
        <div className="stage">
          <div className="stage-main">
            <Picture {...parts} title={title} onPick={onPick} />
            <Narration
              stage={stage}
              playback={playback}
              actions={insideButton}
              onCarryOn={onCarryOn && !transport.locked ? carryOn : undefined}
            />
          </div>
          <div className="stage-side">
            <div className="model">
              <Findings {...parts} />
              <Uncertainty {...parts} />
            </div>
            {!curves.hidden && stage.backdrop && <Curves {...parts} />}
          </div>
        </div>
      </div>
      <Suspense>
        {panels.inside && !hideTruth && (
          <InsideFit stage={stage} playback={playback} onClose={() => onPanels({ inside: false })} />
        )}
      </Suspense>
    </>
  );
}
