import type { ReactNode } from 'react';
import { counted } from '../../engine/limits.ts';
import { Announcer } from '../kit/Announcer.tsx';
import { Button } from '../kit/Button.tsx';
import { Progress } from '../kit/Progress.tsx';
import type { Playback } from '../kit/usePlayback.ts';
import { Transport } from '../kit/Transport.tsx';
import { describeEnding, describePick } from './story.ts';
import type { StageState } from './useStage.ts';

interface Props {
  stage: StageState;
  playback: Playback;
  actions?: ReactNode;
}

/** The transport, and the run in words: what was just picked, and how it ended. */
export function Narration({ stage, playback, actions }: Props) {
  const { round, main, ended, complete, settings } = stage;
  const pick = round ? describePick(stage, round) : 'Nothing is measured yet.';
  const ending = ended && round && describeEnding(round);

  return (
    <section className="panel narration" aria-label="The run">
      <div className="narration-controls">
        <Transport {...playback} />
        {actions}
      </div>
      <div className="narration-text">
        <p>{pick}</p>
        {ending && (
          <p className={`ending ${ending.tone}`}>
            <b>{ending.title}</b> {ending.text}{' '}
            {!main.spent && (
              <Button variant="quiet" className="inline-action" onClick={stage.carryOn}>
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
