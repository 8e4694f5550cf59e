import { encodeLink } from '../../engine/link/codec.ts';
import type { Link } from '../../engine/link/types.ts';
import { useControl } from '../../state/link.ts';
import { NO_STUDY } from './editStudy.ts';
import { QUESTIONS } from './questions.ts';

export function QuestionLinks({ link }: { link: Link }) {
  const { hidden, locked } = useControl('questions');
  if (hidden || locked) return null;
  const here = encodeLink({ ...link, fingerprint: undefined, repeats: undefined });
  return (
    <nav className="questions" aria-label="Questions">
      {QUESTIONS.map(({ text, source, study }) => {
        const href = encodeLink({ ...link, ...NO_STUDY, ...study });
        return (
          <a key={text} href={href} aria-current={href === here ? 'true' : undefined}>
            <span>{text}</span> {source && <small>{source}</small>}
          </a>
        );
      })}
    </nav>
  );
}
