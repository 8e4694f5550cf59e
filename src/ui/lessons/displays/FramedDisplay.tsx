import { useMemo } from 'react';
import { encodeLink } from '../../../engine/link/codec.ts';
import type { Link } from '../../../engine/link/types.ts';
import { hashText } from '../../../engine/numerics/hash.ts';
import { STEP_QUERY } from '../../../state/address.ts';
import { useLink } from '../../../state/link.ts';
import { keptFrameLink } from '../../../state/stepFrame.ts';

/**
 * A whole view, embedded as a course page would embed it. Its settings show if the teacher hid or locked some.
 * A game at a `place` in a tour carries on from where it was left.
 */
export function FramedDisplay({ link, place }: { link: Link; place?: string }) {
  const large = useLink((state) => state.link.large);
  const name = place && link.view === 'game' ? `step-${hashText(place + encodeLink(link))}` : undefined;
  const hash = useMemo(() => {
    const hide = [...new Set([...(link.hide ?? (link.lock ? [] : ['controls'])), 'nav'])];
    return encodeLink({ ...((name && keptFrameLink(name)) || link), embed: true, large, hide });
  }, [link, name, large]);
  return (
    <iframe
      key={`${name} ${hash}`}
      name={name}
      className="framed-display"
      title="What this step shows"
      src={STEP_QUERY + hash}
      allow="clipboard-write"
    />
  );
}
