import './stage.css';
import { lazy, Suspense } from 'react';
import type { Place } from '../../engine/simulation/types.ts';
import { useControl } from '../../state/link.ts';
import { Button } from '../kit/Button.tsx';
import { FailureNotice } from '../kit/FailureNotice.tsx';
import type { Playback } from '../kit/usePlayback.ts';
import { Curves } from './Curves.tsx';
import { Findings } from './Findings.tsx';
import { Narration } from './Narration.tsx';
import { type Panels, readPanels, writePanels } from './panels.ts';
import { Picture } from './Picture.tsx';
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
  /** Heads the picture, in place of the system's name. */
  title?: string;
  /** Leaves out everything that would give the true equations away. */
  hideTruth?: boolean;
  /** Lets the user pick the next place, by pointer or keyboard. */
  onPick?: (place: Place) => void;
}

/** A run on show: the picture, the equations, the curves and the transport. */
export function Stage({ stage, chart, onChart, onRound, title, hideTruth = false, onPick }: Props) {
  const panels = readPanels(chart);
  const onPanels = (patch: Partial<Panels>) => onChart(writePanels({ ...panels, ...patch }));
  const parts = { stage, panels, onPanels, hideTruth };
  const inside = useControl('inside');
  const curves = useControl('curves');
  const { position, onPosition, onPlaying } = stage.playback;
  const playback: Playback = {
    ...stage.playback,
    onPosition(to) {
      onPosition(to);
      onRound?.(to);
    },
    onPlaying(play) {
      onPlaying(play);
      onRound?.(play ? undefined : position);
    },
  };

  function lookInside() {
    playback.onPlaying(false);
    onPanels({ inside: true });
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
            <Narration stage={stage} playback={playback} actions={insideButton} />
          </div>
          <div className="stage-side">
            <Findings {...parts} />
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
