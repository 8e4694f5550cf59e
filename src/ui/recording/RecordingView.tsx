import '../frankWolfe/frankWolfe.css';
import { useMemo } from 'react';
import { fingerprintOf } from '../../engine/link/fingerprint.ts';
import type { SettingsInput } from '../../engine/settings/types.ts';
import { PAPER_RECORDINGS } from '../../engine/simulation/systems/recordings.ts';
import { navigate, updateLink, useLink } from '../../state/link.ts';
import { useShare } from '../../state/share.ts';
import { useRecording } from '../frankWolfe/useRecording.ts';
import { Button } from '../kit/Button.tsx';
import { FailureNotice } from '../kit/FailureNotice.tsx';
import { Notice } from '../kit/Notice.tsx';
import { Workbench } from '../kit/Workbench.tsx';
import { useSettingsForm } from '../settings/useSettingsForm.ts';
import { Controls } from './Controls.tsx';
import { type Focus, readFocus, writeFocus } from './focus.ts';
import { Story } from './Story.tsx';

export default function RecordingView() {
  const link = useLink((state) => state.link);
  const input = useMemo((): SettingsInput => ({ ...link.settings, method: 'frank-wolfe' }), [link.settings]);
  const focus = readFocus(link.chart);

  function changeSettings(settings: SettingsInput) {
    const hasPublished =
      settings.equations === undefined && (settings.system ?? 'lorenz') in PAPER_RECORDINGS;
    updateLink({
      settings: hasPublished ? settings : { ...settings, published: undefined },
      chart: writeFocus({ equation: focus.equation }),
    });
  }

  /** The run is the same, so the link keeps its fingerprint and the history gets no entry. */
  const changeFocus = (next: Focus) => navigate({ ...link, chart: writeFocus(next) }, { replace: true });

  const form = useSettingsForm(input, changeSettings);
  const { drawing, failure, running: busy, restart } = useRecording(form.error ? undefined : form.settings);
  const fingerprint = drawing && !busy ? fingerprintOf(drawing.round) : undefined;
  useShare(useMemo(() => ({ link: () => ({ settings: input, fingerprint }) }), [input, fingerprint]));

  function content() {
    if (form.error) {
      return (
        <Notice tone="bad" action={<Button onClick={() => changeSettings({})}>Reset the settings</Button>}>
          These settings cannot run: {form.error}
        </Notice>
      );
    }
    if (failure) return <FailureNotice failure={failure} onRestart={restart} />;
    if (!drawing) return <Notice>Recording the system and fitting its rows.</Notice>;
    return (
      <>
        {link.fingerprint && fingerprint && link.fingerprint !== fingerprint && (
          <Notice tone="warn">
            This result differs from the one that the link was made with. The link may have been cut off or
            edited, or made by a release that computes differently.
          </Notice>
        )}
        <div className="recording stack" aria-busy={busy}>
          <Story drawing={drawing} focus={focus} onFocus={changeFocus} />
        </div>
      </>
    );
  }

  return <Workbench sidebar={<Controls form={form} />}>{content()}</Workbench>;
}
