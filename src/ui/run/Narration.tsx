import type { MouseEvent, ReactNode } from 'react';
import { counted } from '../../engine/words.ts';
import { Announcer } from '../kit/Announcer.tsx';
import { Button } from '../kit/Button.tsx';
import { Progress } from '../kit/Progress.tsx';
import { Transport } from '../kit/Transport.tsx';
import type { Playback } from '../kit/usePlayback.ts';
import { Sentence } from '../model/Sentence.tsx';
import { describeEnding, describePick } from './story.ts';
import type { StageState } from './useStage.ts';

interface Props {
  stage: StageState;
  playback: Playback;
  actions?: ReactNode;
  onCarryOn?: () => void;
  onUndo?: () => void;
}

/** A button that goes once it is pressed, so it hands the keyboard to the one that plays and pauses. */
function OneOff({ onClick, children }: { onClick: () => void; children: string }) {
  function press({ currentTarget }: MouseEvent) {
    currentTarget.closest('.narration')!.querySelector<HTMLElement>('.primary')?.focus();
    onClick();
  }
  return (
    <Button variant="quiet" className="inline-action" onClick={press}>
      {children}
    </Button>
  );
}

/** The transport, and the run in words: what was just picked, and how it ended. */
export function Narration({ stage, playback, actions, onCarryOn, onUndo }: Props) {
  const { round, main, ended, complete, settings, space } = stage;
  const pick = round ? describePick(stage, round) : 'Nothing is measured yet.';
  const ending = ended && round && describeEnding(main.rounds);

  return (
    <section className="panel narration" aria-label="The run">
      <div className="narration-controls">
        <Transport {...playback} />
        {actions}
      </div>
      <div className="narration-text">
        <p>
          {pick} {onUndo && <OneOff onClick={onUndo}>Undo my pick</OneOff>}
        </p>
        {ending && (
          <p className={`ending ${ending.tone}`}>
            <b>{ending.title}</b> <Sentence text={ending.text} space={space} />{' '}
            {onCarryOn && !main.spent && <OneOff onClick={onCarryOn}>Carry on</OneOff>}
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
