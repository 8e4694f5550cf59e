import '../frankWolfe/frankWolfe.css';
import { useMemo } from 'react';
import { CHANGED_RESULT, fingerprintOf } from '../../engine/lab/fingerprint.ts';
import { runInputOf } from '../../engine/classroom/locks.ts';
import { showInLink, updateLink, useLink } from '../../state/link.ts';
import { useShare } from '../../state/share.ts';
import { useRecording } from '../frankWolfe/useRecording.ts';
import { Button } from '../kit/Button.tsx';
import { FailureNotice } from '../kit/FailureNotice.tsx';
import { Notice } from '../kit/Notice.tsx';
import { Workbench } from '../kit/Workbench.tsx';
import { useSettingsForm } from '../settings/useSettingsForm.ts';
import { Controls } from './Controls.tsx';
import { readFocus, writeFocus } from './focus.ts';
import { Story } from './Story.tsx';

export default function RecordingView() {
  const link = useLink((state) => state.link);
  const input = useMemo(() => runInputOf({ view: 'recording', settings: link.settings }), [link.settings]);
  const focus = readFocus(link.chart);
  // The path over α and the solver's frames belong to one fit, and the rest of the focus does not.
  const chart = writeFocus({ ...focus, stop: undefined, frame: undefined });
  const form = useSettingsForm(input, (settings) => ({ settings, chart }));
  const { drawing, failure, running: busy, restart } = useRecording(form.error ? undefined : form.settings);
  const fingerprint = drawing && !busy ? fingerprintOf(drawing.round) : undefined;
  useShare(useMemo(() => ({ link: () => ({ settings: input, fingerprint }) }), [input, fingerprint]));

  function content() {
    if (form.error) {
      return (
        <Notice
          tone="bad"
          action={<Button onClick={() => updateLink({ settings: {}, chart })}>Reset the settings</Button>}
        >
          These settings cannot run: {form.error}
        </Notice>
      );
    }
    if (failure) return <FailureNotice failure={failure} onRestart={restart} />;
    if (!drawing) return <Notice>Recording the system and fitting its rows.</Notice>;
    return (
      <>
        {link.fingerprint && fingerprint && link.fingerprint !== fingerprint && (
          <Notice tone="warn">{CHANGED_RESULT}</Notice>
        )}
        <div className="recording stack" aria-busy={busy}>
          <Story
            drawing={drawing}
            focus={focus}
            onFocus={(next) => showInLink({ chart: writeFocus(next) })}
          />
        </div>
      </>
    );
  }

  return <Workbench sidebar={<Controls form={form} />}>{content()}</Workbench>;
}
