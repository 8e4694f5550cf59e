import './explore.css';
import { useMemo } from 'react';
import { fingerprintOf } from '../../engine/link/fingerprint.ts';
import type { Link } from '../../engine/link/types.ts';
import { showInLink, updateLink, useLink } from '../../state/link.ts';
import { useShare } from '../../state/share.ts';
import { Button } from '../kit/Button.tsx';
import { Notice } from '../kit/Notice.tsx';
import { Workbench } from '../kit/Workbench.tsx';
import { useSettingsForm } from '../settings/useSettingsForm.ts';
import { Controls } from './Controls.tsx';
import { OPENING_LINK } from '../../state/opening.ts';
import { Stage } from '../stage/Stage.tsx';
import { type StageState, useStage } from '../stage/useStage.ts';

/** Whether the run here differs from the one that the link's maker saw. */
function differs({ fingerprint, round }: Link, { main, complete }: StageState): boolean {
  if (!fingerprint || main.failure) return false;
  const linked = round ? main.rounds.at(round - 1) : complete ? main.rounds.at(-1) : undefined;
  return linked ? fingerprintOf(linked) !== fingerprint : complete;
}

export default function ExploreView() {
  const { link, visit } = useLink();
  const form = useSettingsForm(link.settings, (settings) => ({ settings, picks: undefined }));
  const isRecording = form.settings.method === 'frank-wolfe';
  const error = form.error ?? (isRecording ? 'method frank-wolfe runs in the Recording view.' : undefined);
  const stage = useStage(
    { settings: form.settings, picks: link.picks, round: link.round },
    { idle: error !== undefined, toBudget: link.toBudget, replayKey: visit },
  );
  const { round, main, playback } = stage;
  const { position } = playback;
  // A round past the one that settled implies this, but an earlier round or none does not.
  const toBudget = link.toBudget || stage.carriesOn || undefined;
  // While the linked round is still being computed, the link already says the right thing.
  const isThere = link.round === undefined || link.round === position;
  useShare(
    useMemo(
      () => ({
        link: () =>
          round && isThere ? { round: position, toBudget, fingerprint: fingerprintOf(round) } : {},
      }),
      [round, position, toBudget, isThere],
    ),
  );

  function stopAt(round: number | undefined) {
    const result = round === undefined ? undefined : main.rounds.at(round - 1);
    showInLink({ round, toBudget, fingerprint: result && fingerprintOf(result) });
  }

  const startAgain = (
    <Button onClick={() => updateLink({ settings: OPENING_LINK.settings, picks: undefined })}>
      Back to the opening example
    </Button>
  );
  return (
    <div className="explore">
      <Workbench sidebar={<Controls form={form} />}>
        {error ? (
          <Notice tone="bad" action={startAgain}>
            These settings cannot run: {error}
          </Notice>
        ) : (
          <>
            {differs(link, stage) && (
              <Notice tone="warn">
                This result differs from the one that the link was made with. The link may have been cut off
                or edited, or made by a release that computes differently.
              </Notice>
            )}
            <Stage
              stage={stage}
              chart={link.chart}
              onChart={(chart) => showInLink({ chart })}
              onRound={stopAt}
              onCarryOn={() => showInLink({ toBudget: true, round: undefined, fingerprint: undefined })}
            />
          </>
        )}
      </Workbench>
    </div>
  );
}
