import { encodeLink } from '../../../engine/link/codec.ts';
import type { Link } from '../../../engine/link/types.ts';
import { STEP_QUERY } from '../../../state/address.ts';
import { useLink } from '../../../state/link.ts';

/** A whole view, embedded as a course page would embed it. Its settings show if the teacher hid or locked some. */
export function FramedDisplay({ link }: { link: Link }) {
  const large = useLink((state) => state.link.large);
  const hide = [...new Set([...(link.hide ?? (link.lock ? [] : ['controls'])), 'nav'])];
  const hash = encodeLink({ ...link, embed: true, large, hide });
  return (
    <iframe
      key={hash}
      className="framed-display"
      title="What this step shows"
      src={STEP_QUERY + hash}
      allow="clipboard-write"
    />
  );
}
