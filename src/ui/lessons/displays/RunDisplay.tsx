import { useEffect, useRef, useState } from 'react';
import type { Link } from '../../../engine/link/types.ts';
import type { Settings } from '../../../engine/settings/types.ts';
import { ChangedResult } from '../../run/ChangedResult.tsx';
import { Stage } from '../../run/Stage.tsx';
import { useStage } from '../../run/useStage.ts';

/** The display counts as seen once its top is in this much of the screen. */
const UPPER_HALF = '0px 0px -50% 0px';

/** A run that plays by itself waits at its first round until it is scrolled to. */
export function RunDisplay({ link, settings }: { link: Link; settings: Settings }) {
  const frame = useRef<HTMLDivElement>(null);
  const [isSeen, setSeen] = useState(link.round !== undefined);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setSeen(true),
      { rootMargin: UPPER_HALF },
    );
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, []);

  const [toBudget, setToBudget] = useState(link.toBudget);
  const stage = useStage(
    { settings, picks: link.picks, race: link.race, round: isSeen ? link.round : 1 },
    { toBudget, replayKey: isSeen },
  );
  const [chart, setChart] = useState(link.chart);
  return (
    <div className="run-display" ref={frame}>
      <ChangedResult link={link} stage={stage} />
      <Stage
        stage={stage}
        cursor={link.cursor}
        chart={chart}
        onChart={setChart}
        onCarryOn={() => setToBudget(true)}
      />
    </div>
  );
}
