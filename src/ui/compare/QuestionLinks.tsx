import { encodeLink } from '../../engine/link/codec.ts';
import type { Link } from '../../engine/link/types.ts';
import { destinationOf, patched, useControl } from '../../state/link.ts';
import { NO_LISTS } from './editStudy.ts';
import { QUESTIONS } from './questions.ts';

/** A question keeps the seeds that are set. One that the link's locks rule out is not offered. */
export function QuestionLinks({ link }: { link: Link }) {
  if (useControl('questions').locked) return null;
  const here = encodeLink({
    chart: 'curves',
    ...link,
    fingerprint: undefined,
    stopped: undefined,
    page: undefined,
  });
  return (
    <nav className="questions" aria-label="Questions">
      {QUESTIONS.map(({ text, source, study: { settings, ...lists } }) => {
        const asked = patched({ ...NO_LISTS, ...lists, settings: { ...settings, seed: link.settings.seed } });
        const to = destinationOf(asked, Object.keys({ ...lists, ...settings }));
        if (typeof to === 'string') return null;
        const href = encodeLink(to);
        return (
          <a key={text} href={href} aria-current={href === here ? 'true' : undefined}>
            <span>{text}</span> {source && <small>{source}</small>}
          </a>
        );
      })}
    </nav>
  );
}
