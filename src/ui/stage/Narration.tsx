import { type ReactNode, useRef } from 'react';
import { counted } from '../../engine/limits.ts';
import { Announcer } from '../kit/Announcer.tsx';
import { Button } from '../kit/Button.tsx';
import { Progress } from '../kit/Progress.tsx';
import type { Playback } from '../kit/usePlayback.ts';
import { Transport } from '../kit/Transport.tsx';
import { Sentence } from '../model/Sentence.tsx';
import { describeEnding, describePick } from './story.ts';
import type { StageState } from './useStage.ts';

interface Props {
  stage: StageState;
  playback: Playback;
  actions?: ReactNode;
  onCarryOn?: () => void;
}

/** The transport, and the run in words: what was just picked, and how it ended. */
export function Narration({ stage, playback, actions, onCarryOn }: Props) {
  const { round, main, ended, complete, settings, space } = stage;
  const pick = round ? describePick(stage, round) : 'Nothing is measured yet.';
  const ending = ended && round && describeEnding(main.rounds);
  // While the rounds play there is no time to read a verdict.
  const hasVerdict = round && !ending && !playback.playing && settings.method === 'likelihood';
  const controls = useRef<HTMLDivElement>(null);

  function carryOn() {
    // This button is about to go, so the keyboard moves to the one that pauses.
    controls.current!.querySelector<HTMLElement>('.primary')!.focus();
    onCarryOn!();
  }

  return (
    <section className="panel narration" aria-label="The run">
      <div ref={controls} className="narration-controls">
        <Transport {...playback} />
        {actions}
      </div>
      <div className="narration-text">
        <p>{pick}</p>
        {hasVerdict && (
          <p className="muted">
            <Sentence text={round.summary} space={space} />
          </p>
        )}
        {ending && (
          <p className={`ending ${ending.tone}`}>
            <b>{ending.title}</b> <Sentence text={ending.text} space={space} />{' '}
            {onCarryOn && !main.spent && (
              <Button variant="quiet" className="inline-action" onClick={carryOn}>
                Carry on
              </Button>
            )}
          </p>
        )}
        {!complete && (
          <Progress label="Computing" value={main.rounds.at(-1)?.points ?? 0} max={settings.budget!} />
        )}
      </div>
      <Announcer
        text={
          round
            ? `Round ${playback.position}, ${counted(round.points, 'point')}. ${ending ? `${ending.title} ${ending.text}` : pick}`
            : ''
        }
      />
    </section>
  );
}
