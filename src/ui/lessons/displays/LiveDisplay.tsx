import { useMemo } from 'react';
import type { Display, Part } from '../../../engine/classroom/tour.ts';
import { attempt } from '../../../engine/errors.ts';
import { decodeLink } from '../../../engine/link/codec.ts';
import { runInputOf } from '../../../engine/classroom/locks.ts';
import type { Link } from '../../../engine/link/types.ts';
import { resolveSettings } from '../../../engine/settings/resolve.ts';
import { planStudy, studyOfLink } from '../../../engine/study/plan.ts';
import { Notice } from '../../kit/Notice.tsx';
import { FitDisplay } from './FitDisplay.tsx';
import { FramedDisplay } from './FramedDisplay.tsx';
import { RecordingDisplay } from './RecordingDisplay.tsx';
import { RunDisplay } from './RunDisplay.tsx';
import { StudyDisplay } from './StudyDisplay.tsx';
import { SystemDisplay } from './SystemDisplay.tsx';

function displayOf(link: Link, parts?: Part[], place?: string) {
  if (parts) {
    const settings = resolveSettings(runInputOf(link));
    if (link.view === 'recording') return <RecordingDisplay settings={settings} parts={parts} />;
    if (parts[0] === 'system') return <SystemDisplay settings={settings} />;
    return <FitDisplay settings={settings} round={link.round ?? 1} parts={parts} />;
  }
  // Hidden and locked controls are read from the page's own link, so they need a page of their own.
  if (!link.hide && !link.lock) {
    if (link.view === 'explore') return <RunDisplay link={link} settings={resolveSettings(link.settings)} />;
    if (link.view === 'compare') return <StudyDisplay link={link} plan={planStudy(studyOfLink(link))} />;
  }
  return <FramedDisplay link={link} place={place} />;
}

export default function LiveDisplay({ link, parts, place }: Display & { place?: string }) {
  // A draft is read afresh whenever another tab changes it, and that must not start the display again.
  const wanted = parts?.join();
  const shown = useMemo(
    () => attempt(() => displayOf(decodeLink(link), wanted?.split(',') as Part[] | undefined, place)),
    [link, wanted, place],
  );
  return typeof shown === 'string' ? <Notice tone="bad">This step cannot run: {shown}</Notice> : shown;
}
